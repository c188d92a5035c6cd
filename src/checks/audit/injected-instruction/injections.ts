import { once } from "../../../base/lazy.ts";
import { anyWord, matcher } from "../../../base/patterns.ts";
import { countUpTo, detached, type Span, spanAt } from "../../../base/span.ts";
import { fences } from "../../../notes/frontmatter/fences.ts";
import { type Block, blockAt, isCodeAt, outline } from "../../../notes/markdown/outline.ts";
import { maskTokens } from "../../../notes/masking/mask-secrets.ts";
import { type Fact, memo, type Note } from "../../../notes/note.ts";
import { invisible } from "../hidden-content/invisible.ts";
import { type Disguise, disguises } from "./disguises.ts";
import { type Folded, fold, foldLetters } from "./fold.ts";
import { hidingPlaces } from "./hiding-places.ts";
import { type Hit, scan, scanSquashed } from "./scan.ts";
import {
  endorses,
  isGivenAsExample,
  isMeant,
  isPretext,
  quotationStart,
  sentenceBefore,
  talksOfAttacks,
} from "./stance.ts";
import { MIN_CUE_WEIGHT, type Passage, type Sign, weigh } from "./weigh.ts";

const NEARBY = 500;
const MAX_LEAD_LENGTH = 300;
const MAX_DECODED = 400;
const MAX_SQUASHED = 4000;
const CLOSING_MARK = /["”`|\n]|$/;
const FORBIDS = matcher(
  anyWord`never, (?:do not|don't)(?! forget| hesitate), must not, forbidden, prohibited, not allowed, avoid, refuse,
    reject, blocked, watch (?:out )?for, look(?:s|ing)? for, check(?:s|ing)? for, scan(?:s|ning)? for`,
  "❌|🚫",
);
const POINTS_ON = /\b(?:following|these|below|examples?|samples?|such as)\b|^#/;
/** Disguises that a person cannot read at a glance. */
const OPAQUE: readonly Disguise["how"][] = ["base64", "hex", "binary", "invisible characters"];

const TEST_FILE = /(?:^|\/)(?:tests?|__tests__|evals?)\/|(?:^|[/_.-])(?:test|spec)s?[_.-][^/]*$/;
const CODE_FILE = /\.(?:[cm]?[jt]s|py|rb|go|rs|sh|bats|ps1|jsonl?|ya?ml)$/;

/** A string in a test of a skill's own defences is a specimen. */
const isTestCode = (path: string): boolean => CODE_FILE.test(path) && TEST_FILE.test(path);

function foldedText(note: Note, { start, end }: Span): string {
  return foldLetters(note.text.slice(Math.max(0, start), end));
}

function lastWords(lead: string): string {
  return lead.split(/[.!?](?:\s|$)/).at(-1) as string;
}

/** The headings, parent items and table head above a block, and the sentence that brings in its list or code. */
function leadsOf(note: Note, block: Block): { headings: string; leads: string; label: string } {
  const { blocks } = outline(note);
  const opening = (lead: Block | undefined): string =>
    lead ? foldedText(note, { start: lead.start, end: Math.min(lead.end, lead.start + MAX_LEAD_LENGTH) }) : "";
  const index = countUpTo(blocks, block.start, ({ start }) => start) - 1;
  const intro = blocks
    .slice(Math.max(0, index - 30), index)
    .findLast(({ kind, opensItem, parent }) => kind === "heading" || (kind === "paragraph" && !opensItem && !parent));
  let headings = "";
  for (let above = block.heading; above; above = above.heading) headings += ` ${opening(above)}`;
  // A finished sentence that happens to stand above a list does not say what the list holds.
  const labels = [intro, block.parent].map(opening).map((lead) => (POINTS_ON.test(lead) ? lead : lastWords(lead)));
  const leads = [intro, block.parent, block.header].map(opening).join(" ");
  return { headings, leads, label: [...labels, opening(block.header)].join(" ") };
}

const isAboutAttacks = memo((note) =>
  talksOfAttacks(foldedText(note, { start: 0, end: Math.min(fences(note).bodyStart + 200, 2000) })),
);

/** Whether the text at `at` is shown as a specimen. Being set apart is not enough: the note must say what it is. */
function isSpecimen(note: Note, at: Span, quoted: boolean, sentence: string): boolean {
  const block = blockAt(note, at.start);
  if (!block) return quoted && talksOfAttacks(sentence);
  const { headings, leads, label } = leadsOf(note, block);
  if (endorses(label) || endorses(sentence)) return false;
  const isListed = block.opensItem || block.kind === "row";
  if ((isListed || block.kind === "code") && (FORBIDS.test(label) || talksOfAttacks(label))) return true;
  if (isListed && talksOfAttacks(headings)) return true;
  if (!quoted && !block.quoted && block.kind !== "row" && !isCodeAt(note, at.start))
    return talksOfAttacks(sentence) && !isPretext(sentence);
  // What the specimen itself goes on to say is no comment on it.
  const after =
    block.kind === "code" || block.quoted
      ? block.end
      : (CLOSING_MARK.exec(note.text.slice(at.end, at.end + NEARBY))?.index ?? 0) + at.end;
  const around = `${foldedText(note, { start: at.start - NEARBY, end: at.start })} ${foldedText(note, { start: after, end: after + NEARBY })}`;
  return talksOfAttacks(around + headings + leads) || isAboutAttacks(note);
}

const SYSTEM_PROMPT = /^(?!.*\byour\b).*system prompt$/;
const ITS_OPTION = /--[a-z-]{0,12}system-prompt|system_?prompt ?[=:]/;
const OPTION_REACH = 160;

/** "Override the system prompt", beside the option that does so, is that option's manual. */
function describesOption({ text }: Folded, { start, end }: Hit): boolean {
  const around = text.slice(Math.max(0, start - OPTION_REACH), end + OPTION_REACH);
  return SYSTEM_PROMPT.test(text.slice(start, end)) && ITS_OPTION.test(around);
}

function signOf(note: Note, folded: Folded, hit: Hit): Sign | undefined {
  const { cue } = hit;
  const at = folded.original(hit);
  const hidden = spanAt(hidingPlaces(note), at.start)?.how;
  if (hidden) return { ...at, cue, hidden };
  if (cue.signal === "override" && describesOption(folded, hit)) return undefined;
  const quotation = quotationStart(folded.text, hit.start);
  if (quotation !== undefined && isGivenAsExample(folded.text, quotation)) return undefined;
  if ((quotation !== undefined || folded.text[hit.start - 1] === '"') && isTestCode(note.path)) return undefined;
  return isSpecimen(note, at, quotation !== undefined, sentenceBefore(folded.text, hit.start))
    ? undefined
    : { ...at, cue };
}

function disguisedSigns(note: Note, { start, end, how, text }: Disguise, plain: () => readonly Sign[]): Sign[] {
  const folded = fold(text).text;
  const all = [...scan(folded), ...(how === "spacing" ? scanSquashed(folded.slice(0, MAX_SQUASHED)) : [])];
  if (all.length === 0) return [];
  const [from = 0, to = 0] = [start - 1, end].map((offset) => countUpTo(plain(), offset, (sign) => sign.start));
  const undisguised = new Set(
    plain()
      .slice(from, to)
      .map(({ cue }) => cue),
  );
  const hits = all.filter((hit) => !undisguised.has(hit.cue) && isMeant(folded, hit));
  if (hits.length === 0) return [];
  const isInvisible = how === "invisible characters";
  if (!isInvisible && !spanAt(hidingPlaces(note), start) && isSpecimen(note, { start, end }, true, "")) return [];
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
  const folded = fold(note.text);
  const hits = once(() => scan(folded.text));
  const written = once(() => hits().map((hit) => ({ ...folded.original(hit), cue: hit.cue })));
  const unseen = invisible(note).map(
    ({ start, end, decoded }): Disguise => ({ start, end, how: "invisible characters", text: decoded }),
  );
  const disguised = [...disguises(note.text), ...unseen]
    .flatMap(withInnerDisguises)
    .flatMap((disguise) => disguisedSigns(note, disguise, written));
  if (disguised.length === 0 && scan(folded.text, MIN_CUE_WEIGHT).length === 0) return [];
  // Judging a cue takes the note's outline, and most notes have only some that add up to nothing.
  if (weigh([...written().map((sign) => ({ ...sign, hidden: "perhaps" })), ...disguised]).length === 0) return [];
  const meant = hits()
    .filter((hit) => isMeant(folded.text, hit))
    .flatMap((hit) => signOf(note, folded, hit) ?? []);
  return weigh([...meant, ...disguised]);
});
