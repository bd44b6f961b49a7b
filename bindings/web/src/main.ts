// Ties the controls to the input, and the input to the results.

import "./style.css";
import { button, copy, dismiss, find, notify } from "./dom.ts";
import { Editor } from "./editor.ts";
import { Engine } from "./engine.ts";
import {
  FIRST_INPUT,
  type Field,
  fromLink,
  type Input,
  linkTo,
  save,
  saved,
  TABS,
  type Tab,
  TYPED,
  tabOf,
} from "./input.ts";
import type { Examples } from "./protocol.ts";
import { Results } from "./results.ts";

let input: Input = { ...FIRST_INPUT, ...saved() };
/** There are none until the engine has loaded, but the editors work before that. */
let results: Results | undefined;
let examples: Record<"family" | "lemmas", Map<string, string>> = { family: new Map(), lemmas: new Map() };

const editor = (tab: Tab): Editor =>
  new Editor(find(`#panel-${tab} .editor`), (text) => edit({ [tab]: text }));
const editors = {
  family: editor("family"),
  shape: editor("shape"),
  product: editor("product"),
  lemmas: editor("lemmas"),
};
const controls = document.querySelectorAll<HTMLInputElement>("input[name], select[name]");
const picker = (tab: string): HTMLSelectElement => find(`#panel-${tab} .examples`);

function showPickers(): void {
  for (const tab of ["family", "lemmas"] as const) {
    picker(tab).value = [...examples[tab]].find(([, text]) => text === input[tab])?.[0] ?? "";
  }
}

function showInput(): void {
  for (const tab of TABS) {
    const isOpen = tab === tabOf(input);
    Object.assign(find(`#tab-${tab}`), { ariaSelected: String(isOpen), tabIndex: isOpen ? 0 : -1 });
    find(`#panel-${tab}`).hidden = !isOpen;
    editors[tab].text = input[tab];
  }
  for (const control of controls) {
    const value = input[control.name as Field];
    if (control.type === "checkbox") control.checked = value !== "";
    else control.value = value;
  }
  showPickers();
}

/** From here on the input is the user's own, and no longer that of a link. */
function keep(): void {
  if (location.hash) history.replaceState(null, "", location.pathname + location.search);
  if (!save(input)) notify("The browser will not store this input, so a reload would lose it.");
}

function edit(change: Partial<Input>): void {
  input = { ...input, ...change };
  dismiss();
  keep();
  showPickers();
  results?.update(input);
}

function replace(change: Partial<Input>): void {
  input = { ...input, ...change };
  showInput();
  results?.replace(input);
}

function replaceAndKeep(change: Partial<Input>): void {
  replace(change);
  keep();
}

function offerUndo(words: string, before: Input): void {
  const undo = (): void => {
    dismiss();
    replaceAndKeep(before);
  };
  notify(words, button("Undo", undo));
}

function open(tab: Tab): void {
  replace({ tab });
  if (!location.hash) keep();
}

/** Only looking at a link leaves the stored input as it was. */
function openLink(): void {
  if (!location.hash) return;
  const [before, held] = [input, fromLink(location.hash.slice(1))];
  if (held) {
    replace(held);
    if (saved().tab) offerUndo("This is the input from the link.", before);
  } else notify("This link was cut short, so it was not opened.");
}

function run(): void {
  results?.update(input, 0);
}

function listen(): void {
  for (const control of controls) {
    control.oninput = (): void => {
      edit({ [control.name]: control.type !== "checkbox" || control.checked ? control.value : "" });
    };
  }
  for (const tab of ["family", "lemmas"] as const) {
    picker(tab).onchange = (): void => {
      const [before, name] = [input, picker(tab).value];
      const isOwn = ![...examples[tab].values()].includes(before[tab]);
      const options = tab === "family" ? { axes: "", at: "" } : { lemmas_family: "" };
      replaceAndKeep({ [tab]: examples[tab].get(name), ...options });
      if (isOwn) offerUndo("An example has replaced your text.", before);
    };
  }
  TABS.forEach((tab, i) => {
    find(`#tab-${tab}`).onclick = (): void => open(tab);
    find(`#tab-${tab}`).onkeydown = ({ key }): void => {
      const place = { ArrowLeft: i - 1, ArrowRight: (i + 1) % TABS.length, Home: 0, End: -1 }[key];
      const next = place === undefined ? undefined : TABS.at(place);
      if (!next) return;
      open(next);
      find(`#tab-${next}`).focus();
    };
  });
  find("#share").onclick = (): Promise<void> => copy("a link that holds this input", linkTo(input));
  find("#run").onclick = (): void => (results?.isWorking ? results.stop() : run());
  addEventListener("hashchange", openLink);
  addEventListener("keydown", (event) => {
    if (event.key === "Escape" && results?.isWorking) results.stop();
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) {
      event.preventDefault();
      run();
    }
  });
}

function offer({ families, lemmas, starter }: Examples): void {
  examples = {
    family: new Map([["A commented start", starter], ...families]),
    lemmas: new Map([["A short start", FIRST_INPUT.lemmas], ...lemmas]),
  };
  for (const [tab, files] of Object.entries(examples)) {
    picker(tab).append(...[...files.keys()].map((name) => new Option(name)));
  }
  for (const select of document.querySelectorAll("select[name$=_family]")) {
    select.append(
      new Option("The one in the Family tab", TYPED),
      ...families.map(([name]) => new Option(name)),
    );
  }
  input = { ...input, family: input.family || starter };
}

// Fonts load now and not at first use, so that the page needs the network only while it opens.
for (const font of document.fonts) font.load();
listen();
showInput();
openLink();
try {
  const engine = await Engine.load();
  await engine.run("examples", (message) => "examples" in message && offer(message.examples));
  results = new Results(engine, editors, open);
  replace({});
} catch (error) {
  find("#results").dataset.state = "failed";
  find("#status").textContent = `The engine could not be loaded. ${error}`;
}
