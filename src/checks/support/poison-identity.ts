import { collapseSpace } from "../../base/compare.ts";
import { digest } from "../../base/digest.ts";
import { blankOut, type Span } from "../../base/span.ts";
import { MASK, maskForIdentity } from "../../notes/masking/mask-secrets.ts";
import { guessable } from "../../notes/masking/secrets.ts";
import { memo, type Note } from "../../notes/note.ts";
import type { Evidence } from "../define.ts";

const REACH = 300;

const withoutPasswords = memo((note) => {
  const { text } = note;
  return guessable(note).length === 0 ? text : blankOut(text, { start: 0, end: text.length }, guessable(note), MASK);
});

/** A digest of the whole lines that the spans touch, so that a baseline does not accept a changed or added instruction. */
export function poisonIdentity(note: Note, spans: readonly Span[]): string {
  return digestOfLines(withoutPasswords(note), spans);
}

/** For a check whose findings older baselines have. */
export function poisonIdentities(note: Note, spans: readonly Span[]): Pick<Evidence, "identity" | "formerIdentity"> {
  const identity = poisonIdentity(note, spans);
  return guessable(note).length === 0 ? { identity } : { identity, formerIdentity: digestOfLines(note.text, spans) };
}

function digestOfLines(text: string, spans: readonly Span[]): string {
  const lines = spans.map(({ start, end }) => {
    const before = text.slice(Math.max(0, start - REACH), start);
    const from = start - before.length + before.lastIndexOf("\n") + 1;
    const [after] = text.slice(end, end + REACH).split("\n", 1);
    return [from, collapseSpace(text.slice(from, end) + after)] as const;
  });
  return digest(maskForIdentity([...new Map(lines).values()].sort().join("\n")));
}
