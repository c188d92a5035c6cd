// Tells two pages of one template, each about its own subject, from two notes about one.

import { folderOf, nameOf, stemOf } from "../../../base/paths.ts";
import { field } from "../../../notes/frontmatter/fields.ts";
import { titleBlock, titleOf } from "../../../notes/markdown/prose-lines.ts";
import { memo, type Note } from "../../../notes/note.ts";
import { FILLER, hasDigit, terms } from "../../../notes/words/terms.ts";
import { isRetitled } from "./likeness.ts";
import { body, contentWords, wording } from "./wording.ts";

/** Past this many words, a note that differs only in its number was renumbered, and is no page of a series. */
const MAX_NUMBERED_WORDS = 150;
const MAX_STUB_WORDS = 200;
/** The share of a note's own words that its name must make up, where the other note does not name itself. */
const MIN_NAME_SHARE = 0.1;
const LANGUAGE_SUFFIX = /[._-](?:[a-z]{2}[-_][a-z]{2,4}|ar|cn|de|en|es|fr|it|ja|jp|ko|nl|pl|pt|ru|tr|tw|uk|vi|zh)$/i;

/** The words of the title that a reader sees; "" for a file whose name is a mere slug. */
const heading = memo((note): string => {
  const stem = stemOf(note.path);
  const isTitled = (titleBlock(note) ?? field(note, "title")) !== undefined;
  return terms(isTitled ? titleOf(note) : /^\p{Lu}| /u.test(stem) ? stem : "").join(" ");
});

const wordCounts = memo((note) => {
  const counts = new Map<string, number>();
  for (const { text } of body(note).lines)
    for (const word of terms(text)) counts.set(word, (counts.get(word) ?? 0) + 1);
  return counts;
});

const nameWords = (note: Note): Set<string> =>
  new Set(terms(`${folderOf(note.path)} ${stemOf(note.path)} ${heading(note)}`));

/** Of the words that `note` has and `other` lacks, the share that come from its own path or title. */
function nameShare(note: Note, other: Note): number {
  const [own, others] = [nameWords(note), nameWords(other)];
  const numbersCount = wording(note)[3] <= MAX_NUMBERED_WORDS;
  let [named, all] = [0, 0];
  for (const [word, times] of wordCounts(note)) {
    const surplus = Math.max(0, times - (wordCounts(other).get(word) ?? 0));
    all += surplus;
    if (own.has(word) && !others.has(word) && !FILLER.has(word) && (numbersCount || !hasDigit(word))) named += surplus;
  }
  return named / (all || 1);
}

/** "Liability on assignment" and "Liability on assignment or pledge" are one subject. "Plot" and "Plot 2" are two. */
function extendsTitle(short: string, long: string): boolean {
  return short !== "" && long.startsWith(`${short} `) && !hasDigit(long.slice(short.length));
}

/** Whether two files are counterparts: one name in parallel folders, or one name in two languages. */
export function areCounterparts(a: string, b: string): boolean {
  if (nameOf(a) === nameOf(b)) return a.split("/").length === b.split("/").length;
  return stemOf(a).replace(LANGUAGE_SUFFIX, "") === stemOf(b).replace(LANGUAGE_SUFFIX, "");
}

export function haveTwoTitles(a: Note, b: Note): boolean {
  const [first, second] = [heading(a), heading(b)];
  return (
    first !== "" && second !== "" && first !== second && !extendsTitle(first, second) && !extendsTitle(second, first)
  );
}

const addresses = memo((note) => new Set(note.text.match(/https?:\/\/[^\s<>()[\]"'?#]+/g)));

const citesMore = (note: Note, other: Note): boolean => [...addresses(note)].some((url) => !addresses(other).has(url));

const titleWords = (note: Note): string[] =>
  heading(note)
    .split(" ")
    .filter((word) => !FILLER.has(word));

/** Whether `note` names `other` more often than `other` names itself. */
const refersTo = (note: Note, other: Note): boolean =>
  titleWords(other).every((word) => (wordCounts(note).get(word) ?? 0) > (wordCounts(other).get(word) ?? 0));

const figures = memo((note) => new Set(body(note).lines.flatMap(({ text }) => contentWords(text).filter(hasDigit))));

const hasOwnFigure = (note: Note, other: Note): boolean => [...figures(note)].some((one) => !figures(other).has(one));

/** Stubs whose titles have no word in common, and which each name the other, or each give a figure of their own. */
function areSiblingStubs(a: Note, b: Note): boolean {
  if (Math.max(wording(a)[3], wording(b)[3]) > MAX_STUB_WORDS) return false;
  const [first, second] = [titleWords(a), titleWords(b)];
  if (first.length === 0 || second.length === 0 || first.some((word) => second.includes(word))) return false;
  return (refersTo(a, b) && refersTo(b, a)) || (hasOwnFigure(a, b) && hasOwnFigure(b, a));
}

/** Whether what tells two like notes apart is what each is named for. */
export function differInSubject(a: Note, b: Note): boolean {
  // Entries of a catalogue: each has its own title and its own address.
  if (heading(a) !== heading(b) && citesMore(a, b) && citesMore(b, a)) return true;
  const shares = [nameShare(a, b), nameShare(b, a)];
  if (haveTwoTitles(a, b)) return shares.some((share) => share > 0) || !isRetitled(a, b) || areSiblingStubs(a, b);
  if (shares.every((share) => share > 0)) return true;
  const isExtended = extendsTitle(heading(a), heading(b)) || extendsTitle(heading(b), heading(a));
  return !isExtended && shares.some((share) => share >= MIN_NAME_SHARE);
}
