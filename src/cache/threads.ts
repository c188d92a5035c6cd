import os from "node:os";
import path from "node:path";
import type { Worker, WorkerOptions } from "node:worker_threads";
import { PACKAGE_ROOT } from "../lazy.ts";

const MOST_WORKERS = 7;

/** How many workers to start for so many notes, where each pays for its start from `notesForOne`. */
export function workersFor(notes: number, notesForOne: number): number {
  const threads = Number.parseInt(process.env.ROTBENCH_THREADS ?? "", 10);
  if (threads > 0) return notes > 0 ? threads - 1 : 0;
  return Math.min(MOST_WORKERS, os.availableParallelism() - 1, Math.floor(notes / notesForOne));
}

/** A worker only works ahead of the main thread, so it may fail, even to start, and never keeps the process alive. */
export function startWorker(bundle: string, options: WorkerOptions): Worker | undefined {
  const { Worker } = process.getBuiltinModule("node:worker_threads");
  try {
    const worker = new Worker(path.join(PACKAGE_ROOT, "dist", bundle), { ...options, execArgv: [] });
    worker.on("error", () => undefined).unref();
    return worker;
  } catch {
    return undefined;
  }
}
