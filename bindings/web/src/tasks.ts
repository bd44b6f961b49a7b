// The jobs that each tab asks of the engine.

import { type Input, type Tab, TYPED, tabOf } from "./input.ts";
import type { Job, Place, Request, Source } from "./protocol.ts";

/** The results of each tab, in the order in which they are shown. */
export const CARDS = {
  family: { check: "Verdict", diagram: "Phase diagram", region: "Region", proof: "Proof" },
  shape: { shape: "Shape" },
  product: { product: "Product" },
  lemmas: { lemmas: "Lemmas" },
} as const satisfies Record<Tab, Record<string, string>>;

export interface Task {
  card: { [T in Tab]: keyof (typeof CARDS)[T] }[Tab];
  request: Request;
}

const isFilled = (text: string): boolean => text.trim() !== "";

function chosen(choice: string, input: Input): Source | null {
  if (choice === TYPED) return { text: input.family };
  return choice ? { name: choice } : null;
}

/** In the order in which they run: `check` may search for long, so it is last. */
export function tasks(input: Input): Task[] {
  const tab = tabOf(input);
  if (!isFilled(input[tab])) return [];
  const family = chosen(tab === "family" ? TYPED : input[`${tab}_family`], input);
  const overrides = tab === "family" ? { connected: input.connected !== "" } : undefined;
  const task = (card: Task["card"], job: Job): Task => ({ card, request: { family, overrides, job } });
  switch (tab) {
    case "family": {
      const low_degree = input.question === "low_degree";
      const axes = input.axes.split(",").filter(isFilled);
      const at = input.at.split(";").filter(isFilled);
      return [
        task("region", { region: { low_degree } }),
        task("diagram", { report: { diagram: true, axes, at } }),
        task("check", { check: { low_degree } }),
      ];
    }
    case "shape":
      return [task(tab, { shape: [input.shape, { proof: input.shape_proof !== "" }] })];
    case "product": {
      const factors = input.product.split("\n").filter(isFilled);
      return [task(tab, { multiply: [factors, { basis: input.basis, sum_over: input.sum_over }] })];
    }
    case "lemmas":
      return [task(tab, { test: [input.lemmas, {}] })];
  }
}

/** The editor that holds the text at `place`, with the place in that editor. */
export function locate(place: Place, input: Input): [Tab, Place] | undefined {
  const { source } = place;
  if (source === "family" || source === "lemmas") return [source, place];
  if (source === "SHAPE") return ["shape", place];
  const lines = input.product.split("\n").flatMap((text, i) => (isFilled(text) ? [i + 1] : []));
  const line = lines.find((_, i) => source === `factor ${i + 1}`);
  return line ? ["product", { ...place, line, end_line: line }] : undefined;
}
