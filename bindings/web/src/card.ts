// One result, with the buttons that copy and save it.

import { button, copy, download, make } from "./dom.ts";
import type { FileKind, Files, View } from "./protocol.ts";

const DOWNLOADS: [FileKind, label: string, ending: string][] = [
  ["certificate", "Certificate", "certificate.json"],
  ["svg", "SVG", "svg"],
  ["html", "HTML", "html"],
  ["text", "Text", "txt"],
  ["json", "JSON", "json"],
];

export class Card {
  readonly element: HTMLElement;
  readonly #name: string;
  readonly #badge = make("span", "badge");
  readonly #actions = make("div", "actions");
  readonly #body = make("div", "body");

  constructor(name: string, title: string) {
    this.#name = name;
    const header = make("header", "", make("h2", "", title), this.#badge, this.#actions);
    this.element = make("section", "card", header, this.#body);
    Object.assign(this.element, { ariaLabel: title, hidden: true });
    this.element.dataset.card = name;
  }

  get isStale(): boolean {
    return this.element.inert;
  }

  /** The result stays in sight, to keep the page still, but can no longer be taken for the answer. */
  makeStale(): void {
    this.element.inert = true;
    this.#label("out of date");
  }

  hide(): void {
    this.element.hidden = true;
    this.#body.replaceChildren();
  }

  #label(words = ""): void {
    this.#badge.textContent = this.#badge.dataset.verdict = words;
  }

  #renew(verdict?: string): void {
    this.element.inert = this.element.hidden = false;
    this.#label(verdict);
    this.#actions.replaceChildren();
  }

  say(...content: (Node | string)[]): void {
    this.#renew();
    this.#body.replaceChildren(make("p", "remark", ...content));
  }

  show({ html, verdict }: View): void {
    if (html === undefined)
      this.say("This result is too large to show here. Download it with the buttons above.");
    // The only markup that the page inserts. The library has escaped all of the user's text in it.
    else this.#body.innerHTML = html;
    this.#renew(verdict);
  }

  offer(files: Files): void {
    const { latex } = files;
    if (latex) this.#actions.append(button("Copy LaTeX", () => copy("the LaTeX", latex)));
    for (const [kind, label, ending] of DOWNLOADS) {
      const text = files[kind];
      if (!text) continue;
      const save = button(`↓ ${label}`, () => download(`${this.#name}.${ending}`, text));
      this.#actions.append(Object.assign(save, { ariaLabel: `Download ${label}` }));
    }
  }
}
