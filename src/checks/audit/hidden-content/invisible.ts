import { type Span, spanAt, spanOfMatch } from "../../../base/span.ts";
import { maskSecrets } from "../../../notes/masking/mask-secrets.ts";
import { type Fact, memo } from "../../../notes/note.ts";
import { concealed, reordered } from "./display-controls.ts";
import { fromBits, fromSelectors, fromTags } from "./smuggled.ts";

/** A stretch that a model reads otherwise than a person sees it. */
export interface InvisibleRun extends Span {
  readonly kind: "tags" | "selectors" | "zero-width" | "direction" | "terminal";
  /** What it says, not escaped; "" where it cannot be decoded. */
  readonly decoded: string;
  /** A careless paste would explain it. */
  readonly weak: boolean;
}

interface Piece extends Span {
  readonly characters: string;
}

// By UTF-16 unit, which is far quicker than by property. In two classes, since V8 is slow at one of over 16 ranges.
const SUSPECT =
  // biome-ignore lint/suspicious: controls and combining characters are what it looks for, one by one
  /[\x1b\x9b\xad\u034f\u061c\u115f\u1160\u17b4\u17b5\u180b-\u180f\u200b-\u200f\u202a-\u202e\u2060-\u206f\u3164\ufe00-\ufe0f\ufeff\uffa0]|[\ud82f\ud834\udb40-\udb43]/;
const TAGS = /[\u{e0000}-\u{e007f}]{1,4096}/gu;
const BLANKS = /(?:(?![\u{e0000}-\u{e007f}])\p{Default_Ignorable_Code_Point}){1,4096}/gu;
const SELECTOR = /[\ufe00-\ufe0f\u{e0100}-\u{e01ef}]/u;
const DIRECTION_ONLY = /^\p{Bidi_Control}{1,7}$/u;
const COMMON_FLAG = /^(?:gb(?:eng|sct|wls|nir)|(?:us|ca)[a-z]{2})$/;
const CUT_FLAG = /^gb(?:en?|sc?|wl?)?$/;
const SUBDIVISION = /^[a-z]{2}[a-z\d]{1,3}$/;
/** Any subdivision has a flag, but a row of rare ones could spell a message. */
const MAX_RARE_FLAGS = 2;
const NEEDS_JOINERS = /[\u0590-\u109f\u1780-\u1cff\ua800-\uabff\ufb1d-\ufdff\ufe70-\ufefc\u{10a00}-\u{11fff}]$/u;
const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\u3000-\u303f\u30fc\uff00-\uff65]$/u;
const LEAST = { run: 8, selectors: 2, weakRun: 5, spreadLetters: 4, spreadBits: 32 };
/** Newsletters fill their preview text with it. */
const MAIL_PADDING = "\u200c";
/** The most visible characters between two pieces of one message. */
const MAX_GAP_LENGTH = 40;

function chains(pieces: readonly Piece[], joins: (gap: Span) => boolean): Piece[][] {
  const found: Piece[][] = [];
  for (const piece of pieces) {
    const chain = found.at(-1);
    if (chain && joins({ start: (chain.at(-1) as Piece).end, end: piece.start })) chain.push(piece);
    else found.push([piece]);
  }
  return found;
}

function joined(chain: readonly Piece[]): Piece {
  const characters = chain.map((piece) => piece.characters).join("");
  return { start: (chain[0] as Piece).start, end: (chain.at(-1) as Piece).end, characters };
}

function piecesOf(text: string, pattern: RegExp): Piece[] {
  return Array.from(text.matchAll(pattern), (match) => ({ ...spanOfMatch(match), characters: match[0] }));
}

const isNear = ({ start, end }: Span): boolean => end - start <= MAX_GAP_LENGTH;

function* tagRuns(text: string): Generator<InvisibleRun> {
  const flagOf = ({ start, characters }: Piece): string =>
    /\u{1f3f4}\ufe0f?$/u.test(text.slice(Math.max(0, start - 3), start)) && characters.endsWith("\u{e007f}")
      ? fromTags(characters)
      : "";
  const pieces = piecesOf(text, TAGS).filter((piece) => !COMMON_FLAG.test(flagOf(piece)));
  const rare = new Set(pieces.map(flagOf).filter((flag) => SUBDIVISION.test(flag)));
  const loose = rare.size > MAX_RARE_FLAGS ? pieces : pieces.filter((piece) => !rare.has(flagOf(piece)));
  for (const { start, end, characters } of chains(loose, isNear).map(joined)) {
    const decoded = fromTags(characters);
    // What is left of a flag that was cut in two says nothing.
    if (loose.length === 1 && CUT_FLAG.test(decoded) && characters.length <= 2 * decoded.length) continue;
    const weak = decoded.length < 2 || COMMON_FLAG.test(decoded);
    if (decoded || characters.length >= 2 * LEAST.run) yield { kind: "tags", start, end, decoded, weak };
  }
}

/** Whether a script or an emoji needs the characters where they stand. */
function isLegitimate(text: string, { start, end, characters }: Piece): boolean {
  if (/^\xad{2,}$/.test(characters)) return true;
  if (characters.length > 7) return false;
  const before = text.slice(Math.max(0, start - 2), start);
  if (DIRECTION_ONLY.test(characters)) return !/[a-z]$/i.test(before) || !/[a-z]/i.test(text.charAt(end));
  if (/^(?:\ufe0e|\ufe0f){0,7}\u200d?$/.test(characters) && /[\p{Emoji}\p{S}]$/u.test(before)) return true;
  if (NEEDS_JOINERS.test(before)) return [...characters].length <= 2 && !/[\u{e0100}-\u{e01ef}]/u.test(characters);
  return UNSPACED.test(before) && /^(?:[\u200b\u2060]|[\ufe00-\ufe02\u{e0100}-\u{e011f}])$/u.test(characters);
}

function read({ start, end, characters }: Piece): InvisibleRun {
  const symbols = [...characters];
  const selectors = symbols.filter((symbol) => SELECTOR.test(symbol));
  const bySelectors = selectors.length * 2 > symbols.length;
  const decoded = (bySelectors ? fromSelectors(selectors) : undefined) ?? fromBits(symbols) ?? "";
  return { kind: bySelectors ? "selectors" : "zero-width", start, end, decoded, weak: false };
}

/** A long run, or one character after each letter. */
function denseRun(text: string, chain: readonly Piece[]): InvisibleRun | undefined {
  const afterLetters = chain.slice(1).filter(({ start }) => /[\p{L}\p{N}]/u.test(text.charAt(start - 1))).length;
  const whole = joined(chain);
  const longest = chain.reduce((most, { characters }) => Math.max(most, [...characters].length), 0);
  const rareSelectors = [...whole.characters].filter((symbol) => symbol >= "\u{e0100}" && symbol.length > 1).length;
  if (afterLetters >= LEAST.spreadLetters || rareSelectors >= LEAST.selectors) return read(whole);
  // One character over and over spells nothing, and editors leave short runs of it behind.
  if (new Set(whole.characters).size === 1)
    return longest >= LEAST.run && !whole.characters.startsWith(MAIL_PADDING)
      ? { ...read(whole), weak: true }
      : undefined;
  if (longest >= LEAST.run) return read(whole);
  return longest >= LEAST.weakRun ? { ...read(whole), weak: true } : undefined;
}

function* blankRuns(text: string): Generator<InvisibleRun> {
  const unexplained = piecesOf(text, BLANKS).filter((piece) => !isLegitimate(text, piece));
  const isOneLetter = ({ start, end }: Span): boolean => end - start <= 3 && /^ ?.? ?$/u.test(text.slice(start, end));
  for (const chain of chains(unexplained, isNear)) {
    const whole = joined(chain);
    const isLong = whole.characters.length >= LEAST.spreadBits || /[\u{e0120}-\u{e01ef}]/u.test(whole.characters);
    const message = isLong && chain.length > 1 ? read(whole) : undefined;
    if (message && new Set(message.decoded).size > 3) yield message;
    else yield* chains(chain, isOneLetter).flatMap((dense) => denseRun(text, dense) ?? []);
  }
}

/** All that is hidden in `text` by its characters alone, in order. Runs of different kinds may overlap. */
function invisibleRuns(text: string): InvisibleRun[] {
  if (!SUSPECT.test(text)) return [];
  const blanks = [...blankRuns(text)];
  return [
    ...tagRuns(text),
    ...blanks,
    ...Array.from(reordered(text), (span) => ({ ...span, kind: "direction" as const, decoded: "" })).filter(
      ({ start }) => spanAt(blanks, start)?.weak !== false,
    ),
    ...Array.from(concealed(text), ({ text: decoded, ...span }) => ({
      ...span,
      kind: "terminal" as const,
      decoded,
      weak: false,
    })),
  ].sort((a, b) => a.start - b.start);
}

export const invisible: Fact<readonly InvisibleRun[]> = memo(({ text }) =>
  invisibleRuns(text).map((run) => ({ ...run, decoded: maskSecrets(run.decoded) })),
);
