import os from "node:os";
import path from "node:path";
import { MessageChannel, type MessagePort, receiveMessageOnPort, Worker } from "node:worker_threads";
import { PACKAGE_ROOT } from "../lazy.ts";
import type { Note } from "../vault/note.ts";
import { type Assignment, BATCH_NOTES, DELIVERED, type Delivery, NEXT_BATCH, TAKEN } from "./batches.ts";
import type { FactStore } from "./fact-store.ts";

/** These are checked first, to learn which facts this run needs and how many notes the cache lacks. */
const SAMPLE_NOTES = 64;
/** A worker has to load and warm up the same code, which pays from about this many notes each. */
const NOTES_FOR_A_WORKER = 1000;
const MOST_WORKERS = 7;
const LONGEST_WAIT_MS = 250;

function workersFor(uncached: number): number {
  const threads = Number.parseInt(process.env.ROTBENCH_THREADS ?? "", 10);
  if (threads > 0) return uncached > 0 ? threads - 1 : 0;
  return Math.min(MOST_WORKERS, os.availableParallelism() - 1, Math.floor(uncached / NOTES_FOR_A_WORKER));
}

function start(assignment: Omit<Assignment, "port">): { worker: Worker; port: MessagePort } {
  const { port1, port2 } = new MessageChannel();
  const worker = new Worker(path.join(PACKAGE_ROOT, "dist", "worker.js"), {
    workerData: { ...assignment, port: port2 },
    transferList: [port2],
    execArgv: [],
    resourceLimits: { maxYoungGenerationSizeMb: 64 },
  });
  worker.on("error", () => undefined).unref();
  return { worker, port: port1 };
}

/**
 * Yields every note once, in no fixed order: first those whose facts a worker has put in `store`, and, while there are
 * none, notes that no worker has begun. So no thread waits, and a worker that dies loses nothing.
 */
export function* withWorkers(root: string, all: readonly Note[], store: FactStore): Generator<Note> {
  const step = Math.ceil(all.length / SAMPLE_NOTES);
  const sample = all.filter((_, i) => i % step === 0);
  const notes = all.filter((_, i) => i % step !== 0);
  store.countsDemand = true;
  yield* sample;
  store.countsDemand = false;
  const facts = [...store.demand].filter(([, asked]) => asked * 2 >= store.misses).map(([name]) => name);
  const counters = new Int32Array(new SharedArrayBuffer(12));
  const assignment = { root, facts, counters, paths: notes.map((note) => note.path) };
  const workers = Array.from({ length: workersFor((notes.length * store.misses) / sample.length) }, () =>
    start(assignment),
  );
  const left = new Set(Array.from({ length: Math.ceil(notes.length / BATCH_NOTES) }, (_, batch) => batch));
  const batches = left.size;

  function delivered(): number | undefined {
    for (const { port } of workers) {
      const delivery: Delivery | undefined = receiveMessageOnPort(port)?.message;
      if (!delivery) continue;
      Atomics.add(counters, TAKEN, 1);
      Atomics.notify(counters, TAKEN);
      for (const entry of delivery.entries) store.add(entry);
      return delivery.batch;
    }
    return undefined;
  }

  function nextBatch(): number {
    const deliveries = Atomics.load(counters, DELIVERED);
    const batch = delivered() ?? Atomics.add(counters, NEXT_BATCH, 1);
    if (batch < batches) return batch;
    Atomics.wait(counters, DELIVERED, deliveries, LONGEST_WAIT_MS);
    return delivered() ?? (left.values().next().value as number);
  }

  try {
    while (left.size > 0) {
      const batch = nextBatch();
      if (left.delete(batch)) yield* notes.slice(batch * BATCH_NOTES, (batch + 1) * BATCH_NOTES);
    }
  } finally {
    for (const { worker, port } of workers) {
      port.close();
      void worker.terminate();
    }
  }
}
