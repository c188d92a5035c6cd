// Long random strings, which may be keys that no rule knows.
import { asciiTable, codeAt, matchesOf, nextLongRun } from "../../base/scan.ts";
import { mergeSpans, type Span, spanOfMatch } from "../../base/span.ts";

const MIN_LENGTH = 20;
/** Base62, both kinds of base64, and their escapes in a URL or in Markdown. */
const RUN = /[\w+/=%\\-]+/y;
const IN_RUN = asciiTable(new RegExp(RUN.source));
const WORDY_SLUG = /^[a-z_-]+(?:\d{1,2}[a-z_-]+){0,2}$/;
const PART = /%[\dA-F]{2}|([A-Za-z\d]+)/g;
const HEX = /[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}|(?<![\da-f])(?:(?=\d*[a-f])[\da-f]{20,}|\d{24,})/gi;

/** For each letter from a to z, those that often follow it in a word. */
const FOLLOWERS = (
  "bcdfghijklmnprstuvwxyz aeilorstuy acehiklorstuy adegilorsuvy abcdefghijklmnopqrstuvwxyz aefilortuy aeghilmnorsu " +
  "aeilmnorstuy abcdefgklmnoprstvxz aeosu aeiost acdefiklopstuvy abeilmopsu acdefghijklmnoprstuvy " +
  "abcdefgijklmnoprstuvwxy aehiloprstu u abcdefgiklmnoprstuvwy acdefhiklmopstuwy acefhilmnoprstuwy abcdefgilmnoprst " +
  "aeio aehinors ceipt ceimnopst aehiu"
).split(" ");

/** Roughly the log odds that two neighbours are random, and not from words. */
const ODDS = { rarePair: 2.5, commonPair: -0.8, newWord: 0.8, letterAndDigit: 1.5, digits: -0.2, separator: -2 };
const MIN_ODDS = 8;

const isDigit = (code: number): boolean => code <= 57;
const isLower = (code: number): boolean => code >= 97;
const bitOf = (letter: number): number => 1 << (letter & 31);
const FOLLOWER_BITS = FOLLOWERS.map((letters) =>
  [...letters].reduce((bits, one) => bits | bitOf(one.charCodeAt(0)), 0),
);

function oddsAt(part: string, i: number): number {
  const first = codeAt(part, i - 1);
  const second = codeAt(part, i);
  if (isDigit(first) || isDigit(second)) return isDigit(first) === isDigit(second) ? ODDS.digits : ODDS.letterAndDigit;
  // In camel case, any letter may open the next word.
  if (!isLower(second) && (isLower(first) || isLower(codeAt(part, i + 1))))
    return isLower(codeAt(part, i + 1)) && isLower(codeAt(part, i + 2)) ? ODDS.newWord / 2 : 2 * ODDS.newWord;
  return (FOLLOWER_BITS[(first & 31) - 1] as number) & bitOf(second) ? ODDS.commonPair : ODDS.rarePair;
}

/** The odds of the most random stretch, so that a word glued to a token does not hide it. */
function peakOdds(parts: readonly string[]): number {
  let [peak, sum] = [0, 0];
  for (const part of parts) {
    for (let i = 0; i < part.length; i++) {
      sum = Math.max(0, sum + (i === 0 ? ODDS.separator : oddsAt(part, i)));
      peak = Math.max(peak, sum);
    }
  }
  return peak;
}

/** Whether a machine drew these characters. */
export function isRandom(value: string): boolean {
  return /^(?=.*[a-f])(?=.*\d)[\da-f-]{20,}$/i.test(value) || peakOdds(value.match(/[A-Za-z\d]+/g) ?? []) >= MIN_ODDS;
}

const isWord = (part: string): boolean =>
  /^(?:[A-Z]?[a-z]+|[A-Z]+)$/.test(part) && peakOdds([part]) <= (part.length < 8 ? 0 : 2 * ODDS.rarePair);

/** The random stretches of a run, between the words of its path or prefix. */
function randomStretches(run: string): Span[] {
  const stretches: RegExpExecArray[][] = [[]];
  for (const part of matchesOf(run, PART)) {
    if (!part[1]) continue;
    if (part[1].length > 3 && isWord(part[1])) stretches.push([]);
    else stretches.at(-1)?.push(part);
  }
  return stretches.flatMap((parts) => {
    const [first, last] = [parts.find(([part]) => !isWord(part)), parts.findLast(([part]) => !isWord(part))];
    if (!first || !last) return [];
    const span = { start: first.index, end: last.index + last[0].length };
    return span.end - span.start >= MIN_LENGTH && peakOdds(parts.map(([part]) => part)) >= MIN_ODDS ? [span] : [];
  });
}

function tokensOf(run: string): Span[] {
  // Most runs are paths, of which not even the most random stretch is random enough.
  const mayBeRandom = run.includes("%") || peakOdds(run.match(/[A-Za-z\d]+/g) ?? []) >= MIN_ODDS;
  return [...(mayBeRandom ? randomStretches(run) : []), ...matchesOf(run, HEX).map((match) => spanOfMatch(match))];
}

/** In order and disjoint. A commit hash or a UUID counts, since a key can have just that form. */
export function findTokens(text: string): Span[] {
  const found: Span[] = [];
  for (let at = nextLongRun(text, 0, IN_RUN, MIN_LENGTH); at >= 0; ) {
    RUN.lastIndex = at;
    const run = RUN.exec(text)?.[0] as string;
    // A heading's slug, in a link within the note, runs its words together.
    const isAnchor = text.startsWith("](#", at - 3) && WORDY_SLUG.test(run);
    for (const { start, end } of isAnchor ? [] : tokensOf(run)) found.push({ start: at + start, end: at + end });
    at = nextLongRun(text, at + run.length, IN_RUN, MIN_LENGTH);
  }
  return found.length > 1 ? mergeSpans(found) : found;
}
