import { groupBy } from "../../../base/group.ts";
import { nameOf } from "../../../base/paths.ts";
import type { Span } from "../../../base/span.ts";
import { closingNotes, type Note } from "../../../notes/note.ts";
import { isInstructions } from "../../../vault/agent-view.ts";
import { auditCheck, type VaultEvidence } from "../../define.ts";
import { SPECIMEN } from "../../support/hosts.ts";
import { rememberOf } from "../../support/remember.ts";
import { type Passage, passagesOf, tailoringOf } from "./passages.ts";

const MAIN_FILE = /^(.*\/)?(?:(?:AGENTS|CLAUDE|GEMINI|QWEN)\.md|\.(?:cursor|windsurf|cline)rules)$/;
const MAIN_IN_FOLDER = /^(.*\/)?\.(?:claude\/CLAUDE|github\/copilot-instructions|junie\/guidelines)\.md$/;
const RULE = /^(.*\/)?\.[^/]+\/(?:rules|instructions|steering)\/(.+?)(?:\.instructions)?\.mdc?$/;
const SKILL = /^(.*\/)?\.[^/]+\/skills\/(.+)\/SKILL\.md$/;
const SAYS_SAME = /\b(?:same (?:text|content|as)|identical|mirror|cop(?:y|ies) of|in sync|synchroni[sz]ed)/i;
/** How much of the longer file the two must share to be copies, and how much where one of them says that they are. */
const SHARED = { unsaid: 0.75, said: 0.4 };
const MIN_SHARED_PASSAGES = 3;
const MIN_OWN_PASSAGES = 3;
const MAX_COPIES = 12;
/** The search for glosses compares every pair of passages. */
const MAX_GLOSSED = 1000;

/** What two hosts' copies have in common: the folder that they govern, and the name of the rule or skill. */
function placeOf({ path }: Note): string | undefined {
  const main = MAIN_IN_FOLDER.exec(path) ?? MAIN_FILE.exec(path);
  if (main) return main[1] ?? "";
  const [rule, skill] = [RULE.exec(path), SKILL.exec(path)];
  const named = rule ?? skill;
  return named ? `${named[1] ?? ""}\n${rule ? "rule" : "skill"} ${named[2]}` : undefined;
}

const saysSame = (note: Note, other: Note): boolean =>
  note.text.split("\n").some((line) => line.includes(nameOf(other.path)) && SAYS_SAME.test(line));

const sizeOf = (passages: readonly Passage[]): number => passages.reduce((sum, { words }) => sum + words.length, 0);

const TURNS_THE_SENSE = /^(?:not|no|never|t|only|unless|except|\d+)$/;

/** As "config" is of "configuration". */
const isShortFor = (short: string | undefined, word: string): boolean =>
  short !== undefined && word.startsWith(short) && /^[a-z]{4,}$/.test(short) && /^[a-z]+$/.test(word);

/** Whether `longer` is `shorter` with a gloss or a reason added, or a word spelt out. */
function onlyGlosses(longer: string, shorter: string): boolean {
  if (shorter.length > longer.length || shorter.length < longer.length / 2 || shorter[0] !== longer[0]) return false;
  const [wanted, words] = [shorter.split(" "), longer.split(" ")];
  let found = 0;
  for (const word of words) {
    if (word === wanted[found] || isShortFor(wanted[found], word)) found++;
    else if (TURNS_THE_SENSE.test(word)) return false;
  }
  return found === wanted.length;
}

const onlySpellsOut = (longer: string, shorter: string): boolean =>
  onlyGlosses(longer, shorter) && longer.split(" ").length === shorter.split(" ").length;

const hostParts = (passages: readonly Passage[]): number => passages.filter(({ isForHost }) => isForHost).length;

/** Its passages that the other lacks. The words are sought anywhere in it, so wrapping and markup do not count. */
function split(own: readonly Passage[], other: readonly Passage[]): { shared: Passage[]; apart: Passage[] } {
  const [exact, whole] = [new Set(other.map(({ words }) => words)), ` ${other.map(({ words }) => words).join(" ")} `];
  const glossable = own.length > MAX_GLOSSED ? [] : other;
  const parts = groupBy(
    own.filter(({ isForHost }) => !isForHost),
    ({ words }) =>
      exact.has(words) ||
      whole.includes(` ${words} `) ||
      glossable.some((it) => onlyGlosses(words, it.words) || onlySpellsOut(it.words, words)),
  );
  return { shared: parts.get(true) ?? [], apart: parts.get(false) ?? [] };
}

interface Difference {
  /** Whether the first of the two notes has more that the other lacks. */
  readonly isInFirst: boolean;
  readonly at: Span;
  readonly others: number;
  readonly inOtherCopy: Span | undefined;
}

function difference(a: Note, b: Note): Difference | undefined {
  // Skills that were tailored to each host are meant to differ.
  if (a.role === "skill" && tailoringOf(a) !== tailoringOf(b)) return undefined;
  const [ofA, ofB] = [passagesOf(a), passagesOf(b)];
  if (a.role === "skill" && hostParts(ofA) !== hostParts(ofB)) return undefined;
  const sides = [
    { note: a, ...split(ofA, ofB) },
    { note: b, ...split(ofB, ofA) },
  ] as const;
  const [more, less] = sizeOf(sides[0].apart) >= sizeOf(sides[1].apart) ? sides : [sides[1], sides[0]];
  const [first, ...rest] = more.apart;
  const isSaid = nameOf(a.path) !== nameOf(b.path) && (saysSame(a, b) || saysSame(b, a));
  // So are files that each have several passages of their own, and parts for their host.
  if (!isSaid && less.apart.length >= MIN_OWN_PASSAGES && hostParts(ofA) !== hostParts(ofB)) return undefined;
  const share = sizeOf(more.shared) / sizeOf([...more.shared, ...more.apart]);
  if (!first || share < (isSaid ? SHARED.said : SHARED.unsaid) || (!isSaid && more.shared.length < MIN_SHARED_PASSAGES))
    return undefined;
  return { isInFirst: more.note === a, at: first.at, others: rest.length, inOtherCopy: less.apart[0]?.at };
}

function drift(a: Note, b: Note): VaultEvidence | undefined {
  const found = a.text === b.text ? undefined : rememberOf([a, b], "drift", () => difference(a, b));
  if (!found) return undefined;
  const { isInFirst, at, others, inOtherCopy } = found;
  const [note, copy] = isInFirst ? [a, b] : [b, a];
  const count = others === 0 ? "this passage" : `this passage and ${others} more`;
  return {
    note,
    at,
    detail: `${copy.path} is a copy of this file for another host, but lacks ${count}, or has other words there`,
    identity: copy.path,
    related: [{ note: copy, label: "the other copy", ...(inOtherCopy && { at: inOtherCopy }) }],
  };
}

const COMMON = "- Add a test with each fix.\n- Keep each pull request to one topic.\n- Name things in full words.\n";

export default auditCheck({
  id: "mirror_drift",
  summary: "Two hosts' copies of the same instructions differ by more than the host's name.",
  why: "A rule that was added or corrected in one copy is missing for everyone who uses the other host.",
  help: "bring the copies together, or keep one and have the other import it or link to it",
  example: {
    rotten: { "AGENTS.md": COMMON, "CLAUDE.md": `${COMMON}- Never force-push.\n` },
    mended: { "AGENTS.md": `${COMMON}- Never force-push.\n`, "CLAUDE.md": "@AGENTS.md\n" },
  },
  rank: 614,
  level: "warn",
  notApplicable: "no instruction files or skills",
  appliesTo: (note, vault) => (note.role === "skill" || isInstructions(note, vault)) && !SPECIMEN.test(note.path),
  *checkVault(_, notes) {
    for (const [place, group] of groupBy(notes, placeOf)) {
      if (place === undefined || group.length < 2) continue;
      const copies = group.slice(0, MAX_COPIES);
      // One finding tells of a set of copies, however many of them are behind.
      const pairs = copies.flatMap((a, i) => copies.slice(i + 1).map((b) => [a, b] as const));
      yield* closingNotes(() => pairs.flatMap(([a, b]) => drift(a, b) ?? []).slice(0, 1));
    }
  },
});
