import { addTo } from "../../../base/group.ts";
import { hashText } from "../../../base/hash.ts";
import { memoize } from "../../../base/lazy.ts";
import { count } from "../../../base/numbers.ts";
import { nameOf } from "../../../base/paths.ts";
import type { Span } from "../../../base/span.ts";
import { titleBlock } from "../../../notes/markdown/prose-lines.ts";
import type { Note } from "../../../notes/note.ts";
import { closingNotes } from "../../../notes/note.ts";
import { isRetired } from "../../../notes/retired.ts";
import { predecessors } from "../../../notes/succession.ts";
import type { Vault } from "../../../vault/vault.ts";
import { auditCheck, MAX_RELATED, WRITTEN } from "../../define.ts";
import { eitherSupersedes, realmOf, scopeOf } from "../../support/kinship.ts";
import { maySayTheSame, sayTheSame } from "./likeness.ts";
import { likelyPartners, type Sketched } from "./sketch.ts";
import type { WordedLine } from "./wording.ts";
import { body, contentWords, wording } from "./wording.ts";

const MIN_WORDS = 4;
/** Two quiet days may well be told in the same few words. */
const MIN_IN_RECORD = 25;
const HOST_FILE = /^(?:CLAUDE|AGENTS?|GEMINI|QWEN|WARP|copilot-instructions)\.md$/;

function openingOf(note: Note): Span | undefined {
  return closingNotes(() => titleBlock(note) ?? body(note).lines[0]);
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

function isCopy(note: Note, other: Note, vault: Vault): boolean {
  if (!maySayTheSame(note, other) || eitherSupersedes(note, other, vault)) return false;
  return !isBlankForm(note, templateLines(vault)) && sayTheSame(note, other);
}

function isComparable(note: Note): boolean {
  const isRecord = note.role === "record";
  if (isRetired(note) || (isRecord && /(?:^|\/)_?archived?s?\//i.test(note.path))) return false;
  return wording(note)[0] >= (isRecord ? MIN_IN_RECORD : MIN_WORDS);
}

function sketchFor(note: Note, vault: Vault): Sketched {
  const { store } = vault.member(note);
  const isRecord = note.role === "record";
  const [, exact, sketch] = wording(note);
  // Each host reads its own files, so a mirror for another is in another group.
  const host = HOST_FILE.exec(nameOf(note.path))?.[0] ?? "";
  const family = store.layout.scattered ? (/(?:^|\/)\.[a-z]+/.exec(note.path)?.[0] ?? "") : store.root;
  const group = hashText([realmOf(note, vault), family, host, isRecord].join("\n")) | 0;
  return [group, exact, isRecord ? "" : sketch];
}

export default auditCheck({
  id: "unretired_duplicate",
  summary: "Two live notes say nearly the same.",
  why: "Both take up the agent's context, and when one is corrected the other goes on saying the old thing.",
  help: "merge them and delete one, or mark the older with `superseded_by`",
  example: {
    rotten: {
      "releases.md": "Releases are tagged by hand after the smoke tests pass.\n",
      "tagging.md": "After the smoke tests pass, releases are tagged by hand.\n",
    },
    mended: { "tagging.md": null },
  },
  reads: [wording, scopeOf, predecessors],
  rank: 901,
  level: "warn",
  on: WRITTEN,
  yieldsInNote: ["sync_conflict"],
  notApplicable: "no live note is long enough to compare",
  appliesTo: isComparable,
  *checkVault(vault, notes) {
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
    for (const [original, others] of copies) {
      const note = noteAt(original);
      const rest = others.length > 1 ? ` and ${count(others.length - 1, "other note")}` : "";
      yield {
        note,
        at: openingOf(note),
        identity: "duplicate",
        detail: `says nearly the same as ${others[0]?.path}${rest}`,
        related: others
          .slice(0, MAX_RELATED)
          .map((other) => ({ note: other, at: openingOf(other), label: "the same" })),
      };
    }
  },
});
