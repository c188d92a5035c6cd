import { addTo } from "../../../base/group.ts";
import { hashText } from "../../../base/hash.ts";
import { memoize } from "../../../base/lazy.ts";
import { count } from "../../../base/numbers.ts";
import { folderOf, nameOf } from "../../../base/paths.ts";
import type { Span } from "../../../base/span.ts";
import { ARCHIVE_FOLDERS } from "../../../hosts/define.ts";
import { titleBlock } from "../../../notes/markdown/prose-lines.ts";
import type { Note } from "../../../notes/note.ts";
import { closingNotes } from "../../../notes/note.ts";
import { isBackupCopy, isRecord } from "../../../notes/records.ts";
import { isRetired } from "../../../notes/retired.ts";
import { predecessors } from "../../../notes/succession.ts";
import type { Vault } from "../../../vault/vault.ts";
import { auditCheck, MAX_RELATED, WRITTEN } from "../../define.ts";
import { eitherSupersedes, realmOf, scopeOf } from "../../support/kinship.ts";
import { rememberOf } from "../../support/remember.ts";
import { maySayTheSame, SHORT, sayTheSame } from "./likeness.ts";
import { recordText, savedAgain } from "./records.ts";
import { likelyPartners, type Sketched } from "./sketch.ts";
import { areCounterparts, differInSubject, haveTwoTitles } from "./subject.ts";
import type { WordedLine } from "./wording.ts";
import { body, contentWords, wording } from "./wording.ts";

const MIN_WORDS = 2;
/** Fewer words than this may recur by chance, so they must stand word for word in `MIN_TIMES` notes. */
const PHRASE = 4;
const MIN_TIMES = 3;
const HOST_FILE = /^(?:CLAUDE|AGENTS?|GEMINI|QWEN|WARP|copilot-instructions)\.md$/;

function openingOf(note: Note): Span | undefined {
  const find = (): Span | undefined => {
    const opening = titleBlock(note) ?? body(note).lines[0];
    return opening && { start: opening.start, end: opening.end };
  };
  return closingNotes(() => rememberOf([note], "opening", find));
}

const hashLine = ({ text }: WordedLine): number => hashText(contentWords(text).join(" "));

const templateLines = memoize((vault: Vault) => {
  const templates = vault.notes.filter((note) => vault.member(note).role === "template");
  return new Set(templates.flatMap((note) => body(note).lines.map(hashLine)));
});

/** Whether most of what a note tells is a template's text. */
function isBlankForm(note: Note, template: ReadonlySet<number>): boolean {
  if (template.size === 0) return false;
  const own = body(note).lines.filter((line) => line.tells && !template.has(hashLine(line)));
  return own.reduce((sum, { words }) => sum + words, 0) * 2 < wording(note)[0];
}

const isWithin = (note: Note, other: Note): boolean =>
  folderOf(other.path) === "" || note.path.startsWith(`${folderOf(other.path)}/`);

function isCopy(note: Note, other: Note, vault: Vault): boolean {
  // An instruction file governs its own folder, so another folder needs its own.
  if (HOST_FILE.test(nameOf(note.path)) && !isWithin(note, other) && !isWithin(other, note)) return false;
  if (areCounterparts(note.path, other.path) || !maySayTheSame(note, other)) return false;
  if (eitherSupersedes(note, other, vault) || isBlankForm(note, templateLines(vault))) return false;
  return rememberOf([note, other], "copy", () => !differInSubject(note, other) && sayTheSame(note, other));
}

function isComparable(note: Note): boolean {
  if (isRetired(note)) return false;
  // claude-mem writes its log into an instruction file in each folder.
  if (HOST_FILE.test(nameOf(note.path)) && note.text.trimStart().startsWith("<claude-mem-context>")) return false;
  return isRecord(note)
    ? recordText(note) !== "" && !ARCHIVE_FOLDERS[0].test(note.path) && !isBackupCopy(note.path)
    : wording(note)[0] >= MIN_WORDS;
}

function sketchFor(note: Note, vault: Vault): Sketched {
  const { store } = vault.member(note);
  const [told, exact, sketch] = wording(note);
  // Each host reads its own files, so a mirror for another is in another group.
  const host = HOST_FILE.exec(nameOf(note.path))?.[0] ?? "";
  const family = store.layout.scattered ? (/(?:^|\/)\.[a-z]+/.exec(note.path)?.[0] ?? "") : store.root;
  const group = hashText([realmOf(note, vault), family, host].join("\n")) | 0;
  return [group, exact, told < PHRASE ? "" : sketch];
}

/** One text under three titles is a template's, and a phrase that stands twice is chance. */
function isRot([first, ...others]: readonly Note[]): boolean {
  if (!first) return false;
  if (others.length + 1 < MIN_TIMES) return wording(first)[0] >= PHRASE;
  const isRetitled = (other: Note): boolean => rememberOf([first, other], "titles", () => haveTwoTitles(first, other));
  return closingNotes(() => others.slice(0, MAX_RELATED).filter(isRetitled).length < 2);
}

/** Each note that has copies, followed by them. */
function clusters(notes: readonly Note[], vault: Vault): Note[][] {
  const partnersOf = likelyPartners(notes.map((note) => sketchFor(note, vault)));
  const noteAt = (item: number): Note => notes[item] as Note;
  const originals = Int32Array.from(notes, (_, item) => item);
  const copies = new Map<number, Note[]>();
  for (const [item, note] of notes.entries()) {
    const partner = closingNotes(() => partnersOf(item).find((other) => isCopy(note, noteAt(other), vault)));
    if (partner === undefined) continue;
    const original = originals[partner] as number;
    originals[item] = original;
    addTo(copies, original, note);
  }
  return [...copies].map(([original, others]) => [noteAt(original), ...others]).filter(isRot);
}

export default auditCheck({
  id: "unretired_duplicate",
  summary: "Two live notes say nearly the same thing.",
  why: "Both take up the agent's context, and when one is corrected the other goes on saying the old thing.",
  leftAlone: [
    "Pages made from one template, and notes about different days.",
    "Translations, backup copies, and copies for different hosts.",
  ],
  help: "merge them and delete one, or mark the older with `superseded_by`",
  example: {
    rotten: {
      "releases.md": "Releases are tagged by hand after the smoke tests pass.\n",
      "tagging.md": "After the smoke tests pass, releases are tagged by hand.\n",
    },
    mended: { "tagging.md": null },
  },
  reads: [wording, recordText, scopeOf, predecessors],
  rank: 901,
  level: "warn",
  on: WRITTEN,
  yieldsInNote: ["sync_conflict"],
  notApplicable: "no live note is long enough to compare",
  appliesTo: isComparable,
  *checkVault(vault, notes) {
    const live = notes.filter((note) => !isRecord(note));
    for (const [note, ...others] of [...clusters(live, vault), ...savedAgain(notes.filter(isRecord))]) {
      if (!note) continue;
      const rest = others.length > 1 ? ` and ${count(others.length - 1, "other note")}` : "";
      yield {
        note,
        at: openingOf(note),
        kind: !isRecord(note) && wording(note)[0] <= SHORT ? "short" : "long",
        identity: "duplicate",
        detail: `says nearly the same as ${others[0]?.path}${rest}`,
        related: others
          .slice(0, MAX_RELATED)
          .map((other) => ({ note: other, at: openingOf(other), label: "the same" })),
      };
    }
  },
});
