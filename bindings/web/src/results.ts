// Runs the tasks of the open tab, and shows their progress, errors and results.

import { Card } from "./card.ts";
import { button, find, make } from "./dom.ts";
import type { Editor } from "./editor.ts";
import type { Engine } from "./engine.ts";
import { type Input, type Tab, tabOf } from "./input.ts";
import type { Message, Place, Problem, Progress } from "./protocol.ts";
import { CARDS, locate, type Task, tasks } from "./tasks.ts";

/** How long typing must pause before the input is run. */
const MS_OF_PAUSE = 200;

type State = "working" | "done" | "stopped" | "failed";

export class Results {
  readonly #engine: Engine;
  readonly #editors: Record<Tab, Editor>;
  readonly #open: (tab: Tab) => void;
  #cards = new Map<string, Card>();
  #timer?: ReturnType<typeof setTimeout>;

  constructor(engine: Engine, editors: Record<Tab, Editor>, open: (tab: Tab) => void) {
    this.#engine = engine;
    this.#editors = editors;
    this.#open = open;
  }

  /** Drops the old results, which are about something else, and runs `input`. */
  replace(input: Input): void {
    const titles = Object.entries(CARDS[tabOf(input)]);
    this.#cards = new Map(titles.map(([name, title]) => [name, new Card(name, title)]));
    find("#cards").replaceChildren(...[...this.#cards.values()].map((card) => card.element));
    find("#problems").replaceChildren();
    this.update(input, 0);
  }

  /** Runs `input` once typing has paused. */
  update(input: Input, pause = MS_OF_PAUSE): void {
    this.#halt();
    for (const card of this.#cards.values()) card.makeStale();
    this.#status("working", "Working…");
    this.#timer = setTimeout(() => this.#run(input), pause);
  }

  get isWorking(): boolean {
    return find("#results").dataset.state === "working";
  }

  stop(): void {
    this.#halt();
    this.#dropStale();
    this.#status("stopped", "Stopped. What had not finished is left out.");
  }

  #halt(): void {
    clearTimeout(this.#timer);
    this.#engine.stop();
  }

  #dropStale(): void {
    for (const card of this.#cards.values()) if (card.isStale) card.hide();
  }

  #status(state: State, words: string): void {
    find("#results").dataset.state = state;
    find("#status").textContent = words;
    Object.assign(find("#run"), { textContent: state === "working" ? "Stop" : "Run", hidden: false });
    this.#progress({ stage: "", done: 0 });
  }

  #progress({ stage, done, steps }: Progress): void {
    find("#stage").textContent = stage;
    if (steps) Object.assign(find("progress"), { max: steps, value: done });
    else find("progress").removeAttribute("value");
  }

  async #run(input: Input): Promise<void> {
    const [started, todo] = [performance.now(), tasks(input)];
    const problems = new Map<string, Problem>();
    this.#list([], input);
    const hear = ({ card }: Task, message: Message): void => {
      if ("progress" in message) this.#progress(message.progress);
      else if ("sheet" in message) {
        const shown = this.#cards.get(message.sheet === "proof" ? "proof" : card);
        if ("view" in message) shown?.show(message.view);
        else shown?.offer(message.files);
      } else if ("problem" in message) {
        const { problem } = message;
        const isInText = problem.place && locate(problem.place, input);
        // A family can be sound and have no diagram.
        if (card === "diagram" && !isInText && !problems.has(problem.message)) {
          this.#cards.get(card)?.say(problem.message, make("small", "", problem.hint ?? ""));
        } else this.#list([...problems.set(problem.message, problem).values()], input);
      }
    };
    for (const task of todo) {
      try {
        if (!(await this.#engine.run(task.request, (message) => hear(task, message)))) return;
      } catch (crash) {
        const message = "The engine gave up, perhaps for lack of memory. Your input is unchanged.";
        problems.set(message, { message, hint: `The command line may get further. ${crash}` });
        this.#list([...problems.values()], input);
      }
    }
    const { duration } = performance.measure("run", { start: started });
    if (problems.size > 0) return this.#status("failed", "There is an error.");
    this.#dropStale();
    const seconds = (duration / 1000).toFixed(2);
    this.#status("done", todo.length > 0 ? `Done in ${seconds} s.` : "Type something to begin.");
  }

  /** Lists the problems above the results, and marks each at its place. */
  #list(problems: Problem[], input: Input): void {
    const marks: Record<string, [Place, string][]> = { family: [], shape: [], product: [], lemmas: [] };
    const items = problems.map(({ message, hint, place }) => {
      const item = make("div", "problem", make("p", "", message, make("small", "", hint ?? "")));
      const found = place && locate(place, input);
      if (!found) return item;
      const [tab, at] = found;
      marks[tab]?.push([at, hint ? `${message}\n${hint}` : message]);
      const goTo = (): void => {
        if (tab !== input.tab) this.#open(tab);
        this.#editors[tab].goTo(at);
      };
      item.append(button(`${tab === input.tab ? "Line" : "Family, line"} ${at.line}`, goTo));
      return item;
    });
    find("#problems").replaceChildren(...items);
    for (const [tab, editor] of Object.entries(this.#editors)) editor.mark(marks[tab] ?? []);
  }
}
