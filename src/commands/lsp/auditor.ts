import { Worker } from "node:worker_threads";
import { causeOf } from "../../base/errors.ts";
import type { Calls, Reply } from "./worker.ts";

/** Calls the functions of a worker thread, which answers in turn. The thread starts on demand, and again if it dies. */
export class Auditor {
  readonly #root: string;
  readonly #waiting: ((reply: Reply) => void)[] = [];
  #worker: Worker | undefined;

  constructor(root: string) {
    this.#root = root;
  }

  call<Name extends keyof Calls>(name: Name, ...args: Parameters<Calls[Name]>): Promise<ReturnType<Calls[Name]>> {
    this.#worker ??= this.#start();
    this.#worker.postMessage([name, args]);
    return new Promise((resolve, reject) =>
      this.#waiting.push((reply) =>
        "error" in reply ? reject(new Error(reply.error)) : resolve(reply.value as ReturnType<Calls[Name]>),
      ),
    );
  }

  close(): void {
    void this.#worker?.terminate();
  }

  #start(): Worker {
    let error = "the audit was stopped";
    return new Worker(new URL("lsp-worker.js", import.meta.url), { workerData: this.#root, execArgv: [] })
      .on("message", (reply: Reply) => this.#waiting.shift()?.(reply))
      .on("error", (cause) => {
        error = `internal error: ${causeOf(cause)}`;
      })
      .on("exit", () => {
        this.#worker = undefined;
        for (const settle of this.#waiting.splice(0)) settle({ error });
      });
  }
}
