/** An element of `index.html`. */
export function find<E extends HTMLElement = HTMLElement>(selector: string): E {
  const found = document.querySelector<E>(selector);
  if (!found) throw new Error(`the page has no ${selector}`);
  return found;
}

/** A new element. Strings among its children are text, never markup. */
export function make<T extends keyof HTMLElementTagNameMap>(
  tag: T,
  className: string,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[T] {
  const element = document.createElement(tag);
  if (className) element.className = className;
  element.append(...children);
  return element;
}

export function button(label: string, onclick: () => void): HTMLButtonElement {
  return Object.assign(make("button", "", label), { type: "button", onclick });
}

/** Tells the user something, at the foot of the window, until they close it or type. */
export function notify(words: string, ...more: HTMLElement[]): void {
  const notice = make("div", "", make("span", "", words), ...more, button("Close", dismiss));
  find("#notice").replaceChildren(notice);
}

export function dismiss(): void {
  find("#notice").replaceChildren();
}

/** A page that came over plain HTTP has no clipboard, so there the text is shown to be copied. */
export async function copy(what: string, text: string): Promise<void> {
  try {
    await navigator.clipboard.writeText(text);
    notify(`Copied ${what}.`);
  } catch {
    const box = Object.assign(make("textarea", "", text), { readOnly: true, ariaLabel: what });
    notify(`The browser keeps its clipboard closed. Copy ${what} from here.`, box);
    box.focus();
    box.select();
  }
}

export function download(name: string, text: string): void {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  Object.assign(make("a", ""), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
