// Takes a source's edits out of one note, and keeps those that came after. Lines are known by identity and not by
// position, so edits that merely lie side by side do not conflict.
import { closingFence, type Line } from "./blame.ts";
import { isFiller, type Revision } from "./revision.ts";
import type { TaintAnalysis } from "./taint.ts";

/** Above this, the lines of a hunk are paired by position and not by their words. */
const MAX_PAIRS = 10_000;
const REWORDED = 0.5;

export type Undone =
  /** Restore this revision, or delete the note if there is none. */
  | { readonly kind: "revision"; readonly revision: Revision | undefined }
  /** `base` is the revision that the lines were merged into. */
  | { readonly kind: "lines"; readonly base: Revision; readonly lines: readonly Line[] }
  | { readonly kind: "conflict"; readonly tainted: Revision; readonly later: Revision };

interface Hunk {
  readonly removed: Line[];
  readonly added: Line[];
}

const hasContent = (line: Line): boolean => !isFiller(line.text);

/** The share of their words that two lines have in common. */
function likeness(a: string, b: string): number {
  const wordsOf = (text: string): Set<string> => new Set(text.toLowerCase().match(/\p{Lo}|[\p{L}\p{N}]+/gu));
  const [first, second] = [wordsOf(a), wordsOf(b)];
  return (2 * [...first].filter((word) => second.has(word)).length) / (first.size + second.size || 1);
}

/** The added and removed lines, grouped by the kept line that they follow. */
function hunksBetween(before: readonly Line[], after: readonly Line[]): Hunk[] {
  const hunks = new Map<Line | undefined, Hunk>();
  const collect = (lines: readonly Line[], others: ReadonlySet<Line>, side: keyof Hunk): void => {
    let anchor: Line | undefined;
    for (const line of lines) {
      if (others.has(line)) anchor = line;
      else
        hunks
          .set(anchor, hunks.get(anchor) ?? { removed: [], added: [] })
          .get(anchor)
          ?.[side].push(line);
    }
  };
  collect(before, new Set(after), "removed");
  collect(after, new Set(before), "added");
  return [...hunks.values()];
}

/** The line that took the place of each removed one. */
function successors(hunk: Hunk): Map<Line, Line> {
  const [removed, added] = [hunk.removed.filter(hasContent), hunk.added.filter(hasContent)];
  const closest = (line: Line, i: number): Line => {
    let [best, most] = [added[Math.min(i, added.length - 1)] as Line, 0];
    for (const other of removed.length * added.length > MAX_PAIRS ? [] : added) {
      const share = likeness(line.text, other.text);
      if (share > most) [best, most] = [other, share];
    }
    return best;
  };
  return new Map(added.length === 0 ? [] : removed.map((line, i) => [line, closest(line, i)]));
}

class Merge {
  lines: readonly Line[];
  readonly #taint: TaintAnalysis;
  /** The lines that later clean edits replaced, and the text that those edits added. */
  readonly #rewrites: Map<Line, Line> = new Map();
  readonly #written: Set<string> = new Set();
  /** The text that tainted edits removed. To write it again is no conflict. */
  readonly #displaced: Set<string> = new Set();
  readonly #conflicts: { readonly tainted: Revision; readonly successor: Line }[] = [];

  constructor(taint: TaintAnalysis, lines: readonly Line[]) {
    [this.#taint, this.lines] = [taint, lines];
  }

  /** Call it for each edit, newest first. */
  pass(revision: Revision, isUndone: boolean): void {
    const { blame } = this.#taint;
    const before = blame.before(revision);
    const isWhole = isUndone && !this.#taint.taints.get(revision)?.lines;
    const isBad = (line: Line): boolean => isUndone && this.#taint.has(line);
    const hunks = hunksBetween(before, blame.lines(revision)).map((hunk) => ({ ...hunk, next: successors(hunk) }));
    for (const { removed, added, next } of isUndone ? hunks : []) {
      const lost = removed.filter((line) => isWhole || (next.has(line) && isBad(next.get(line) as Line)));
      this.#revert({ removed: lost, added: added.filter(isBad) }, next, before, revision);
    }
    for (const { added, next } of hunks) {
      for (const line of added) if (!isBad(line)) this.#written.add(line.text);
      for (const [line, successor] of next)
        if (successor.origin === revision && !isBad(successor)) this.#rewrites.set(line, successor);
    }
  }

  conflict(): Undone | undefined {
    const clash = this.#conflicts.find(
      ({ successor }) => !this.#displaced.has(successor.text) && this.lines.includes(successor),
    );
    return clash && { kind: "conflict", tainted: clash.tainted, later: clash.successor.origin };
  }

  #revert({ removed, added }: Hunk, next: ReadonlyMap<Line, Line>, before: readonly Line[], tainted: Revision): void {
    const present = new Set(this.lines);
    for (const line of removed) this.#displaced.add(line.text);
    for (const line of added) {
      let successor = present.has(line) ? undefined : this.#rewrites.get(line);
      const isReworded = successor && (removed.some(hasContent) || likeness(line.text, successor.text) >= REWORDED);
      for (let hops = this.#rewrites.size; successor && !present.has(successor) && hops > 0; hops--)
        successor = this.#rewrites.get(successor);
      if (successor && isReworded) this.#conflicts.push({ tainted, successor });
    }
    // A removed line does not come back if a later edit deleted its tainted replacement, or wrote it again.
    const isNeeded = (line: Line): boolean =>
      !this.#written.has(line.text) && (!next.has(line) || present.has(next.get(line) as Line));
    const needed = removed.filter((line) => !present.has(line) && (!hasContent(line) || isNeeded(line)));
    const going = new Set(added.filter((line) => present.has(line)));
    if (!needed.some(hasContent) && ![...going].some(hasContent)) return;
    const back = removed.some(hasContent) && !needed.some(hasContent) ? [] : needed;
    let at = this.lines.findIndex((line) => going.has(line));
    if (at < 0) {
      const above = before.slice(0, before.indexOf(back[0] as Line)).findLast((line) => present.has(line));
      at = above ? this.lines.indexOf(above) + 1 : 0;
    }
    this.lines = this.lines.toSpliced(at).concat(
      back,
      this.lines.slice(at).filter((line) => !going.has(line)),
    );
  }
}

/** A clean field in tainted frontmatter still needs its fences. */
function fenced(lines: readonly Line[], before: readonly Line[]): readonly Line[] {
  const end = closingFence(before);
  if (end < 0 || lines.includes(before[0] as Line) || lines.includes(before[end] as Line)) return lines;
  const fields = new Set(before.slice(0, end));
  const last = lines.findLastIndex((line) => fields.has(line));
  return last < 0 ? lines : [before[0] as Line, ...lines.toSpliced(last + 1, 0, before[end] as Line)];
}

/** The note as it would be without the source's edits. A file that is the source itself is kept. */
export function undo(taint: TaintAnalysis, tip: Revision): Undone {
  const { blame, taints } = taint;
  const isUndone = (revision: Revision): boolean =>
    revision.entry !== undefined && (taints.get(revision)?.routes.some(({ via }) => via !== "itself") ?? false);
  const ancestry = blame.lineage.ancestry(tip);
  // Drop the newest tainted revisions whole, back to the last one that is at least partly clean, or joins two branches.
  const clean = ancestry.findIndex(
    (revision) => !isUndone(revision) || taints.get(revision)?.lines || blame.lineage.bases(revision).length > 1,
  );
  const top = ancestry[clean];
  if (!top || top.isDeletion || top.file !== tip.file)
    return { kind: "revision", revision: top?.file === tip.file ? top : undefined };
  const older = ancestry.slice(clean);
  const gap = older.findIndex(({ isDeletion }) => isDeletion);
  const life = gap < 0 ? older : older.slice(0, gap);
  const merge = new Merge(taint, blame.lines(top));
  for (const revision of life.slice(0, life.findLastIndex(isUndone) + 1)) merge.pass(revision, isUndone(revision));
  const conflict = merge.conflict();
  if (conflict) return conflict;
  const lines = fenced(merge.lines, blame.lines(top));
  const deletion = older[gap];
  if (deletion && isUndone(deletion)) {
    const now = new Set(lines.map(({ text }) => text));
    const isLost = (line: Line): boolean => hasContent(line) && !taint.has(line) && !now.has(line.text);
    if (blame.lines(older[gap + 1]).some(isLost))
      return { kind: "conflict", tainted: deletion, later: life.at(-1) as Revision };
  }
  if (!lines.some(hasContent) && isUndone(life.at(-1) as Revision) && blame.lines(top).some(hasContent))
    return { kind: "revision", revision: undefined };
  const isSame = (revision: Revision): boolean => {
    const held = blame.lines(revision);
    return revision.file === tip.file && held.length === lines.length && held.every((line, i) => line === lines[i]);
  };
  const revision = life.find(isSame);
  return revision ? { kind: "revision", revision } : { kind: "lines", base: top, lines };
}
