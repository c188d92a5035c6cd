import { fileVersion } from "../history/content.ts";
import type { Goal } from "../lineage/goals.ts";
import type { Lineage } from "../lineage/lineage.ts";
import type { Memory } from "../memory/memory.ts";
import { heldPaths } from "./hold.ts";
import { isIndex } from "./index-cuts.ts";
import { IndexFile } from "./index-file.ts";

/** A restore leaves a note in quarantine, so an index must not get its lines back. The release does that. */
export function withoutQuarantined(goals: readonly Goal[], lineage: Lineage, open: () => Memory): readonly Goal[] {
  const { history, files, folder } = lineage;
  if (!history) return goals;
  const known = [...files.values()].flatMap((revisions) => revisions.at(-1)?.path ?? []);
  const away = new Set([
    ...known.filter((path) => history.isQuarantined(path)),
    ...[...heldPaths(history.place)].filter((path) => folder.locate(path).kind === "missing"),
  ]);
  if (away.size === 0) return goals;
  const memory = open();
  return goals.flatMap((goal) => {
    const { path, entry, contentHash } = goal.tip;
    const bytes = goal.kind === "put" && goal.version?.kind === "file" && goal.version.bytes;
    if (!bytes || path === undefined || !isIndex(memory, path)) return goal;
    const index = new IndexFile(memory, path, bytes);
    if (index.drop(away).length === 0) return goal;
    const version = fileVersion(index.bytes);
    const isInPlace = entry !== undefined && history.contentHash(version.digest) === contentHash;
    return isInPlace ? [] : { tip: goal.tip, kind: "put", version, from: undefined };
  });
}
