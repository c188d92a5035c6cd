// Where tombstones lie: in the payload of an `erase` entry or, for a vault with no history, in a private folder.

import { errorCode, RotbenchError } from "../../base/errors.ts";
import type { Entry } from "../../integrity/log/entry.ts";
import type { History } from "../../integrity/log/history.ts";
import type { Payloads } from "../../integrity/log/payloads.ts";
import type { Place } from "../../integrity/log/place.ts";
import { PrivateFolder } from "./private-folder.ts";
import { Erased, parseTombstone, type Tombstone } from "./tombstone.ts";

const FOLDER = "tombstones";

export function tombstoneFolder(place: Place): PrivateFolder {
  return new PrivateFolder(place, FOLDER);
}

function loose(place: Place): Tombstone[] {
  const folder = tombstoneFolder(place);
  try {
    return folder.ids().map((id) => {
      const tombstone = parseTombstone(folder.read(`${id}.json`)?.toString() ?? "");
      if (tombstone) return tombstone;
      throw new RotbenchError(`cannot read ${folder.shown(`${id}.json`)}: it is not a tombstone of version 1 or 2`);
    });
  } catch (error) {
    // They are the owner's alone, so another user checks the vault as a clone would.
    if (error instanceof RotbenchError && errorCode(error.cause) === "EACCES") return [];
    throw error;
  }
}

interface Known {
  readonly steps: number;
  readonly erasures: readonly Entry[];
  readonly state: string;
  readonly erased: Erased;
}

const known = new WeakMap<Place, Known>();

/** All that was erased from a vault. A later call looks only at new entries; `payloads` is called only after an erasure. */
export function erasedFrom(place: Place, history: History | undefined, payloads: () => Payloads): Erased {
  const before = known.get(place);
  const steps = history?.steps ?? [];
  const news = steps.slice(before?.steps ?? 0).flatMap(({ entry }) => (entry.op === "erase" ? [entry] : []));
  const erasures = [...(before?.erasures ?? []), ...news];
  const state = `${erasures.length} ${place.stats(FOLDER)?.mtimeMs}`;
  const recorded = (entry: Entry): Tombstone | [] => parseTombstone(payloads().content(entry)?.toString() ?? "") ?? [];
  const erased = before?.state === state ? before.erased : new Erased([...loose(place), ...erasures.flatMap(recorded)]);
  known.set(place, { steps: steps.length, erasures, state, erased });
  return erased;
}

/** Whether a decoded text holds content that was erased. For a vault with no history, pass an empty `History`. */
export function holdsErased(text: string, history: History, payloads: () => Payloads): boolean {
  return erasedFrom(history.place, history, payloads).find(text) !== undefined;
}
