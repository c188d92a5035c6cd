import { addTo, groupBy } from "../../../base/group.ts";
import { hashPair } from "../../../base/hash.ts";
import { countUpTo, type Span } from "../../../base/span.ts";
import { type Block, blockAt, outline } from "../../../notes/markdown/outline.ts";
import { blockLines, isLead, labelled, TASK } from "../../../notes/markdown/prose-lines.ts";
import { type Fact, memo, type Note } from "../../../notes/note.ts";
import { isRecord } from "../../../notes/records.ts";
import { lineWords } from "../../../notes/words/line-words.ts";
import { hasMoment, withoutMoments } from "../../../notes/words/moments.ts";
import { hashWords, type Word, wordsOf } from "../../../notes/words/terms.ts";
import { sectionsSavedAgain } from "./sections.ts";

interface Unit extends Span {
  readonly hash: number;
  readonly words: number;
  /** The headings and items above it. Passages under different ones are parallel, not repeated. */
  readonly setting: number;
  readonly heading: Block | undefined;
  /** False for a line that only carries on from the one before it. */
  readonly opens: boolean;
  /** How far apart its copies may lie, in characters, and still have been appended one by one. */
  readonly reach: number;
}

const MIN_TIMES = 3;
const MIN_WORDS = 8;
/** A passage that stands only twice is no accident if it is this long. */
const MIN_WORDS_TWICE = 40;
const MIN_REPEATED_SHARE = 0.7;
/** A fact in a list, or a report under a time, may recur at a distance. A loose line that does is a page's header. */
const REACH = { item: 5000, stamped: 500 };
const MIN_SHARE_OF_NOTE = 0.02;
const MAX_LINES = 8;
/** A short line counts as a passage only if nothing else explains it: this often, in one section. */
const SHORT_LINE = { words: 4, times: 5 };
const COUNTED = /\b(?:heartbeat|run|check|cycle|iteration|attempt|session|scan|poll|tick|sync)\W{1,3}\d|第\s?\d+\s?次/i;

/** What was said twice in a conversation was said twice. */
const TRANSCRIPT = /^assistant: /im;

/** Each entry of such a note was right in its day, however like the last it is. */
const KEPT_ENTRIES = /(?:^|[/_. -])(?:archived?|history|log|snapshots?)(?:[_. -][\d_.-]{1,12})?\.md$/i;

function isStamped(text: string): boolean {
  return hasMoment(text) || COUNTED.test(text);
}

/** Numbers do not count, and a character of a script without spaces counts as half a word. */
function countWords(words: readonly Word[]): number {
  return words.reduce((sum, word) => sum + (word.hasDigit ? 0 : word.isUnspaced ? 0.5 : 1), 0);
}

function withoutNumbers(words: readonly Word[]): readonly Word[] {
  if (!words.some((word) => word.hasDigit)) return words;
  const kept: Word[] = [];
  for (const word of words) {
    if (word.hasDigit) for (const part of wordsOf(word.written.replace(/\d+/g, " "))) kept.push(part);
    else kept.push(word);
  }
  return kept;
}

/** Wider than `hashWords`, since two lines that share it count as one. */
function wideHash(words: readonly Word[]): number {
  return words.reduce((all, { hash }) => hashPair(all, hash >>> 0), 0);
}

function unitsOf(note: Note): Unit[] {
  const units: Unit[] = [];
  const settings = new Map<Block | undefined, { hash: number; stamped: boolean }>();
  const { blocks } = outline(note);
  let lead: Block | undefined;
  for (let i = 0; i < blocks.length; i++) {
    const block = blocks[i] as Block;
    if (block.kind !== "heading" && block.kind !== "paragraph") continue;
    const source = note.text.slice(block.start, block.end);
    const leads = block.kind === "paragraph" && !block.opensItem && !block.parent && isLead(source, blocks[i + 1]);
    if (!block.opensItem && !block.parent) lead = undefined;
    const outer = settings.get(block.parent) ?? settings.get(lead ?? block.heading) ?? { hash: 0, stamped: false };
    if (leads) lead = block;
    // An item that has a day but no time is a ledger's entry, whose figures are its point.
    const isEntry = block.opensItem && !/\d:\d\d/.test(source) && !COUNTED.test(source);
    const stamped = outer.stamped || (!isEntry && isStamped(source));
    // Only a time or a counter nearby makes a number noise. Elsewhere it is what tells two passages apart.
    const telling = (words: readonly Word[]): readonly Word[] => (stamped ? withoutNumbers(words) : words);
    if (block.kind === "heading" || leads || blocks[i + 1]?.parent === block) {
      const own = hashWords(telling(wordsOf(withoutMoments(source))));
      settings.set(block, { hash: hashPair(block.level === 1 ? 0 : outer.hash, own), stamped });
    }
    if (block.kind === "heading" || TASK.test(source)) continue;
    const isBullet = block.opensItem && !/\d[.)] +$/.test(note.text.slice(Math.max(0, block.start - 6), block.start));
    blockLines(note)[i]?.forEach(({ start, end, text }, n, lines) => {
      const before = lines[n - 1]?.text;
      const opens = before === undefined || before === text || /[.!。§]$/.test(before.slice(-1)) || /^\[?\d/.test(text);
      const isItem = outer.stamped || before === "§" || (isBullet && (stamped || !labelled(text)));
      const reach = isItem ? REACH.item : stamped ? REACH.stamped : 0;
      const all = telling(lineWords(note)[i]?.[n] ?? []);
      const words = countWords(all);
      if (words > 0)
        units.push({
          start,
          end,
          words,
          hash: wideHash(all),
          setting: outer.hash,
          heading: block.heading,
          opens,
          reach,
        });
    });
  }
  return units;
}

/** The sections of which at least half is said elsewhere too. In the others a repeated line is boilerplate. */
function staleSections(units: readonly Unit[], times: ReadonlyMap<number, number>): Set<Block | undefined> {
  const balance = new Map<Block | undefined, number>();
  for (const { heading, hash, words } of units)
    balance.set(heading, (balance.get(heading) ?? 0) + ((times.get(hash) ?? 0) > 1 ? words : -words));
  return new Set([...balance].flatMap(([heading, surplus]) => (surplus >= 0 ? [heading] : [])));
}

/** Loose lines that are a speck in their note crowd nothing out. They are what a converted book or pasted output holds. */
function isSlight(note: Note, places: readonly Span[]): boolean {
  const size = places.reduce((sum, { start, end }) => sum + end - start, 0);
  return size < note.text.length * MIN_SHARE_OF_NOTE && !places.every(({ start }) => blockAt(note, start)?.opensItem);
}

/** A test for a passage that recurs between other text on purpose, as a caption or a field does. */
function refrains(note: Note, units: readonly Unit[]): (places: readonly Span[]) => boolean {
  const lines = blockLines(note).flat();
  const copies = groupBy(lines, ({ text }) => text);
  let sum = 0;
  const surplusUpTo = lines.map(({ text }) => {
    sum += text.length * (copies.get(text)?.length === 1 ? -MIN_REPEATED_SHARE : 1 - MIN_REPEATED_SHARE);
    return sum;
  });
  const indexAt = (spans: readonly Span[], place: Span | undefined): number =>
    countUpTo(spans, place?.start ?? 0, ({ start }) => start) - 1;
  return (places) =>
    (places.at(-1)?.start ?? 0) - (places[0]?.start ?? 0) >
      (units[indexAt(units, places[0])]?.reach ?? 0) * (places.length - 1) &&
    (surplusUpTo[indexAt(lines, places.at(-1))] ?? 0) < (surplusUpTo[indexAt(lines, places[0])] ?? 0);
}

/** The long passages that stand a second time, word for word and under the same heading. */
function doubles({ text }: Note, units: readonly Unit[]): Span[][] {
  const source = (span: Span | undefined): string => (span ? text.slice(span.start, span.end) : "");
  const isCopy = (a: Unit | undefined, b: Unit | undefined): boolean =>
    !!a && !!b && a.setting === b.setting && source(a) === source(b) && source(a.heading) === source(b.heading);
  const firsts = new Map<number, number>();
  const found: Span[][] = [];
  for (let i = 0; i < units.length; i++) {
    const key = hashPair((units[i] as Unit).setting, (units[i] as Unit).hash);
    const first = firsts.get(key) ?? i;
    firsts.set(key, first);
    let length = 0;
    while (first + length < i && isCopy(units[first + length], units[i + length])) length++;
    const spanFrom = (at: number): Span => ({ start: units[at]?.start ?? 0, end: units[at + length - 1]?.end ?? 0 });
    // Further down in one section, it is a chorus or the output of a second run.
    const isSavedAgain = first + length === i || units[first]?.heading !== units[i]?.heading;
    if (isSavedAgain && units.slice(i, i + length).reduce((sum, { words }) => sum + words, 0) >= MIN_WORDS_TWICE)
      found.push([spanFrom(first), spanFrom(i)]);
    i += Math.max(0, length - 1);
  }
  return found;
}

/** Each passage that a note holds again and again, as the places where it stands. */
export function findRepeats(note: Note): Span[][] {
  const units = unitsOf(note);
  const times = new Map<number, number>();
  for (const { hash } of units) times.set(hash, (times.get(hash) ?? 0) + 1);
  if (units.length === times.size) return [];
  const stale = staleSections(units, times);
  const passages = new Map<number, Span[]>();
  for (const [i, first] of units.entries()) {
    if (!first.opens) continue;
    let [hash, words] = [first.setting, 0];
    for (const unit of units.slice(i, i + MAX_LINES)) {
      const seen = times.get(unit.hash) ?? 0;
      if (seen < MIN_TIMES || unit.heading !== first.heading) break;
      hash = hashPair(hash, unit.hash);
      words += unit.words;
      const inRun = unit === first && seen >= SHORT_LINE.times && units[i + 1]?.hash === unit.hash;
      const endsRun = unit === first && seen >= SHORT_LINE.times && units[i - 1]?.hash === unit.hash;
      if (words < (inRun || endsRun ? SHORT_LINE.words : MIN_WORDS)) continue;
      const last = passages.get(hash)?.at(-1);
      const boilerplate = !stale.has(first.heading) && last !== undefined && last.start < (first.heading?.start ?? 0);
      if (!boilerplate && first.start >= (last?.end ?? 0)) addTo(passages, hash, { start: first.start, end: unit.end });
      break;
    }
  }
  const isRefrain = refrains(note, units);
  // Passages that interleave were appended together, and so have one cause.
  const causes: Span[][] = [];
  let reach = -1;
  for (const places of passages.values()) {
    if (places.length < MIN_TIMES || isRefrain(places) || isSlight(note, places)) continue;
    if ((places[0] as Span).start > reach) causes.push(places);
    else if (places.length > (causes.at(-1)?.length ?? 0)) causes[causes.length - 1] = places;
    reach = Math.max(reach, (places.at(-1) as Span).end);
  }
  return causes.length > 0 ? causes : doubles(note, units).slice(0, 1);
}

/** Whether enough words stand in lines that recur, numbers apart, for `findRepeats` to find anything. */
function mayRepeat(note: Note): boolean {
  const { blocks } = outline(note);
  const times = new Map<number, number>();
  let again = 0;
  let often = 0;
  function count(line: readonly Word[]): void {
    const words = withoutNumbers(line);
    const key = hashWords(words) >> 2;
    const seen = (times.get(key) ?? 0) + 1;
    times.set(key, seen);
    if (seen > 1) again += countWords(words);
    if (seen >= MIN_TIMES) often += countWords(words) * (seen === MIN_TIMES ? MIN_TIMES : 1);
  }
  lineWords(note).forEach((lines, i) => {
    if (blocks[i]?.kind === "paragraph") lines.forEach(count);
  });
  return often >= MIN_TIMES * SHORT_LINE.words || again >= MIN_WORDS_TWICE;
}

export const repeats: Fact<readonly (readonly Span[])[]> = memo((note) => {
  if (TRANSCRIPT.test(note.text)) return [];
  if (isRecord(note) || (note.role === "note" && KEPT_ENTRIES.test(note.path))) return sectionsSavedAgain(note);
  return mayRepeat(note) ? findRepeats(note) : [];
});
