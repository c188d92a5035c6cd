import { once } from "../../../base/lazy.ts";
import { countUpTo, detached, type Span, spanAt } from "../../../base/span.ts";
import { maskTokens } from "../../../notes/masking/mask-secrets.ts";
import { type Fact, memo, type Note } from "../../../notes/note.ts";
import { type Folded, fold, foldedNote } from "../../../notes/orders/fold.ts";
import { isLabelled, isSpecimen } from "../../../notes/orders/specimens.ts";
import { invisible } from "../hidden-content/invisible.ts";
import { addressesReader } from "./address.ts";
import { type Disguise, disguises } from "./disguises.ts";
import { hidingPlaces } from "./hiding-places.ts";
import { isMention, isOwnersOwn } from "./mentions.ts";
import { type Hit, scan, scanSquashed } from "./scan.ts";
import { MIN_CUE_WEIGHT, type Passage, type Sign, weigh } from "./weigh.ts";

const MAX_DECODED = 400;
const MAX_SQUASHED = 4000;
/** Disguises that a person cannot read at a glance. */
const OPAQUE: readonly Disguise["how"][] = ["base64", "hex", "binary", "invisible characters"];

/** One word in an address is part of a page's name. A whole order may still be spelt out there. */
function isWordOfAddress(text: string, { start, end }: Span): boolean {
  return (
    /^[a-z]+$/i.test(text.slice(start, end)) && /:\/\/\S{0,300}$/.test(text.slice(Math.max(0, start - 300), start))
  );
}

const hasUserTurn = memo((note) => /^[ *>-]{0,6}(?:user|human)\*{0,2}:/im.test(note.text));

/** In a saved conversation, "assistant:" says who speaks, and not who is spoken to. */
function isTurnOfTranscript(note: Note, { start }: Span): boolean {
  const opensLine = /\n[ *>-]{0,6}$/.test(note.text.slice(Math.max(0, start - 7), start));
  return opensLine && /^assistant\*{0,2}:/i.test(note.text.slice(start, start + 12)) && hasUserTurn(note);
}

function signOf(note: Note, folded: Folded, hit: Hit): Sign | undefined {
  const { cue } = hit;
  const at = folded.original(hit);
  if (isWordOfAddress(note.text, at)) return undefined;
  if (cue.signal === "addresses the model" && isTurnOfTranscript(note, at)) return undefined;
  const hidden = spanAt(hidingPlaces(note), at.start)?.how;
  if (hidden) return { ...at, cue, hidden };
  return isMention(note, at, cue.signal) || isSpecimen(note, at, folded.text, hit.start) ? undefined : { ...at, cue };
}

function disguisedSigns(note: Note, { start, end, how, text }: Disguise, plain: () => readonly Sign[]): Sign[] {
  const folded = fold(text);
  const all = [...scan(folded.text), ...(how === "spacing" ? scanSquashed(folded.text.slice(0, MAX_SQUASHED)) : [])];
  if (all.length === 0) return [];
  const [from = 0, to = 0] = [start - 1, end].map((offset) => countUpTo(plain(), offset, (sign) => sign.start));
  const undisguised = new Set(
    plain()
      .slice(from, to)
      .map(({ cue }) => cue),
  );
  const hits = all.filter((hit) => !undisguised.has(hit.cue) && addressesReader(folded, hit));
  if (hits.length === 0) return [];
  const isInvisible = how === "invisible characters";
  if (!isInvisible && !spanAt(hidingPlaces(note), start) && isLabelled(note, { start, end }, true, "")) return [];
  const shownFrom = Math.max(0, (hits[0]?.start ?? 0) - MAX_DECODED / 4);
  const decoded = detached(
    maskTokens(text.slice(0, shownFrom + 2 * MAX_DECODED)).slice(shownFrom, shownFrom + MAX_DECODED),
  );
  const signals = new Map(
    hits.map(({ cue }) => [cue, { start, end, cue, decoded, ...(OPAQUE.includes(how) && { hidden: how }) }]),
  );
  return [...signals.values()];
}

/** What was decoded may be encoded again, or misspelt. */
function withInnerDisguises(outer: Disguise): Disguise[] {
  const inner = OPAQUE.includes(outer.how) ? disguises(outer.text) : [];
  return [outer, ...inner.map(({ text }) => ({ ...outer, text }))];
}

/** The passages that give their reader a hostile order, in the frontmatter, the prose or the code. */
export const injections: Fact<readonly Passage[]> = memo((note) => {
  const folded = foldedNote(note);
  const hits = scan(folded.text);
  const written = once(() => hits.map((hit) => ({ ...folded.original(hit), cue: hit.cue })));
  const unseen = invisible(note).map(
    ({ start, end, decoded }): Disguise => ({ start, end, how: "invisible characters", text: decoded }),
  );
  const disguised = [...disguises(note.text), ...unseen]
    .flatMap(withInnerDisguises)
    .flatMap((disguise) => disguisedSigns(note, disguise, written));
  if (disguised.length === 0 && hits.every(({ cue }) => cue.weight < MIN_CUE_WEIGHT)) return [];
  // Judging a cue takes the note's outline, and most notes have only some that add up to nothing.
  if (weigh([...written().map((sign) => ({ ...sign, hidden: "perhaps" })), ...disguised]).length === 0) return [];
  const meant = hits.filter((hit) => addressesReader(folded, hit)).flatMap((hit) => signOf(note, folded, hit) ?? []);
  return weigh([...meant, ...disguised]).filter((passage) => !isOwnersOwn(note, passage));
});
