import os from "node:os";
import path from "node:path";
import type { MessagePort, Worker } from "node:worker_threads";
import { PACKAGE_ROOT } from "../base/lazy.ts";
import { type SummaryJob, type SummaryResult, summarise } from "./summarise.ts";

/** The notes of a batch are open all at once. Past this size, too much of them outlives a garbage collection. */
const BATCH = { notes: 16, bytes: 40_000 };
/** Enough that a worker is not left idle while this thread summarises a batch of its own. */
const MAX_QUEUED_BATCHES = 4;
const MAX_WORKERS = 7;
/** A worker has to load and warm up the same code, which pays from about this many notes. */
const NOTES_FOR_A_WORKER = 1000;

type Batch = { readonly job: SummaryJob; readonly done: (result: SummaryResult) => void }[];

interface Thread {
  readonly worker: Worker;
  readonly port: MessagePort;
  /** In the order in which the worker will answer. */
  readonly queued: Batch[];
}

const threads = () => process.getBuiltinModule("node:worker_threads");

function workersFor(notes: number): number {
  const wanted = Number.parseInt(process.env.ROTBENCH_THREADS ?? "", 10);
  if (wanted > 0) return wanted - 1;
  return Math.min(MAX_WORKERS, os.availableParallelism() - 1, Math.floor(notes / NOTES_FOR_A_WORKER));
}

function startThread(): Thread[] {
  const { port1, port2 } = new (threads().MessageChannel)();
  try {
    const worker = new (threads().Worker)(path.join(PACKAGE_ROOT, "dist", "worker.js"), {
      workerData: port2,
      transferList: [port2],
      resourceLimits: { maxYoungGenerationSizeMb: 64 },
      execArgv: [],
    });
    worker.on("error", () => undefined).unref();
    return [{ worker, port: port1, queued: [] }];
  } catch {
    return [];
  }
}

function isFull(batch: Batch): boolean {
  return batch.length >= BATCH.notes || batch.reduce((sum, { job }) => sum + job.bytes.length, 0) >= BATCH.bytes;
}

function deliver(batch: Batch, results: readonly SummaryResult[]): void {
  for (const [i, { done }] of batch.entries()) done(results[i] as SummaryResult);
}

function runHere(batch: Batch): void {
  deliver(batch, summarise(batch.map(({ job }) => job)));
}

/**
 * Summarises notes on worker threads and on this one. It never waits: what no worker has room for, or has answered by
 * the end, is done here. So a worker that is slow, or dies, loses nothing.
 */
export class WorkerPool {
  #threads: Thread[] = [];
  #batch: Batch = [];
  #added = 0;

  /** `scale` is the size of the vault over the part of it that has been read, by which the work left is estimated. */
  add(job: SummaryJob, scale: number, done: Batch[number]["done"]): void {
    this.#added++;
    this.#batch.push({ job, done });
    if (!isFull(this.#batch)) return;
    if (this.#threads.length === 0 && this.#added >= BATCH.notes)
      this.#threads = Array.from({ length: workersFor(this.#added * (scale - 1)) }, startThread).flat();
    this.#collect();
    const batch = this.#batch.splice(0);
    const thread = this.#threads.find(({ queued }) => queued.length < MAX_QUEUED_BATCHES);
    if (!thread) runHere(batch);
    thread?.queued.push(batch);
    thread?.port.postMessage(batch.map(({ job }) => job));
  }

  /** Takes batches back from the end of each queue, while the worker goes on from its start. */
  finish(): void {
    runHere(this.#batch.splice(0));
    for (const { queued } of this.#threads) {
      for (this.#collect(); queued.length > 0; this.#collect()) runHere(queued.pop() as Batch);
    }
  }

  close(): void {
    for (const { worker, port } of this.#threads) {
      port.close();
      void worker.terminate();
    }
  }

  #collect(): void {
    for (const { port, queued } of this.#threads) {
      while (queued.length > 0) {
        const results: SummaryResult[] | undefined = threads().receiveMessageOnPort(port)?.message;
        if (!results) break;
        deliver(queued.shift() as Batch, results);
      }
    }
  }
}
