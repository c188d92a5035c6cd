import { hashText } from "../../../base/hash.ts";
import { titleOf } from "../../../notes/markdown/prose-lines.ts";
import type { SummaryField } from "../../../notes/note.ts";
import { summaryField } from "../../../notes/note.ts";
import { statements } from "./statements.ts";

/** A mark is 32 bits of a statement's frame, and 16 more: whether its subject is generic, 2 of its frame, 13 of its value. */
export const MARK_BYTES = 6;
export const GENERIC_BIT = 1 << 15;
export const VALUE_BITS = 13;
export const VALUE_MASK: number = (1 << VALUE_BITS) - 1;
/** The value of most statements, which is that they deny nothing. */
export const USUAL_VALUE: number = hashText("0") & VALUE_MASK;

/** `title` is a hash, or 0 for none. `marks` is base64, with one mark for each of the note's `statements`. */
export type StatementMarks = readonly [title: number, marks: string];

/** Enough of a note's statements to tell whether any may be disputed. */
export const statementMarks: SummaryField<StatementMarks | undefined> = summaryField(
  "statementMarks",
  (note) => {
    const found = statements(note);
    if (found.length === 0) return undefined;
    const bytes = Buffer.allocUnsafe(found.length * MARK_BYTES);
    found.forEach((statement, i) => {
      const frame = statement[0];
      const generic = statement[3] === "generic" ? GENERIC_BIT : 0;
      const value = statement[1] & VALUE_MASK;
      bytes.writeInt32LE(frame | 0, i * MARK_BYTES);
      bytes.writeUInt16LE(generic | (((frame / 2 ** 32) & 3) << VALUE_BITS) | value, i * MARK_BYTES + 4);
    });
    const title = titleOf(note);
    return [title ? hashText(title) : 0, bytes.toString("base64")];
  },
  undefined,
);
