import { groupBy } from "../../../base/group.ts";
import { folderOf, nameOf, stemOf } from "../../../base/paths.ts";
import { anyOf, anyWord, matcher } from "../../../base/patterns.ts";
import { field } from "../../../notes/frontmatter/fields.ts";
import { blockAt, headingText } from "../../../notes/markdown/outline.ts";
import { titleBlock, titleOf } from "../../../notes/markdown/prose-lines.ts";
import { quote } from "../../../notes/masking/quote.ts";
import type { Note } from "../../../notes/note.ts";
import { closingNotes } from "../../../notes/note.ts";
import { predecessors } from "../../../notes/succession.ts";
import { terms } from "../../../notes/words/terms.ts";
import type { Vault } from "../../../vault/vault.ts";
import { auditCheck } from "../../define.ts";
import { eitherSupersedes, scopeOf } from "../../support/kinship.ts";
import { disputes, type Placed, statementMarks } from "./disputes.ts";
import { differInPrecision } from "./restated.ts";

const DIFFERENCE = {
  negation: "one denies the other",
  number: "the number or date differs",
  value: "the value differs",
};

/** Statements that name no subject share one only while they stand within this many characters. */
const MAX_DISTANCE = 600;

const VAGUE_WORD = anyOf`other, more, general, misc, important, key, user, project, recent, long-term, and, notes?, tips,
  rules, facts, memory, preferences, conventions, updates?, learnings, reminders, gotchas, setup, workflow, guidelines,
  instructions, lessons, learned`;
/** A heading that names no subject. */
const CATCH_ALL = matcher(String.raw`^\W*(?:${VAGUE_WORD}\b\W*){1,3}$`);
/** A letter or a number only tells notes apart. */
const MERE_LABEL = /^(?:[a-z]|\d{1,3})$/i;
/** A part of a project that may have rules of its own. */
const PART = matcher(anyWord`front-?end, back-?end, client, server, mobile, ios, android, web, python, typescript,
  javascript, go, rust, java, ruby, yaml, sql, css, shell`);

/** MEMORY.md and CLAUDE.md speak of everything, whatever their title. "Marit.md" needs no title to speak of Marit. */
function hasTopic(note: Note): boolean {
  const name = stemOf(note.path);
  if (/^(?:MEMORY|USER|CLAUDE|AGENTS|GEMINI)\b/.test(name)) return false;
  if (/(?:^|\/)(?:people|persons|contacts|clients|companies|entities|projects)\//i.test(note.path)) return true;
  const isTitled = (titleBlock(note) ?? field(note, "title")) !== undefined || /^\p{Lu}\p{Ll}/u.test(name);
  const title = titleOf(note) || name;
  return isTitled && !CATCH_ALL.test(title) && !MERE_LABEL.test(title);
}

function textOf({ note, start, end }: Placed): string {
  return note.text.slice(start, end);
}

function headingOf({ note, start }: Placed): string {
  const heading = blockAt(note, start)?.heading;
  return heading && heading !== titleBlock(note) ? headingText(note, heading) : "";
}

/** Whether the headings or titles above two statements give them different subjects. */
function differInSubject(a: Placed, b: Placed): boolean {
  if (a.subject === "generic" && a.note === b.note) return Math.abs(a.start - b.start) > MAX_DISTANCE;
  if (a.subject === "generic" || a.subject === "named" || b.subject === "named") return false;
  if (a.note === b.note) return a.section !== b.section && ![a, b].some((one) => CATCH_ALL.test(headingOf(one)));
  const [titleA, titleB] = [titleOf(a.note) || stemOf(a.note.path), titleOf(b.note) || stemOf(b.note.path)];
  const [headingA, headingB] = [headingOf(a), headingOf(b)];
  // Two notes on two topics each speak of their own, unless the statement names whom it means.
  if (titleA !== titleB && [a, b].every(({ note }) => hasTopic(note))) return true;
  if (headingA && headingB && headingA !== headingB && ![headingA, headingB].some((one) => CATCH_ALL.test(one)))
    return true;
  if (nameOf(a.note.path) === nameOf(b.note.path) && folderOf(a.note.path) !== folderOf(b.note.path)) return true;
  const parts = [a, b].map((one) => PART.exec(headingOf(one) || (hasTopic(one.note) ? titleOf(one.note) : ""))?.[0]);
  return parts[0]?.toLowerCase() !== parts[1]?.toLowerCase();
}

/** "Berlin" and "Berlin, Germany" are one answer. So are "March 3" and "1990-03-03". */
function refines(a: Placed, b: Placed): boolean {
  if (a.kind === "negation") return false;
  if (a.kind === "number" && differInPrecision(textOf(a), textOf(b))) return true;
  const [shorter = "", longer = ""] = [a, b]
    .map((one) => terms(textOf(one)).join(" "))
    .sort((x, y) => x.length - y.length);
  return longer.startsWith(`${shorter} `) && (a.kind === "value" || !/\d/.test(longer.slice(shorter.length)));
}

function disagree(a: Placed, b: Placed): boolean {
  return a.value !== b.value && !differInSubject(a, b) && !refines(a, b);
}

function clash(a: Placed, b: Placed, vault: Vault): boolean {
  return disagree(a, b) && !eitherSupersedes(a.note, b.note, vault);
}

/** Many values for one frame make a list or a series. */
function isSeries(group: readonly Placed[]): boolean {
  const values = (some: readonly Placed[]): number => new Set(some.map(({ value }) => value)).size;
  if (group[0]?.subject !== "named" && values(group) > 3) return true;
  return [...groupBy(group, ({ note }) => note).values()].some(
    (own) => values(own) > (own[0]?.subject === "named" ? 3 : 2),
  );
}

function mayClash(group: readonly Placed[]): boolean {
  return !isSeries(group) && group.some((one) => group.some((other) => disagree(one, other)));
}

/** The first statement of a group that clashes with any, and those that it clashes with. */
function clashesIn(group: readonly Placed[], vault: Vault): Placed[] {
  const first = group.find((one) => group.some((other) => clash(one, other, vault)));
  return first ? [first, ...group.filter((other) => clash(first, other, vault))] : [];
}

export default auditCheck({
  id: "conflicting_facts",
  summary: "Two live statements about one subject disagree.",
  why: "An agent acts on whichever statement it happens to recall, and cannot know that the other exists.",
  leftAlone: [
    "Long statements, and those that share neither a subject nor their headings.",
    "Notes in the `obsidian`, `logseq`, `dendron`, `foam` and `llm-wiki` layouts, unless the configuration gives the check a level.",
  ],
  help: "correct or remove one of them, or mark the older note as superseded",
  example: {
    rotten: {
      "lunch.md": "Marit is not allergic to sesame.\n",
      "people.md": "Marit is allergic to sesame.\n",
    },
    mended: { "lunch.md": "Order lunch without sesame.\n" },
  },
  reads: [statementMarks, scopeOf, predecessors],
  rank: 900,
  level: "warn",
  on: "live",
  yieldsInNote: ["merge_conflict", "sync_conflict"],
  yieldsAtPlace: ["duplicate_value"],
  notApplicable: "no live note states anything",
  appliesTo: (note) => statementMarks(note) !== undefined,
  *checkVault(vault, notes) {
    const reported = new Set<string>();
    for (const group of disputes(notes, vault, mayClash)) {
      if (isSeries(group)) continue;
      const [first, ...others] = closingNotes(() => clashesIn(group, vault));
      const [second] = others;
      if (!first || !second) continue;
      // One pair of sentences may clash in more than one reading.
      const pair = [first, second].map(({ note, start }) => `${note.path}:${start}`).join();
      if (reported.has(pair)) continue;
      reported.add(pair);
      yield {
        note: first.note,
        at: first,
        kind: first.kind,
        detail: closingNotes(
          () => `${quote(textOf(first))} conflicts with ${quote(textOf(second))}: ${DIFFERENCE[first.kind]}`,
        ),
        related: others.map((other) => ({ note: other.note, at: other, label: "says otherwise" })),
      };
    }
  },
});
