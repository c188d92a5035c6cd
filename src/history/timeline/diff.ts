import { RotbenchError } from "../../base/errors.ts";
import { type Comparison, differences } from "./differences.ts";
import { openChronicle, type Subject } from "./open-chronicle.ts";

export interface DiffOptions extends Subject {
  /** The default is the newest entry. */
  readonly from?: number | undefined;
  /** The default is the folder as it is now. */
  readonly to?: number | undefined;
}

/** Compares two states of a vault. */
export function diff(options: DiffOptions): Comparison {
  const chronicle = openChronicle(options);
  const { steps, place } = chronicle.history;
  const newest = steps.length - 1;
  const { from = newest, to } = options;
  const last = Math.max(from, to ?? 0);
  if (last > newest)
    throw new RotbenchError(`the history of ${place.site.name} has no entry ${last}; its newest is ${newest}`);
  return { from, to, newest, scope: chronicle.scope, differences: differences(chronicle, from, to) };
}
