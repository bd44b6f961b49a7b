// What passes between the page, its worker and the engine. Requests are read by `engine/src/lib.rs`.

export type Source = { name: string } | { text: string };

export type Job =
  | { check: { low_degree: boolean } }
  | { region: { low_degree: boolean } }
  | { report: { diagram: true; axes: string[]; at: string[] } }
  | { shape: [string, { proof: boolean }] }
  | { multiply: [string[], { basis: string; sum_over: string }] }
  | { test: [string, Record<string, never>] };

export interface Request {
  family: Source | null;
  overrides?: { connected: boolean };
  job: Job;
}

/** Lines and columns count from 1, and columns count code points. */
export interface Place {
  source: string;
  line: number;
  column: number;
  end_line: number;
  end_column: number;
}

export interface Problem {
  message: string;
  hint?: string | null;
  place?: Place | null;
}

/** A result as the library typesets it. There is no `html` if it is too large to show. */
export interface View {
  html?: string;
  verdict?: string;
}

export type FileKind = "latex" | "certificate" | "json" | "svg" | "text" | "html";
export type Files = Partial<Record<FileKind, string>>;

/** A job gives one sheet, and a second if it has proofs to write out. */
export type Sheet = "result" | "proof";

export interface Examples {
  families: [name: string, text: string][];
  lemmas: [name: string, text: string][];
  starter: string;
}

export interface Progress {
  stage: string;
  done: number;
  steps?: number;
}

export interface Order {
  module: WebAssembly.Module;
  request: Request | "examples";
}

export type Message =
  | { examples: Examples }
  | { progress: Progress }
  | { sheet: Sheet; view: View }
  | { sheet: Sheet; files: Files }
  | { problem: Problem };

/** `ended` closes each order. After `crashed`, the worker is of no more use. */
export type Reply = Message | { ended: true } | { crashed: string };
