// Stops a restore from bringing back index entries for notes that are erased or in quarantine.

import { foldCase } from "../../base/compare.ts";
import { folderOf, isMarkdown, joinPath, nameOf, stemOf } from "../../base/paths.ts";
import { fileVersion } from "../../integrity/log/content.ts";
import { barePaths } from "../../notes/bare-paths.ts";
import { hostLinks, resolve } from "../../vault/links/resolve.ts";
import { openVault } from "../../vault/open.ts";
import type { Vault } from "../../vault/vault.ts";
import { FileEdit, RestoredFolder } from "../files/file-edit.ts";
import { isIndex } from "../files/index-cuts.ts";
import { quarantinedPaths } from "../quarantine/store.ts";
import type { Goal } from "./goals.ts";
import type { Lineage } from "./lineage.ts";

/**
 * The history keeps no name for an erased note. So look for notes that an index lists, and that neither disk nor
 * history has.
 */
function unknownNotes(vault: Vault, path: string, known: readonly string[]): string[] {
  const index = vault.note(path);
  const [paths, stems] = [new Set(known), new Set(known.map((file) => foldCase(stemOf(file))))];
  const linked = hostLinks(index, vault).flatMap((link) => {
    const target = resolve(link, index, vault);
    if (target.kind !== "missing" || (link.syntax === "wiki" && stems.has(foldCase(stemOf(link.target))))) return [];
    return nameOf(target.wanted).includes(".") ? target.wanted : `${target.wanted}.md`;
  });
  const named = barePaths(index).flatMap((mention) => (mention.pointer ? joinPath(folderOf(path), mention.path) : []));
  return [...linked, ...named].filter(
    (file) => isMarkdown(file) && !paths.has(file) && vault.folder.locate(file).kind === "missing",
  );
}

function bytesOf(goal: Goal): Buffer | undefined {
  return goal.kind === "put" && goal.version?.kind === "file" ? goal.version.bytes : undefined;
}

/** Removes the entries for erased and quarantined notes from each index to restore. A release puts the latter back. */
export function withoutRemovedNotes(goals: readonly Goal[], { history, files, folder }: Lineage): readonly Goal[] {
  if (!history) return goals;
  const known = [...files.values()].flatMap((revisions) => revisions.at(-1)?.path ?? []);
  const held = [
    ...known.filter((path) => history.isQuarantined(path)),
    ...[...quarantinedPaths(history.dataDir)].filter((path) => folder.locate(path).kind === "missing"),
  ];
  const lastErasure = history.steps.findLast(({ entry }) => entry.erases)?.entry.seq ?? -1;
  if (held.length === 0 && lastErasure < 0) return goals;
  const restored = new Map<string, Buffer>();
  for (const goal of goals) {
    const [{ path }, bytes] = [goal.tip, bytesOf(goal)];
    if (bytes && path !== undefined && !held.includes(path)) restored.set(path, bytes);
  }
  const vault = openVault(new RestoredFolder(folder, restored));
  return goals.flatMap((goal) => {
    const { path = "", entry, contentHash } = goal.tip;
    const bytes = restored.get(path);
    if (!bytes || goal.kind !== "put" || !isIndex(vault, path)) return goal;
    // Earlier releases of `forget` left the old versions of an index that was deleted at the time.
    const isOlder = (goal.from?.entry?.seq ?? lastErasure) < lastErasure;
    const index = new FileEdit(vault, path, bytes);
    if (index.drop(new Set([...held, ...(isOlder ? unknownNotes(vault, path, known) : [])])).length === 0) return goal;
    const version = fileVersion(index.bytes);
    const isInPlace = entry !== undefined && history.contentHash(version.digest) === contentHash;
    return isInPlace ? [] : { tip: goal.tip, kind: "put", version, from: undefined };
  });
}
