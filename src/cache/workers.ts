import type { MessagePort, Worker } from "node:worker_threads";
import type { Note } from "../vault/note.ts";
import { type Assignment, BATCH_NOTES, DELIVERED, type Delivery, NEXT_BATCH, TAKEN } from "./batches.ts";
import type { FactStore } from "./fact-store.ts";
import { startWorker, workersFor } from "./threads.ts";

/** These are checked first, to learn which facts this run needs and how many notes the cache lacks. */
const SAMPLE_NOTES = 64;
/** A worker has to load and warm up the same code, which pays from about this many notes each. */
const NOTES_FOR_A_WORKER = 1000;
const LONGEST_WAIT_MS = 250;

const threads = () => process.getBuiltinModule("node:worker_threads");

function start(assignment: Omit<Assignment, "port">): { worker: Worker | undefined; port: MessagePort } {
  const { port1, port2 } = new (threads().MessageChannel)();
  const worker = startWorker("worker.js", {
    workerData: { ...assignment, port: port2 },
    transferList: [port2],
    resourceLimits: { maxYoungGenerationSizeMb: 64 },
  });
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
  const uncached = (notes.length * store.misses) / sample.length;
  const workers = Array.from({ length: workersFor(uncached, NOTES_FOR_A_WORKER) }, () => start(assignment));
  const left = new Set(Array.from({ length: Math.ceil(notes.length / BATCH_NOTES) }, (_, batch) => batch));
  const batches = left.size;

  function delivered(): number | undefined {
    for (const { port } of workers) {
      const delivery: Delivery | undefined = threads().receiveMessageOnPort(port)?.message;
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
      void worker?.terminate();
    }
  }
}
