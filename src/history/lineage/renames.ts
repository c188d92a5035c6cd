import { addTo, groupBy } from "../../base/group.ts";
import { isFiller, splitLines, textOf } from "./lines.ts";
import type { Revision } from "./revision.ts";

/** A line that this many deleted files have is boilerplate. */
const MAX_HOLDERS = 20;

function wording(revision: Revision): Set<string> {
  return new Set(splitLines(textOf(revision) ?? "").flatMap((line) => (isFiller(line) ? [] : line.trim())));
}

const sizeOf = (lines: Iterable<string>): number => [...lines].reduce((sum, line) => sum + line.length, 0);

/**
 * Pairs the files that a batch `made` with those that it `removed`, from new to old.
 * As for git, a pair has the same content, or shares more than half of it.
 */
export function renamesAmong(made: readonly Revision[], removed: readonly Revision[]): Map<Revision, Revision> {
  const renames = new Map<Revision, Revision>();
  const byContent = groupBy(removed, ({ contentHash }) => contentHash);
  for (const revision of made) {
    const twin = byContent.get(revision.contentHash)?.shift();
    if (twin) renames.set(revision, twin);
  }
  const sizes = new Map<Revision, number>();
  const holders = new Map<string, Revision[]>();
  for (const old of renames.size < made.length ? [...byContent.values()].flat() : []) {
    const lines = wording(old);
    sizes.set(old, sizeOf(lines));
    for (const line of lines) addTo(holders, line, old);
  }
  for (const revision of made) {
    if (renames.has(revision) || sizes.size === 0) continue;
    const lines = wording(revision);
    const shared = new Map<Revision, number>();
    for (const line of lines) {
      const olds = holders.get(line) ?? [];
      for (const old of olds.length > MAX_HOLDERS ? [] : olds)
        if (sizes.has(old)) shared.set(old, (shared.get(old) ?? 0) + line.length);
    }
    const [old, size = 0] = [...shared].sort((a, b) => b[1] - a[1])[0] ?? [];
    if (!old || 4 * size <= sizeOf(lines) + (sizes.get(old) ?? 0)) continue;
    renames.set(revision, old);
    sizes.delete(old);
  }
  return renames;
}
