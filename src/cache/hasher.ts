import type { Worker } from "node:worker_threads";
import { isMarkdown } from "../text/paths.ts";
import type { Folder } from "../vault/folder.ts";
import { type Hashing, SharedVersions } from "./shared-versions.ts";
import { startWorker, workersFor } from "./threads.ts";

/** Fewer are hashed before a worker has started. */
const FEWEST_NOTES = 2500;
/** A note's answers take more bytes than this, so a smaller cache means that most of the Markdown is not memory. */
const ANSWER_BYTES = 50;

/** Reads and hashes a folder's Markdown on a worker, while the main thread finds the layout and loads the cache. */
export class Hasher {
  readonly #numbers: Map<string, number> = new Map();
  readonly #versions: SharedVersions;
  readonly #worker: Worker | undefined;

  /** Undefined where it would not pay. `answerBytes` is the size of the cached answers. */
  static start(folder: Folder, answerBytes: number): Hasher | undefined {
    const links = new Set(folder.listing.symlinks);
    const files = folder.files.filter((file) => isMarkdown(file) && !links.has(file));
    const pays = answerBytes > files.length * ANSWER_BYTES && workersFor(files.length, FEWEST_NOTES) > 0;
    return pays ? new Hasher(folder.root, files) : undefined;
  }

  private constructor(root: string, files: readonly string[]) {
    const workerData: Hashing = { root, files, memory: SharedVersions.memoryFor(files.length) };
    this.#worker = startWorker("hash-worker.js", { workerData });
    this.#versions = new SharedVersions(workerData.memory);
    for (let number = 0; number < files.length; number++) this.#numbers.set(files[number] as string, number);
  }

  /** Undefined until the worker has come to the file. Nothing ever waits for it. */
  versionOf(file: string): string | undefined {
    const number = this.#numbers.get(file);
    return number === undefined ? undefined : this.#versions.get(number);
  }

  stop(): void {
    void this.#worker?.terminate();
  }
}
