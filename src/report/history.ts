// What the reports of `log`, `diff`, `trace` and `blast-radius` share.

import { printable } from "../base/escape.ts";
import { groupBy } from "../base/group.ts";
import { number } from "../base/numbers.ts";
import type { Revision } from "../history/lineage/revision.ts";
import { shorten } from "../notes/masking/quote.ts";

/** Who did something, and when. Each is null where it was not recorded, or is not known here. */
export interface Attribution {
  readonly entry: number | null;
  readonly time: string | null;
  readonly actor: string | null;
  readonly source: string | null;
}

export const UNNAMED = "(a file whose name is not in this copy)";

/** Such as "2 added, 1 removed". */
export function changeCounts(items: readonly { readonly change: string }[]): string {
  return [...groupBy(items, ({ change }) => change)]
    .map(([change, { length }]) => `${number(length)} ${change}`)
    .join(", ");
}

export function attributionOf(revision: Revision | undefined): Attribution {
  return {
    entry: revision?.entry?.seq ?? null,
    time: revision?.entry?.time ?? null,
    actor: revision?.actor ?? null,
    source: revision?.source ?? null,
  };
}

export const shownText = (text: string): string => printable(shorten(text, 200));

export function attributionText({ time, actor, source }: Omit<Attribution, "entry">): string {
  const when = time && shownText(time).replace(/T(\d\d:\d\d:\d\d).*Z$/, " $1Z");
  return [when, actor && `by ${shownText(actor)}`, source && `from ${shownText(source)}`].filter(Boolean).join(" ");
}
