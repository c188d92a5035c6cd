import type { Span } from "../base/span.ts";
import { lineAt } from "./lines.ts";
import { blockAt, comments } from "./markdown/outline.ts";
import { type SummaryField, summaryField } from "./note.ts";

/** `<!-- rotbench-disable-next-line CHECK, CHECK -- reason -->`, or `-line`, or `-file`. */
export interface Suppression {
  readonly at: Span;
  /** Where the comment starts. */
  readonly line: number;
  readonly checks: readonly string[];
  readonly reason: string;
  /** The first and last line that it covers; absent for the whole file. */
  readonly lines?: readonly [number, number];
  /** Set when the comment has the wrong form, and so waives nothing. */
  readonly fault?: string;
}

const DIRECTIVE = /^<!--\s*rotbench-([\w-]*)(.*?)(?:-->)?$/s;
const NEXT_WORDS = /[^\s>*+-]/g;

export const suppressions: SummaryField<readonly Suppression[]> = summaryField(
  "suppressions",
  (note) => {
    const { text } = note;
    if (!text.includes("rotbench-")) return [];
    return comments(note).flatMap((at): Suppression[] => {
      const [, directive, rest = ""] = DIRECTIVE.exec(text.slice(at.start, at.end)) ?? [];
      if (directive === undefined) return [];
      const [names = "", ...because] = rest.split(/\s(?:--|—)(?=\s|$)/);
      const [checks, reason] = [names.split(/[\s,]+/).filter(Boolean), because.join(" --").trim()];
      const line = lineAt(note, at.start);
      const base = { at, line, checks, reason };
      if (!/^disable-(?:file|line|next-line)$/.test(directive))
        return [{ ...base, fault: "is none of rotbench-disable-line, -next-line and -file" }];
      if (checks.length === 0) return [{ ...base, fault: "names no check" }];
      if (reason === "") return [{ ...base, fault: "gives no reason" }];
      if (directive === "disable-file") return [base];
      if (directive === "disable-line") return [{ ...base, lines: [line, line] }];
      // A comment cannot stand inside a wrapped paragraph or a code block, so it covers the whole of the next one.
      NEXT_WORDS.lastIndex = text.indexOf("\n", at.end) + 1 || text.length;
      const next = NEXT_WORDS.exec(text)?.index ?? text.length;
      const block = blockAt(note, next);
      return [{ ...base, lines: [lineAt(note, next), lineAt(note, block && block.start > at.end ? block.end : next)] }];
    });
  },
  [],
);
