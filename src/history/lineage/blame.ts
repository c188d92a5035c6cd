import { align, splitLines } from "../../base/diff.ts";
import { groupBy } from "../../base/group.ts";
import { type Lineage, reachable } from "./lineage.ts";
import { isFiller, type Revision, textOf } from "./revision.ts";

/** A line is the same object in every revision that keeps it, even if it is moved or re-indented. */
export interface Line {
  /** Without the space around it. */
  readonly text: string;
  readonly origin: Revision;
  /** Its line number in `origin`, from 1. It is 0 for the one line that represents a binary file. */
  readonly number: number;
}

/** The index of the line that ends the frontmatter; -1 if there is none. */
export function closingFence(lines: readonly Line[]): number {
  return lines[0]?.text === "---" ? lines.findIndex(({ text }, i) => i > 0 && text === "---") : -1;
}

/** Attributes each line to the revision that added it, like `git blame`. */
export class Blame {
  readonly lineage: Lineage;
  readonly #lines: Map<Revision, readonly Line[]> = new Map();

  constructor(lineage: Lineage) {
    this.lineage = lineage;
  }

  lines(revision: Revision | undefined): readonly Line[] {
    // Oldest first, and with no recursion, since a note may have many thousands of revisions.
    const unknown = (some: readonly Revision[]): Revision[] => some.filter((one) => !this.#lines.has(one));
    if (revision && !this.#lines.has(revision))
      for (const next of reachable([revision], (one) => unknown(this.lineage.bases(one))).reverse())
        this.#lines.set(next, this.#derive(next));
    return (revision && this.#lines.get(revision)) ?? [];
  }

  /** The lines that a revision's own edit began with. After a merge, those of each side that no other side removed. */
  before(revision: Revision): readonly Line[] {
    const bases = this.lineage.bases(revision);
    if (bases.length < 2) return this.lines(bases[0]);
    const sides = bases.map((base) => ({ has: new Set(this.lines(base)), saw: new Set(this.lineage.ancestry(base)) }));
    const merged: Line[] = [];
    for (const side of sides) {
      let at = 0;
      for (const line of side.has) {
        if (sides.some(({ has, saw }) => saw.has(line.origin) && !has.has(line))) continue;
        at = merged.indexOf(line, at) + 1 || at;
        if (merged[at - 1] !== line && !merged.includes(line)) merged.splice(at++, 0, line);
      }
    }
    return merged;
  }

  /** The lines of `input` that `revision` was written from: all, unless its entry names some. */
  used(revision: Revision, input: Revision): readonly Line[] {
    const numbers = revision.derivedLines?.[revision.derivedFrom?.indexOf(input.entry?.seq ?? -1) ?? -1];
    return numbers?.flatMap((number) => this.lines(input)[number - 1] ?? []) ?? this.lines(input);
  }

  #derive(revision: Revision): readonly Line[] {
    const before = this.before(revision);
    if (this.lineage.restored(revision)) return before;
    const text = textOf(revision);
    const texts = text === undefined ? [`\0${revision.contentHash}`] : splitLines(text).map((line) => line.trim());
    const kept = align(
      before.map((line) => line.text),
      texts,
    ).map((i) => before[i]);
    const taken = new Set(kept);
    const bases = this.lineage.bases(revision);
    const others = revision.isRestoration ? this.lineage.ancestry(revision).slice(1).reverse() : bases;
    const spare = groupBy(
      (revision.isRestoration || bases.length > 1 ? this.#withLinesOf(others, before) : before).filter(
        (line) => !taken.has(line),
      ),
      (line) => line.text,
    );
    return texts.map(
      (line, i) =>
        kept[i] ??
        (isFiller(line) && !revision.isRestoration ? undefined : spare.get(line)?.shift()) ?? {
          text: line,
          origin: revision,
          number: text === undefined ? 0 : i + 1,
        },
    );
  }

  #withLinesOf(revisions: readonly Revision[], now: readonly Line[]): Line[] {
    const held = new Set(now);
    for (const revision of revisions) for (const line of this.lines(revision)) held.add(line);
    return [...held];
  }
}
