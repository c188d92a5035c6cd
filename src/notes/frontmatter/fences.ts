import type { Span } from "../../base/span.ts";
import { type Fact, memo } from "../note.ts";

/** Where a note's frontmatter lies. `yaml` is the text between the two `---` lines. */
export type Fences =
  | { readonly kind: "none"; readonly bodyStart: 0 }
  | { readonly kind: "unclosed"; readonly bodyStart: 0; readonly opening: Span }
  | { readonly kind: "closed"; readonly bodyStart: number; readonly opening: Span; readonly yaml: Span };

const OPENING = /(?:[ \t\n]*\n)?---[ \t]*(?:\n|$)/y;
const CLOSING = /\n---[ \t]*(?:\n|$)/g;

/** Finds a fenced block at `from`, past any blank lines. */
export function fencesAt(text: string, from: number): Fences {
  OPENING.lastIndex = from;
  if (!OPENING.test(text)) return { kind: "none", bodyStart: 0 };
  const dashes = text.indexOf("---", from);
  const opening = { start: dashes, end: dashes + 3 };
  CLOSING.lastIndex = OPENING.lastIndex - 1;
  const closing = CLOSING.exec(text);
  if (!closing) return { kind: "unclosed", bodyStart: 0, opening };
  const yaml = { start: OPENING.lastIndex, end: closing.index + 1 };
  return { kind: "closed", bodyStart: CLOSING.lastIndex, opening, yaml };
}

export const fences: Fact<Fences> = memo((note) => fencesAt(note.text, 0));
