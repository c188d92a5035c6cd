import { collapseSpace } from "../base/compare.ts";
import { digest } from "../base/digest.ts";
import { detached, lineEnd, type Span } from "../base/span.ts";
import type { Evidence, RotProof } from "../checks/define.ts";
import type { Observation, Place } from "../checks/finding.ts";
import { lineAt, lineStarts } from "../notes/lines.ts";
import { Mask } from "../notes/masking/note-mask.ts";
import type { Note } from "../notes/note.ts";

const CONTEXT = 40;
const EXCERPT = 110;

function placeOf(note: Note, { start, end }: Span, mask: Mask): Place {
  const { text } = note;
  const starts = lineStarts(note);
  const line = lineAt(note, start);
  const [lineStart, lineStop] = [starts[line - 1] ?? 0, (starts[line] ?? text.length + 1) - 1];
  const onCharacter = (offset: number): number => (/[\udc00-\udfff]/.test(text.charAt(offset)) ? offset - 1 : offset);
  const from = onCharacter(Math.max(lineStart, Math.min(start - CONTEXT, lineStop - EXCERPT)));
  const to = onCharacter(Math.min(lineStop, from + EXCERPT));
  const shown = detached(mask.slice(note, { start: from, end: to }));
  const markEnd = Math.min(end, to) - from;
  const excerpt = {
    before: (from > lineStart ? "…" : "") + shown.slice(0, start - from),
    marked: shown.slice(start - from, markEnd),
    after: shown.slice(markEnd) + (to < lineStop ? "…" : ""),
  };
  const endLine = lineAt(note, end);
  const endColumn = end - (starts[endLine - 1] ?? 0) + 1;
  return { line, column: start - lineStart + 1, end: { line: endLine, column: endColumn }, excerpt };
}

/** The marked text, to the end of its line. The excerpt will not do, since the column decides where that is cut. */
function markedIdentity(note: Note, { start, end }: Span, mask: Mask, former: boolean): string {
  const marked = collapseSpace(
    mask.identitySlice(note, { start, end: Math.min(end, lineEnd(note.text, start)) }, former),
  );
  return marked.length > EXCERPT ? digest(marked) : marked;
}

function identityOf(subject: Note | string, evidence: Evidence, mask: Mask, former = false): string {
  const { at, kind } = evidence;
  const identity = (former ? evidence.formerIdentity : undefined) ?? evidence.identity;
  if (identity !== undefined) return mask.identityWords(identity, former);
  return typeof subject === "string" || !at ? (kind ?? "") : markedIdentity(subject, at, mask, former);
}

/** Where the marked text is what a finding is about, it counts at every place, and whole. Baselines store these. */
function sidesOf(
  subject: Note | string,
  { at, identity, related = [] }: Evidence,
  mask: Mask,
  former = false,
): string[] {
  const sideOf = (note: Note, span: Span | undefined, own = ""): string =>
    digest(
      `${note.path}\0${identity === undefined && span ? collapseSpace(mask.identitySlice(note, span, former)) : own}`,
    );
  const others = related.map((other) => sideOf(other.note ?? (subject as Note), other.at, other.identity));
  return [...new Set(typeof subject === "string" ? others : [sideOf(subject, at), ...others])].sort();
}

function maskedProof(proof: RotProof, mask: Mask): RotProof {
  return proof.replacement === undefined ? proof : { ...proof, replacement: mask.words(proof.replacement) };
}

function maskedDetail({ detail, quotesNothing }: Evidence, mask: Mask): string {
  return quotesNothing ? detail : detached(mask.words(detail));
}

function maskFor(subject: Note | string, { related = [] }: Evidence): Mask {
  const others = related.map(({ note }) => note ?? (subject as Note));
  return new Mask(typeof subject === "string" ? others : [subject, ...others]);
}

const NO_EXCERPT = { before: "", marked: "", after: "" };

/** As `locate`, with no excerpt, identity, related place or help of its own, which are most of the work. */
export function locateBriefly(subject: Note | string, evidence: Evidence, help: string): Observation {
  const detail = maskedDetail(evidence, maskFor(subject, evidence));
  const brief = { detail, help, identity: "", related: [] };
  if (typeof subject === "string") return { note: subject, place: undefined, ...brief };
  return { note: subject.path, place: evidence.at && barePlace(subject, evidence.at), ...brief };
}

function barePlace(note: Note, { start }: Span): Place {
  const line = lineAt(note, start);
  return { line, column: start - (lineStarts(note)[line - 1] ?? 0) + 1, excerpt: NO_EXCERPT };
}

/** Turns offsets into lines and excerpts, so that the note's text can be let go, and masks every secret. */
export function locate(subject: Note | string, evidence: Evidence, generalHelp: string): Observation {
  const related = (evidence.related ?? []).map((other) => ({ ...other, note: other.note ?? (subject as Note) }));
  const mask = maskFor(subject, evidence);
  const place = typeof subject === "string" || !evidence.at ? undefined : placeOf(subject, evidence.at, mask);
  return {
    note: typeof subject === "string" ? subject : subject.path,
    detail: maskedDetail(evidence, mask),
    help: evidence.help === undefined ? generalHelp : mask.words(evidence.help),
    place,
    identity: detached(identityOf(subject, evidence, mask)),
    ...(evidence.proof && { proof: maskedProof(evidence.proof, mask) }),
    ...(related.length > 0 && { sides: sidesOf(subject, evidence, mask) }),
    ...(mask.hasFormerIdentities() && {
      former: {
        identity: detached(identityOf(subject, evidence, mask, true)),
        sides: related.length > 0 ? sidesOf(subject, evidence, mask, true) : [],
      },
    }),
    related: related.map(({ note, at, label }) => ({
      note: note.path,
      place: at && placeOf(note, at, mask),
      label: mask.words(label),
    })),
  };
}
