import { deletion } from "../../../base/edits.ts";
import { countUpTo, mergeSpans, type Span, spanOfMatch } from "../../../base/span.ts";
import { fences } from "../../../notes/frontmatter/fences.ts";
import { type Block, blockAt } from "../../../notes/markdown/outline.ts";
import { memo } from "../../../notes/note.ts";
import { FILLER, stem, terms } from "../../../notes/words/terms.ts";
import { inPlace, type Repairer } from "../../support/repair.ts";
import { isStanding, mayBeLog } from "./log-signs.ts";
import { repeats } from "./repeats.ts";

/** A line of the body that is neither blank nor a rule. A block that cannot be cut, such as code, is one line. */
interface Line extends Span {
  readonly text: string;
  readonly block: Block | undefined;
}

/** The lines from `start`, up to but not including `end`. */
type Run = Span;

const RULE = /^ {0,3}([-*_])(?: *\1){2,} *$/;
const BULLET = /^[-*+] /;
const STEP = /^[\s>]*\d+[.)] /;
const LEADS_ON = /[:：][\s*_]*$/;
/** The longest repeated stretch that is looked for, in lines. */
const LONGEST = 500;

const linesOf = memo((note): Line[] => {
  const { bodyStart } = fences(note);
  const lines: Line[] = [];
  for (const match of note.text.slice(bodyStart).matchAll(/[^\n]+/g)) {
    const [text] = match;
    const span = spanOfMatch(match, bodyStart);
    const block = blockAt(note, span.start + text.trimEnd().length - 1);
    const last = lines.at(-1);
    if (text.trim() === "" || (!block && RULE.test(text))) continue;
    if (block && block === last?.block && block.kind !== "paragraph")
      lines[lines.length - 1] = { ...last, end: span.end, text: note.text.slice(last.start, span.end) };
    else lines.push({ ...span, text, block });
  }
  return lines;
});

function areEqual(lines: readonly Line[], first: number, second: number, length: number): boolean {
  for (let i = 0; i < length; i++)
    if (!lines[second + i] || lines[first + i]?.text !== lines[second + i]?.text) return false;
  return true;
}

/** Whether lines say all that they say in one copy, and leave what follows under the same heading or item. */
function isSelfContained(run: readonly Line[]): boolean {
  const [first] = run;
  // Steps may be the same and each count.
  if (!first?.block || STEP.test(first.text)) return false;
  const { level, kind } = first.block;
  const indent = first.text.search(/\S/);
  const isBelowFirst = ({ block, text }: Line): boolean =>
    block?.kind === "heading" ? level > 0 && block.level >= level : text.search(/\S/) >= indent;
  return (
    (kind === "heading" || kind === "paragraph") && run.every(isBelowFirst) && !LEADS_ON.test(run.at(-1)?.text ?? "")
  );
}

/** The copies that follow straight on a stretch that holds the line `at`, and that starts no earlier than `floor`. */
function copiesInARow(lines: readonly Line[], at: number, floor: number): Run | undefined {
  for (let period = 1; period <= LONGEST && at + period < lines.length; period++) {
    let back = 0;
    while (back < period && at - back >= floor && areEqual(lines, at - back, at - back + period, 1)) back++;
    for (let start = at - back + 1; start <= at; start++) {
      let end = start + period;
      while (areEqual(lines, start, end, period)) end += period;
      if (end === start + period) break;
      const [head, next] = [lines[start]?.block, lines[start + period]?.block];
      const takesWholeBlocks =
        head === next || (head !== lines[start - 1]?.block && lines[end - 1]?.block !== lines[end]?.block);
      if (takesWholeBlocks && isSelfContained(lines.slice(start, start + period)))
        return { start: start + period, end };
    }
  }
  return undefined;
}

function subjects(lines: readonly Line[]): Set<string> {
  return new Set(
    lines.flatMap(({ text }) =>
      terms(text)
        .filter((word) => !FILLER.has(word))
        .map(stem),
    ),
  );
}

/** Whether a bullet only says again what an earlier one of the same plain list said, with nothing on it in between. */
function restates(lines: readonly Line[], earlier: number, later: number): boolean {
  const list = lines.slice(earlier, later + 1);
  const after = lines[later + 1]?.block;
  const isPlain = ({ text }: Line): boolean => BULLET.test(text) && !LEADS_ON.test(text);
  const hasMore = after !== undefined && [after, after.parent].includes(lines[later]?.block);
  if (hasMore || !areEqual(lines, earlier, later, 1) || !list.every(isPlain)) return false;
  const own = subjects(list.slice(0, 1));
  return ![...subjects(list.filter(({ text }) => text !== list[0]?.text))].some((word) => own.has(word));
}

/** Removes the exact copies of a passage that add nothing, and keeps the first. */
export const dropCopies: Repairer = inPlace(["repeated_block"], (note, offset, { vault }) => {
  const { role } = vault.member(note);
  if (mayBeLog(note, role)) return undefined;
  const lines = linesOf(note);
  const places = repeats(note).find(([first]) => first?.start === offset) ?? [];
  const indexes = places.map((place) => countUpTo(lines, place.start, ({ start }) => start) - 1);
  const runs: Run[] = [];
  for (const [i, at] of indexes.entries()) {
    const floor = runs.at(-1)?.end ?? 0;
    if (at < floor) continue;
    const earlier = indexes[i - 1];
    const isAgain = earlier !== undefined && restates(lines, earlier, at);
    const run = isAgain ? { start: at, end: at + 1 } : copiesInARow(lines, at, floor);
    if (run && isStanding(note.text.slice(lines[run.start]?.start, lines[run.end - 1]?.end), role)) runs.push(run);
  }
  // From the end of the line before, so that the gap before a copy goes with it and the file ends as it did.
  const spans = runs.map(({ start, end }) => ({ start: lines[start - 1]?.end ?? 0, end: lines[end - 1]?.end ?? 0 }));
  return { edits: mergeSpans(spans).map(deletion) };
});
