import { isRetired } from "../../facts/lifecycle.ts";
import { titleBlock } from "../../facts/prose-lines.ts";
import { wordedLines, wording } from "../../facts/wording.ts";
import { eitherSupersedes, realmOf } from "../../memory/kinship.ts";
import { sayTheSame } from "../../memory/likeness.ts";
import type { Memory } from "../../memory/memory.ts";
import { addTo } from "../../text/group.ts";
import { hashText } from "../../text/hash.ts";
import { nameOf } from "../../text/paths.ts";
import { likelyPartners, type Sketched } from "../../text/sketch.ts";
import type { Span } from "../../text/span.ts";
import { count } from "../../text/words.ts";
import type { Note } from "../../vault/note.ts";
import { crossCheck } from "../define.ts";

const FEWEST_WORDS = 4;
/** Two quiet days may well be told in the same few words. */
const FEWEST_IN_RECORD = 25;
const MOST_SHOWN = 20;
const HOST_FILE = /^(?:CLAUDE|AGENTS?|GEMINI|QWEN|WARP|copilot-instructions)\.md$/;

function openingOf(note: Note, memory: Memory): Span | undefined {
  return memory.remember(note, "opening", () => {
    const block = titleBlock(note) ?? wordedLines(note)[0];
    return block && { start: block.start, end: block.end };
  });
}

function templateLines(memory: Memory): Set<number> {
  const templates = memory.notes.filter((note) => memory.member(note).role === "template");
  return new Set(templates.flatMap((note) => wordedLines(note).map(({ words }) => hashText(words.join(" ")))));
}

/** Whether most of what a note tells is a template's text. */
function isBlankForm(note: Note, template: ReadonlySet<number>): boolean {
  if (template.size === 0) return false;
  const own = wordedLines(note).filter(({ words, tells }) => tells && !template.has(hashText(words.join(" "))));
  return own.reduce((sum, { words }) => sum + words.length, 0) * 2 < wording(note)[0];
}

function isCopy(note: Note, other: Note, memory: Memory): boolean {
  return memory.remember(
    note,
    `copies ${other.path}`,
    () => !eitherSupersedes(note, other, memory) && sayTheSame(note, other),
  );
}

export default crossCheck<Memory, Sketched>({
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
  idle: "no live note is long enough to compare",
  gather(note, memory) {
    const { role, store } = memory.member(note);
    const isRecord = role === "record";
    if (isRetired(note) || (isRecord && /(?:^|\/)_?archived?s?\//i.test(note.path))) return undefined;
    const [told, exact, sketch] = wording(note);
    if (told < (isRecord ? FEWEST_IN_RECORD : FEWEST_WORDS)) return undefined;
    // Each host reads its own files, so a mirror for another is in another group.
    const host = HOST_FILE.exec(nameOf(note.path))?.[0] ?? "";
    const family = store.layout.scattered ? (/(?:^|\/)\.[a-z]+/.exec(note.path)?.[0] ?? "") : store.root;
    const group = hashText([realmOf(note, memory), family, host, isRecord].join("\n")) | 0;
    return [group, exact, isRecord ? "" : sketch];
  },
  *run(gathered, memory) {
    const partnersOf = likelyPartners(gathered.map(({ value }) => value));
    const noteAt = (item: number): Note => gathered[item]?.note as Note;
    const originals = Int32Array.from(gathered, (_, item) => item);
    const copies = new Map<number, Note[]>();
    let template: Set<number> | undefined;
    for (const [item, { note }] of gathered.entries()) {
      const partner = partnersOf(item).find((other) => {
        template ??= templateLines(memory);
        return !isBlankForm(note, template) && isCopy(note, noteAt(other), memory);
      });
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
        at: openingOf(note, memory),
        identity: "duplicate",
        detail: `says nearly the same as ${others[0]?.path}${rest}`,
        related: others
          .slice(0, MOST_SHOWN)
          .map((other) => ({ note: other, at: openingOf(other, memory), label: "the same" })),
      };
    }
  },
});
