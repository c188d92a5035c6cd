import { splitLines } from "../../base/diff.ts";
import { addTo, groupBy } from "../../base/group.ts";
import { isFiller, type Revision, textOf } from "./revision.ts";

/** A line that this many deleted files have is boilerplate. */
const MAX_HOLDERS = 20;

function contentLines(revision: Revision | undefined): Set<string> {
  const lines = splitLines((revision && textOf(revision)) ?? "");
  return new Set(lines.flatMap((line) => (isFiller(line) ? [] : line.trim())));
}

const sizeOf = (lines: Iterable<string>): number => [...lines].reduce((sum, line) => sum + line.length, 0);

/**
 * Maps each half of a rename to the other: a deletion, and a new file. As for git, they have the same content or, if
 * `mayDiffer`, share more than half of it.
 */
export function renamesAmong(revisions: readonly Revision[], mayDiffer: boolean): Map<Revision, Revision> {
  const partners = new Map<Revision, Revision>();
  // `forget` writes and deletes an index in one batch, which is not a rename.
  const removed = revisions.filter(
    ({ isDeletion, old }) => isDeletion && old && old.batch < (revisions[0]?.batch ?? 0),
  );
  const made = revisions.filter(({ contentHash, old }) => removed.length > 0 && contentHash !== undefined && !old);
  const byContent = groupBy(removed, ({ old }) => old?.contentHash);
  const unpaired = made.toReversed().filter((revision) => {
    const twin = byContent.get(revision.contentHash)?.pop();
    if (twin) partners.set(revision, twin).set(twin, revision);
    return !twin;
  });
  const sizes = new Map<Revision, number>();
  const holders = new Map<string, Revision[]>();
  for (const deletion of mayDiffer && unpaired.length > 0 ? [...byContent.values()].flat() : []) {
    const lines = contentLines(deletion.old);
    sizes.set(deletion, sizeOf(lines));
    for (const line of lines) addTo(holders, line, deletion);
  }
  for (const revision of unpaired.reverse()) {
    if (sizes.size === 0) break;
    const lines = contentLines(revision);
    const shared = new Map<Revision, number>();
    for (const line of lines) {
      const deletions = holders.get(line) ?? [];
      for (const one of deletions.length > MAX_HOLDERS ? [] : deletions)
        if (sizes.has(one)) shared.set(one, (shared.get(one) ?? 0) + line.length);
    }
    const [deletion, size = 0] = [...shared].sort((a, b) => b[1] - a[1])[0] ?? [];
    if (!deletion || 4 * size <= sizeOf(lines) + (sizes.get(deletion) ?? 0)) continue;
    partners.set(revision, deletion).set(deletion, revision);
    sizes.delete(deletion);
  }
  return partners;
}
