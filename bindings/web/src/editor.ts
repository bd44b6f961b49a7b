// A text editor that marks errors. Tab is left to the browser, so that it moves the focus on.

import { defaultKeymap, history, historyKeymap, isolateHistory } from "@codemirror/commands";
import { bracketMatching, StreamLanguage, syntaxHighlighting } from "@codemirror/language";
import { toml } from "@codemirror/legacy-modes/mode/toml";
import { setDiagnostics } from "@codemirror/lint";
import { Annotation } from "@codemirror/state";
import { EditorView, highlightSpecialChars, keymap, lineNumbers } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";
import type { Place } from "./protocol.ts";

/** Marks a change that the page made, and not the user. */
const byPage = Annotation.define<true>();

export class Editor {
  readonly #view: EditorView;

  constructor(parent: HTMLElement, onEdit: (text: string) => void) {
    this.#view = new EditorView({
      parent,
      extensions: [
        lineNumbers(),
        history(),
        bracketMatching(),
        highlightSpecialChars(),
        keymap.of([...defaultKeymap.filter(({ key }) => key !== "Mod-Enter"), ...historyKeymap]),
        parent.dataset.language === "toml" ? StreamLanguage.define(toml) : [],
        syntaxHighlighting(classHighlighter),
        EditorView.lineWrapping,
        EditorView.contentAttributes.of({ "aria-label": parent.dataset.label ?? "", tabindex: "0" }),
        EditorView.updateListener.of(({ transactions, state }) => {
          if (transactions.some((step) => step.docChanged && !step.annotation(byPage))) {
            onEdit(state.doc.toString());
          }
        }),
      ],
    });
  }

  set text(insert: string) {
    const { doc } = this.#view.state;
    if (insert === doc.toString()) return;
    this.#view.dispatch({
      changes: { from: 0, to: doc.length, insert },
      selection: { anchor: 0 },
      annotations: [byPage.of(true), isolateHistory.of("full")],
    });
    this.#view.scrollDOM.scrollTop = 0;
  }

  #offset(line: number, column: number): number {
    const { doc } = this.#view.state;
    const { from, text } = doc.line(Math.min(line, doc.lines));
    return from + [...text].slice(0, column - 1).join("").length;
  }

  #range(place: Place): { from: number; to: number } {
    return {
      from: this.#offset(place.line, place.column),
      to: this.#offset(place.end_line, place.end_column),
    };
  }

  mark(errors: [Place, string][]): void {
    const marks = errors.map(([place, message]) => ({
      ...this.#range(place),
      message,
      severity: "error" as const,
    }));
    this.#view.dispatch(setDiagnostics(this.#view.state, marks));
  }

  goTo(place: Place): void {
    const { from, to } = this.#range(place);
    this.#view.dispatch({ selection: { anchor: from, head: to }, scrollIntoView: true });
    this.#view.focus();
  }
}
