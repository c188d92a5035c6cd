// How the reports of `trace`, `blast-radius` and `restore` tell of an entry.

import { printable } from "../base/escape.ts";
import type { Revision } from "../history/lineage/revision.ts";
import { shorten } from "../notes/masking/quote.ts";

/** Who did something, and when. Each is null where it was not recorded, or is not known here. */
export interface Stamp {
  readonly entry: number | null;
  readonly time: string | null;
  readonly actor: string | null;
  readonly source: string | null;
}

/** A payload is signed, but its writer chose what is in it. */
export const textOrNull = (value: unknown): string | null => (typeof value === "string" ? value : null);

export function stampOf(revision: Revision | undefined): Stamp {
  return {
    entry: revision?.entry?.seq ?? null,
    time: revision?.entry?.time ?? null,
    actor: textOrNull(revision?.actor),
    source: textOrNull(revision?.source),
  };
}

export const shown = (text: string): string => printable(shorten(text, 200));

export function stampText({ time, actor, source }: Omit<Stamp, "entry">): string {
  const when = time && shown(time).replace(/T(\d\d:\d\d:\d\d).*Z$/, " $1Z");
  return [when, actor && `by ${shown(actor)}`, source && `from ${shown(source)}`].filter(Boolean).join(" ");
}
