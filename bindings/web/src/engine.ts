// The page's end of the worker.

import url from "../generated/engine_bg.wasm?url";
import type { Message, Order, Reply } from "./protocol.ts";
import EngineWorker from "./worker.ts?worker&inline";

export class Engine {
  /** Compiled once, so that a new worker starts at once and needs no network. */
  readonly #module: WebAssembly.Module;
  #worker: Worker = new EngineWorker();
  /** Settles the order in hand, if there is one. */
  #settle?: (finished: boolean) => void;

  private constructor(module: WebAssembly.Module) {
    this.#module = module;
  }

  static async load(): Promise<Engine> {
    return new Engine(await WebAssembly.compileStreaming(fetch(url)));
  }

  /** Stops the order in hand and runs this one. Gives false if it was stopped, and rejects on a crash. */
  run(request: Order["request"], hear: (message: Message) => void): Promise<boolean> {
    this.stop();
    return new Promise((resolve, reject) => {
      const crash = (cause: string): void => {
        reject(new Error(cause));
        this.stop();
      };
      this.#settle = resolve;
      this.#worker.onerror = (event): void => crash(event.message);
      this.#worker.onmessage = ({ data }: MessageEvent<Reply>): void => {
        if ("crashed" in data) crash(data.crashed);
        else if ("ended" in data) {
          this.#settle = undefined;
          resolve(true);
        } else hear(data);
      };
      this.#worker.postMessage({ module: this.#module, request } satisfies Order);
    });
  }

  /** A busy worker reads no messages, so it is replaced. That also frees its memory. */
  stop(): void {
    if (!this.#settle) return;
    this.#worker.onmessage = this.#worker.onerror = null;
    this.#worker.terminate();
    this.#worker = new EngineWorker();
    this.#settle(false);
    this.#settle = undefined;
  }
}
