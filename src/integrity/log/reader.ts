import { decode } from "../../base/fs/decode.ts";
import { once } from "../../base/lazy.ts";
import type { History } from "./history.ts";
import type { Step } from "./new-entries.ts";
import { type Details, type Origin, Payloads } from "./payloads.ts";

/** A step with the details from its payload. It has none in a clone, or once it is erased. */
export interface DetailedStep extends Step, Omit<Details, "seq" | "derivedFrom">, Origin {
  readonly seq: number;
}

/** Reads a history together with its payloads. */
export class HistoryReader {
  readonly history: History;
  readonly payloads: Payloads;

  constructor(history: History, payloads: Payloads = new Payloads(history.dataDir)) {
    this.history = history;
    this.payloads = payloads;
  }

  of(step: Step): DetailedStep {
    const details = this.payloads.details(step.entry);
    const derivedFrom = details?.derivedFrom && this.history.numbersOf(step, details.derivedFrom);
    return { ...details, ...step, derivedFrom, seq: step.entry.seq };
  }

  /** Indexed by entry number. */
  readonly all: () => readonly DetailedStep[] = once(() => this.history.steps.map((step) => this.of(step)));

  /** What a step left at its path, as text: "" for a deletion, and undefined if its content is not here. */
  text({ entry }: Step): string | undefined {
    const bytes = entry.op === "delete" ? Buffer.alloc(0) : this.payloads.content(entry);
    return bytes && decode(bytes);
  }
}
