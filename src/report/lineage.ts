// How the reports of `trace`, `blast-radius` and `restore` tell of an entry, and of a note's text.
import { Mask } from "../engine/mask.ts";
import { splitLines } from "../lineage/lines.ts";
import type { Revision } from "../lineage/revision.ts";
import { printable, printableJson } from "../text/escape.ts";
import { maskSecrets } from "../text/secrets/mask.ts";
import { shorten } from "../text/words.ts";
import { Note } from "../vault/note.ts";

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

/** A text's lines, masked as a whole, since a secret may span several. */
export function maskedLines(text: string): string[] {
  const note = new Note("", () => ({ kind: "text", text }));
  const masked = new Mask([note]).slice(note, { start: 0, end: text.length });
  let start = 0;
  return splitLines(text).map(({ length }) => {
    start += length + 1;
    return masked.slice(start - length - 1, start - 1);
  });
}

export function maskedJson(report: object): string {
  const masked = JSON.stringify(report, (_, value) => (typeof value === "string" ? maskSecrets(value) : value));
  return `${printableJson(JSON.parse(masked), 2)}\n`;
}
