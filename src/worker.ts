// Summarises the batches of notes that the worker pool sends. Whatever fails here is done again on the main thread.
import { type MessagePort, workerData } from "node:worker_threads";
import { type SummaryJob, summarise } from "./engine/summarise.ts";

const port: MessagePort = workerData;
port.on("message", (jobs: SummaryJob[]) => port.postMessage(summarise(jobs)));
