// What the pack holds of entries that are not checked out.
import { type Entry, type Place, placeOf } from "./entry.ts";
import type { History } from "./history.ts";
import { erasuresIn } from "./log.ts";
import type { Details, Payloads } from "./payloads.ts";

export interface Elsewhere extends Details {
  readonly place: Place;
  readonly payload: string;
  /** Undefined where only the payload is here. */
  readonly entry: Entry | undefined;
}

/** The erasures that were made on other branches. */
export function erasuresElsewhere(history: History): readonly Entry[] {
  return history.snapshot?.saved?.erasuresElsewhere ?? erasuresIn(history.setAside());
}

/**
 * The payloads of logs on other branches, oldest first. In version 1 the first log grew from commit to commit, so those
 * past its end may belong to a newer commit.
 */
export function payloadsElsewhere(history: History, payloads: Payloads): Elsewhere[] {
  const entries = new Map(history.setAside().flatMap(({ rows }) => rows.map(({ entry }) => [entry.payload, entry])));
  const end = (history.tracking?.hasLog("") && history.logs[0]?.rows.length) || Number.POSITIVE_INFINITY;
  return payloads.all().flatMap(([payload, details]) => {
    const entry = entries.get(payload);
    return entry || (!details.log && details.seq >= end)
      ? { ...details, place: placeOf(entry ?? details), payload, entry }
      : [];
  });
}
