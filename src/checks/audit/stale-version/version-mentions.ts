import { anyOf, anyWord, matcher } from "../../../base/patterns.ts";
import type { Note, SummaryField } from "../../../notes/note.ts";
import { packedList } from "../../../notes/packed.ts";
import { NOT_HERE_NOW, passages, wordsAround } from "../../support/passages.ts";

/** A name followed by a number. Whether the name is a dependency is for the manifests to say. */
export interface VersionMention {
  readonly start: number;
  readonly end: number;
  readonly name: string;
  /** The word before, for names such as "Tailwind CSS". */
  readonly lead: string;
  readonly version: readonly number[];
  /** As in "3.9+" or ">= 18". */
  readonly orLater: boolean;
  /** Written with a "v", a dot, an operator or the word "version", so it is no count. */
  readonly marked: boolean;
}

const NAME = /(?<![\w@./-])(@?[A-Za-z][\w./-]{0,60}?)/.source;
const MARKUP = "[*`]{0,3}";
const SEPARATOR = anyOf`:${MARKUP} {1,3}, [ ]{0,20}\| {0,3}, [ ]\(, [ ], (?=[@=>~^≥])`;
const OPERATOR = /(?:@?(?:>=|≥|==|~=|[\^~]) ?|@)?v?/.source;
const NUMBER = /(\d{1,3}(?:\.\d{1,3}){0,2})(?:\.[x*])?(?![\w%/]|[.,:-]\d|-[a-z]|–)/.source;
/** Its groups are the name, all that joins it to the number, and the number. */
const STATED = new RegExp(
  `${NAME}((?:${MARKUP} [Vv]ersion(?: is)?)?${MARKUP}${SEPARATOR}${MARKUP}${OPERATOR})${NUMBER}`,
  "g",
);
/** How every match of `STATED` ends, which is far quicker to look for. */
const MAY_STATE = /[ |(*`@=~^≥v]\d{1,3}(?![\w%/]|[,:-]\d)/;
const OR_LATER = /^[*`]{0,3}(?:\+| (?:or|and) (?:later|newer|higher|above|up|greater))/;
const CHANGE = anyWord`upgrad\w+, downgrad\w+, migrat\w+, bump\w*, mov(?:e|ed|ing), switch\w*, introduced, added, released,
  fixed, broke, breaks, bug`;
const OTHER_TIME = anyWord`since, until, before, after, prior, older, earlier, old, legacy, was, were, had, will, once, when`;
const UNSETTLED = anyWord`if, unless, not, never, avoid, cannot, consider\w*, evaluat\w+, wait\w*, blocked`;
const ONE_OF_SEVERAL = anyWord`unlike, instead, than, vs, e\.g, example, supports?, supported, compatib\w+, tested, matrix,
  latest, available, ships`;
const NOT_CURRENT = matcher(CHANGE, OTHER_TIME, UNSETTLED, ONE_OF_SEVERAL, /n't\b|→|->/);
/** What was left behind, or what some tool needs. */
const OF_ANOTHER = /\bfrom\s$|\b(?:an?|the) (?:\S{1,20} ){0,4}(?:framework|library|toolkit) (?:for|that|which)\b/i;
const UNIT = anyOf`times, files, tests, errors, warnings, ms, s, seconds, minutes, workers, of, out, passed, failed, issues,
  lines, rules, [KMG]B`;
/** What follows a count, or the first of a list or a range. */
const COUNTED = matcher(String.raw`^\s{0,2}${UNIT}\b`, /^ ?(?:,|or|and|to|through|\/|-) ?v?\d/);

function findMentions(note: Note): VersionMention[] {
  const found: VersionMention[] = [];
  for (const passage of passages(note)) {
    const { text } = passage;
    if (passage.shell || !MAY_STATE.test(text) || text.startsWith("[ ]")) continue;
    for (const { 0: whole, 1: name = "", 2: joint = "", 3: digits = "", index } of text.matchAll(STATED)) {
      const end = index + whole.length;
      const { before, after } = wordsAround(passage, index, end);
      const sentence = `${before}§${after}`;
      if (NOT_CURRENT.test(sentence) || NOT_HERE_NOW.test(sentence) || OF_ANOTHER.test(before) || COUNTED.test(after))
        continue;
      found.push({
        start: passage.start + index,
        end: passage.start + end,
        name,
        lead: /(\w{1,20}) $/.exec(before.slice(-22))?.[1] ?? "",
        version: digits.split(".").map(Number),
        orLater:
          /[>≥]/.test(joint) || OR_LATER.test(text.slice(end, end + 20)) || /\b(?:at least|minimum)\b/i.test(sentence),
        marked: /[v@=^~≥]/i.test(joint) || whole.includes(".", name.length),
      });
    }
  }
  return found;
}

export const versionMentions: SummaryField<readonly VersionMention[]> = packedList(
  "version-mentions",
  findMentions,
  ({ start, end, name, lead, version, orLater, marked }) =>
    [start, end - start, name, lead, version, +orLater, +marked] as const,
  ([start, length, name, lead, version, orLater, marked]) => ({
    start,
    end: start + length,
    name,
    lead,
    version,
    orLater: orLater === 1,
    marked: marked === 1,
  }),
);
