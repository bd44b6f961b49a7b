// Runs the engine off the page's thread, one order at a time.

import load, { examples, type Outcome, run } from "../generated/engine.js";
import type { Files, Order, Progress, Reply, Request, Sheet } from "./protocol.ts";

/** Laying out more characters of HTML than this would hold up the page. */
const MOST_SHOWN = 600_000;
const MS_BETWEEN_PROGRESS = 100;

const reply = (message: Reply): void => postMessage(message);

let progress: Progress = { stage: "", done: 0 };
let toldAt = 0;
let panic: string | undefined;

function tell(): void {
  toldAt = performance.now();
  reply({ progress });
}

Object.assign(globalThis, {
  host: {
    begin(stage: string, steps?: number): void {
      progress = { stage, steps, done: 0 };
      tell();
    },
    advance(steps: number): void {
      progress.done += steps;
      if (performance.now() - toldAt >= MS_BETWEEN_PROGRESS) tell();
    },
    panicked(message: string): void {
      panic = message;
    },
  },
});

/** The engine throws its own errors as JSON text. Anything else is a crash. */
const isRefusal = (thrown: unknown): thrown is string => typeof thrown === "string";

function rendered(outcome: Outcome, format: string): string | undefined {
  try {
    return outcome.render(format);
  } catch (thrown) {
    if (isRefusal(thrown)) return undefined;
    throw thrown;
  }
}

/** The view goes first, so that no one waits for formats that they may never ask for. */
function send(sheet: Sheet, outcome: Outcome): void {
  const html = rendered(outcome, "html_fragment");
  const fits = html !== undefined && html.length <= MOST_SHOWN;
  reply({ sheet, view: { html: fits ? html : undefined, verdict: outcome.verdict } });
  const files: Files = { certificate: outcome.certificate };
  const more = fits ? [] : (["text", "html"] as const);
  for (const format of ["latex", "json", "svg", ...more] as const) {
    files[format] = rendered(outcome, format);
  }
  // A diagram and a proof have no data of their own.
  reply({ sheet, files: files.svg || sheet === "proof" ? { ...files, json: undefined } : files });
  outcome.free();
}

function answer(request: Request): void {
  const outcome = run(JSON.stringify(request));
  const proof = outcome.takeProof();
  send("result", outcome);
  if (proof) send("proof", proof);
}

self.onmessage = async ({ data: { module, request } }: MessageEvent<Order>): Promise<void> => {
  try {
    await load({ module_or_path: module });
    if (request === "examples") reply({ examples: JSON.parse(examples()) });
    else answer(request);
  } catch (thrown) {
    if (!isRefusal(thrown)) return reply({ crashed: panic ?? String(thrown) });
    reply({ problem: JSON.parse(thrown) });
  }
  reply({ ended: true });
};
