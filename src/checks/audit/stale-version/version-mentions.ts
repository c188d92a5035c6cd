import { anyOf, anyWord, matcher } from "../../../base/patterns.ts";
import type { Note, SummaryField } from "../../../notes/note.ts";
import { packedList } from "../../../notes/packed.ts";
import { type Passage, passages, standingOf, wordsAround } from "../../support/passages.ts";
import { parseVersion, type Version } from "./ranges.ts";

/** A name followed by a number. Whether the name is a dependency is for the manifests to say. */
export interface VersionMention {
  readonly start: number;
  readonly end: number;
  /** Empty for the project's own version. */
  readonly name: string;
  /** Up to two words before, for names such as "Tailwind CSS". */
  readonly lead: string;
  readonly version: Version;
  /** As in "3.9+" or ">= 18". */
  readonly orLater: boolean;
  /** The ceiling in ">=3.10, <3.14", or "". */
  readonly below: string;
  /** Written with a "v", a dot, an operator or the word "version", so it is no count. */
  readonly marked: boolean;
  /** It may be an example, a condition or one version of several. */
  readonly hedged: boolean;
  /** Its sentence goes on to say something of that version, which may stay true when the project moves on. */
  readonly isSubject: boolean;
}

const NAME = /(?<![\w@./-])(\.NET|@?[A-Za-z][\w./-]{0,60}?)/.source;
const MARKUP = "[*`]{0,3}";
const SEPARATOR = anyOf`[:：]${MARKUP} {0,3}, [ ]{0,40}\| {0,3}, [ ]?[(（], [ ](?:\([A-Z_]{1,20}\) )?[-–—] (?=v), [ ]{1,200}, (?=[@=>~^≥])`;
const OPERATOR = /(?:@?(?:>=|≥|==|~=|~>|[\^~]) ?|@)?v?/.source;
const NUMBER = /(\d{1,4}(?:\.\d{1,3}){0,2})(?:\.[x*]){0,2}(?![\w%/]|[.,:]\d|-[a-z])/.source;
/** Its groups are the name, all that joins it to the number, and the number. */
const STATED = new RegExp(
  `${NAME}((?:${MARKUP} [Vv]ersion(?: is)?)?${MARKUP}${SEPARATOR}${MARKUP}${OPERATOR})${NUMBER}`,
  "g",
);
const CURRENT_VERSION = anyOf`(?:current|project|package|app) (?:version|release)(?: is)?, 当前版本, 目前版本, 現在のバージョン, 현재 버전,
  текущая версия, aktuelle version, version actuelle, versión actual, versão atual`;
/** Its groups are all that is before the label, the label unless that is a bare "Version", and the number. */
const OWN = new RegExp(
  String.raw`^([^\p{L}\p{N}]{0,8})(?:(${CURRENT_VERSION})|version|版本|バージョン)[*\x60:：| ]{1,30}v?(\d{1,4}\.\d{1,3}\.\d{1,3})(?![\w-]|\.\d)`,
  "gimu",
);
/** How every match of those ends, which is far quicker to look for. */
const MAY_STATE = /[ |(（:：*`@=~^≥>v]\d{1,4}(?![\w%/]|[,:]\d)/;
const OR_LATER =
  /^[*`]{0,3}(?:\+| ?以上| ?이상| ?以降| ?或更高| \(?(?:or|and|ou|o|oder|или|и) (?:later|newer|higher|above|up|greater|superior|supérieur|höher|neuer|выше)| \(?min)/;
const AT_LEAST = matcher(anyWord`at least, min(?:imum|imal)?, msrv, floor, mindestens, mínim[oa]`, /最低|至少/);
const CEILING = /^[*`]?, ?< ?(\d{1,3}(?:\.\d{1,3})?)/;
/** The rest of "3.10-3.13" or "3.10, 3.11", which is read as its floor. */
const SPAN = /^ ?(?:[-–,]|to|through) ?\d{1,2}\.\d/;
const CHANGE = anyWord`upgrad\w+, downgrad\w+, migrat(?:e|ed|es|ing), migration (?:to|from|guide), bump\w*, mov(?:e|ed|ing),
  switch\w*, introduced, added, released, fixed, broke, breaks, bug`;
const OTHER_TIME = anyWord`since, as of, until, prior, older, earlier, old, legacy, was, were, had, will, new in`;
const UNSETTLED = anyWord`consider\w*, evaluat\w+, wait\w*, blocked, unlike, than, vs`;
const NOT_CURRENT = matcher(CHANGE, OTHER_TIME, UNSETTLED, /→|->|升级|迁移|移行/);
const HEDGE = matcher(
  anyWord`if, unless, when, once, before, after, not, never, avoid, cannot, instead, supports?, supported, compatib\w+, tested,
    matrix, available, ships, ci, why`,
  /\blatest\b[^§]{0,20}§/,
  /n't\b/,
);
/** What was left behind, or what some tool needs. */
const OF_ANOTHER = /\bfrom\s$|\b(?:an?|the) (?:\S{1,20} ){0,4}(?:framework|library|toolkit) (?:for|that|which)\b/i;
/** The version that a linter or a rewriter aims at, which is set apart from the one installed. */
const RULE_SET = matcher(
  anyWord`rule ?sets?, presets?, target[- _]version, language level, rector, pyupgrade`,
  /ルールセット|规则集|規則集/,
);
const UNIT = anyOf`times, files, tests, errors, warnings, ms, s, seconds, minutes, workers, of, out, passed, failed, issues,
  lines, rules, [KMG]B`;
/** What follows a count, or the first of a list or a range. */
const COUNTED = matcher(String.raw`^\s{0,2}${UNIT}\b`, /^\+? ?(?:,|or|and|to|through|\/|[-–]) ?v?\d/);
const GOES_ON = new RegExp(
  `^\\+?(?:'s)? (?!${anyOf`and, or, with, for, as, via, on, in, using, apps?, application, project, monorepo, workspaces?,
    framework, frontend, backend, strict, only, (?:is )?required`}\\b)[a-z§]`,
);

/** As in "That is an error in PyInstaller 7". */
const WHERE_IT_IS_SO = /\b(?:error|default|required|changed?s?|works?|fails?|crash(?:es)?) (?:in|on|with|under)\s+$/;

const REQUIREMENT = matcher(
  anyWord`requir\w+, requisit\w+, prerequisites?, needs?, targets?, targeting, stack, runtimes?, toolchain, dependencies,
    environment, technolog\w+, supports?, supported, install\w*, runs on, written in, built (?:on|with), overview`,
  AT_LEAST,
  /要求|需要|环境|依赖|技术栈|必要|必須|要件|環境|スタック|요구|환경|스택|требу|требован|стек/,
);
/** Nothing, a label, "Use" or another version, as in "Laravel 12 (PHP 8.2+)". */
const OPENS_ENTRY = /^\P{L}*$|(?:[:：|]|\bus(?:es?|ing)|\d[+)]?,?)[\s(]{0,4}$/iu;
const KIND_OF_PROJECT = matcher(
  `^\\+? (?:[\\w-]{1,20} ){0,2}${anyOf`project, app, application, library, package, cli, service`}\\b`,
);

/** A floor often says when a feature came, as in "readonly properties (PHP 8.1+)", and that stays true. */
function isProjectsFloor({ text }: Note, { block: { heading } }: Passage, before: string, after: string): boolean {
  if (REQUIREMENT.test(`${before}§${after}`) || KIND_OF_PROJECT.test(after)) return true;
  if (OPENS_ENTRY.test(before) && !GOES_ON.test(after)) return true;
  return (
    heading !== undefined && REQUIREMENT.test(text.slice(heading.start, Math.min(heading.end, heading.start + 200)))
  );
}

function* ownVersions(passage: Passage): Iterable<VersionMention> {
  for (const { 0: whole, 1: margin = "", 2: label, 3: digits = "", index } of passage.text.matchAll(OWN)) {
    // What follows the number is often that release's news, so only the section can put it in the past.
    const [start, end] = [passage.start + index + margin.length, passage.start + index + whole.length];
    const flags = { orLater: false, marked: true, hedged: passage.hedged || !label, isSubject: false };
    yield { start, end, name: "", lead: "", version: parseVersion(digits), below: "", ...flags };
  }
}

function* namedVersions(note: Note, passage: Passage): Iterable<VersionMention> {
  const { text } = passage;
  for (const { 0: whole, 1: name = "", 2: joint = "", 3: digits = "", index } of text.matchAll(STATED)) {
    const end = index + whole.length;
    const { before, after } = wordsAround(passage, index, end);
    const [sentence, rest] = [`${before}§${after}`, text.slice(end, end + 24)];
    const isSpan = digits.includes(".") && SPAN.test(rest);
    if (NOT_CURRENT.test(sentence) || OF_ANOTHER.test(before) || (!isSpan && COUNTED.test(after))) continue;
    if (RULE_SET.test(sentence)) continue;
    // In "| React plugin for Vite | 4.0 |", the version is the plugin's.
    if (joint.includes("|") && /\b(?:for|with|on|of) $/.test(before)) continue;
    // As in "Zustand (3 stores)".
    if (/[(（]$/.test(joint) && !digits.includes(".") && /^\+? ?[\p{L}§]/u.test(after)) continue;
    const standing = standingOf(passage, index, end);
    if (standing === "not-current") continue;
    const isFloor = isSpan || /[>≥]/.test(joint.replace("~>", "")) || OR_LATER.test(rest);
    const isAtLeast = AT_LEAST.test(sentence + name);
    if (isFloor && !isAtLeast && !isProjectsFloor(note, passage, before, after)) continue;
    const suffix = /^ (SDK|[Ee]dition)\b/.exec(rest)?.[1];
    const lead = /(?:[\w.]{1,20} )?[\w.]{1,20} $/.exec(before.slice(-42))?.[0].trim() ?? "";
    yield {
      start: passage.start + index,
      end: passage.start + end,
      name: suffix && /^(?:\.NET|Rust)$/.test(name) ? `${name} ${suffix}` : name,
      lead,
      version: parseVersion(digits),
      orLater: isFloor || isAtLeast,
      below: CEILING.exec(rest)?.[1] ?? "",
      marked: /[v@=^~≥]/i.test(joint) || whole.includes(".", name.length),
      hedged: standing === "hedged" || HEDGE.test(sentence),
      isSubject: GOES_ON.test(after) || WHERE_IT_IS_SO.test(before),
    };
  }
}

function findMentions(note: Note): VersionMention[] {
  return passages(note, MAY_STATE)
    .filter(({ shell }) => !shell)
    .flatMap((passage) => [...ownVersions(passage), ...namedVersions(note, passage)]);
}

export const versionMentions: SummaryField<readonly VersionMention[]> = packedList(
  "version-mentions",
  findMentions,
  ({ start, end, name, lead, version, below, orLater, marked, hedged, isSubject }) =>
    [start, end - start, name, lead, version, below, +orLater, +marked, +hedged, +isSubject] as const,
  ([start, length, name, lead, version, below, orLater, marked, hedged, isSubject]) => ({
    start,
    end: start + length,
    name,
    lead,
    version,
    below,
    orLater: orLater === 1,
    marked: marked === 1,
    hedged: hedged === 1,
    isSubject: isSubject === 1,
  }),
);
