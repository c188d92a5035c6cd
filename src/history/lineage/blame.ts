import { align, splitLines } from "../../base/diff.ts";
import { groupBy } from "../../base/group.ts";
import type { Lineage } from "./lineage.ts";
import { isFiller, isRestoration, type Revision, textOf } from "./revision.ts";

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
    const unknown: Revision[] = [];
    for (let at = revision; at && !this.#lines.has(at); at = this.lineage.base(at)) unknown.push(at);
    for (const next of unknown.reverse()) this.#lines.set(next, this.#derive(next));
    return (revision && this.#lines.get(revision)) ?? [];
  }

  /** The lines of `input` that `revision` was written from: all, unless its entry names some. */
  used(revision: Revision, input: Revision): readonly Line[] {
    const numbers = revision.derivedLines?.[revision.derivedFrom?.indexOf(input.entry?.seq ?? -1) ?? -1];
    return numbers?.flatMap((number) => this.lines(input)[number - 1] ?? []) ?? this.lines(input);
  }

  #derive(revision: Revision): readonly Line[] {
    const before = this.lines(this.lineage.base(revision));
    if (this.lineage.restored(revision)) return before;
    const text = textOf(revision);
    const texts = text === undefined ? [`\0${revision.contentHash}`] : splitLines(text).map((line) => line.trim());
    const kept = align(
      before.map((line) => line.text),
      texts,
    ).map((i) => before[i]);
    const taken = new Set(kept);
    const spare = groupBy(
      (isRestoration(revision) ? this.#allLinesEver(revision, before) : before).filter((line) => !taken.has(line)),
      (line) => line.text,
    );
    return texts.map(
      (line, i) =>
        kept[i] ??
        (isFiller(line) && !isRestoration(revision) ? undefined : spare.get(line)?.shift()) ?? {
          text: line,
          origin: revision,
          number: text === undefined ? 0 : i + 1,
        },
    );
  }

  /** The lines that the note has now, and then all that it ever had, oldest first. */
  #allLinesEver(revision: Revision, now: readonly Line[]): Line[] {
    const held = new Set(now);
    for (const earlier of this.lineage.ancestry(revision).slice(1).reverse())
      for (const line of this.lines(earlier)) held.add(line);
    return [...held];
  }
}
