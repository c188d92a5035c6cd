import { stemOf } from "../../../base/paths.ts";
import { frontmatter } from "../../../notes/frontmatter/fields.ts";
import { flatText } from "../../../notes/frontmatter/yaml-value.ts";
import { labelled, titleOf } from "../../../notes/markdown/prose-lines.ts";
import { memo, type Note } from "../../../notes/note.ts";
import { withoutMoments } from "../../../notes/words/moments.ts";
import { hasDigit, wordSet, wordsOf } from "../../../notes/words/terms.ts";
import { NEGATIONS, NUMERALS } from "../../../notes/words/vocabulary.ts";
import { jaccard } from "./sketch.ts";
import { contentStems, wordedLines } from "./wording.ts";

const MIN_SHARED_WORDS = 0.7;
const MIN_SHARED_PAIRS = 0.65;
/** Up to this many words, a note is a fact or two: their order is free, and one name or number changes the fact. */
const SHORT = 40;
const BOOKKEEPING =
  /^(?:name|title|desc|summary|tag|alias|type|status|metadata|permalink|source|u?u?id$|origin|session)/i;
const CONTRASTING = wordSet(`staging production prod dev development frontend backend client server primary replica
  before after min max read write morning evening daily weekly monthly enabled disabled`);

const contentWords = (text: string): string[] => contentStems(text).map(({ stem }) => stem);

const profile = memo((note) => {
  const lines = wordedLines(note);
  const words = lines.flatMap(({ stems }) => stems.map(({ stem }) => stem));
  const block = frontmatter(note);
  const fields = new Map<string, string>();
  for (const [key, value] of block.kind === "read" ? block.entries : [])
    if (!BOOKKEEPING.test(key)) fields.set(key, contentWords(flatText(value) ?? "").join(" "));
  for (const { text } of lines) {
    const [label, value] = labelled(text) ?? (text.startsWith("|") ? text.split("|", 3).slice(1) : []);
    if (label && value && value.length < 60) fields.set(label, contentWords(value).join(" "));
  }
  const title = contentWords(`${titleOf(note)} ${stemOf(note.path)}`).filter((word) => !hasDigit(word));
  return { words, set: new Set(words), fields, title };
});

function pairsOf(words: readonly string[]): Set<string> {
  return new Set(words.slice(1).map((word, i) => `${words[i]} ${word}`));
}

/** Whether `note` has a name, number or contrast that `other` lacks. */
function hasOwnParticular(note: Note, other: Note): boolean {
  const { words, set } = profile(note);
  const isOwn = (word: string): boolean => set.has(word) && !profile(other).set.has(word);
  const names = wordedLines(note).flatMap(({ text }) =>
    wordsOf(text).filter(({ written }) => /^\p{Lu}/u.test(written)),
  );
  return (
    isOwn(words[0] ?? "") ||
    profile(other).title.some(isOwn) ||
    names.some((name) => isOwn(name.stem)) ||
    words.some((word) => isOwn(word) && (hasDigit(word) || NUMERALS.has(word) || CONTRASTING.has(word)))
  );
}

function shortNotesDiffer(a: Note, b: Note): boolean {
  const denies = (note: Note): boolean =>
    profile(note).words.some((word) => NEGATIONS.has(word) || /[不没]/.test(word));
  const figures = (note: Note): string => {
    const text = wordedLines(note).flatMap((line) => (labelled(line.text) ? withoutMoments(line.text) : line.text));
    return (text.join(" ").match(/\d+/g) ?? []).sort().join();
  };
  if (denies(a) !== denies(b) || (figures(a) && figures(b) && figures(a) !== figures(b))) return true;
  return hasOwnParticular(a, b) && hasOwnParticular(b, a);
}

/** Whether two notes are one form, filled in for two subjects. */
function areFilledForms(a: Note, b: Note): boolean {
  const [first, second] = [profile(a), profile(b)];
  const differing = [...first.fields].filter(([label, value]) => (second.fields.get(label) ?? value) !== value);
  if (differing.length >= Math.max(2, first.fields.size / 4)) return true;
  const hasOwnSubject = (own: typeof first, other: typeof first): boolean =>
    own.title.some((word) => own.set.has(word) && !other.set.has(word) && !other.title.includes(word));
  return hasOwnSubject(first, second) && hasOwnSubject(second, first);
}

/** The exact test behind a sketch: whether two notes say nearly the same of one subject. */
export function sayTheSame(a: Note, b: Note): boolean {
  const [first, second] = [profile(a), profile(b)];
  const [fewer, more] = [first.words.length, second.words.length].sort((x, y) => x - y) as [number, number];
  if (fewer < more * 0.6 || jaccard(first.set, second.set) < MIN_SHARED_WORDS || areFilledForms(a, b)) return false;
  if (fewer <= SHORT) return !shortNotesDiffer(a, b);
  return jaccard(pairsOf(first.words), pairsOf(second.words)) >= MIN_SHARED_PAIRS;
}
