// Keeps the indexes right in a restore: they list the notes that come back, and none that go, are erased or are in
// quarantine.

import { foldCase } from "../../base/compare.ts";
import { folderWith } from "../../base/fs/overlay-folder.ts";
import { folderOf, isMarkdown, joinPath, nameOf, stemOf } from "../../base/paths.ts";
import { countUpTo } from "../../base/span.ts";
import { fileVersion } from "../../integrity/log/content.ts";
import { barePaths } from "../../notes/bare-paths.ts";
import { hostLinks, resolve } from "../../vault/links/resolve.ts";
import { openVault } from "../../vault/open.ts";
import type { Vault } from "../../vault/vault.ts";
import { FileEdit } from "../files/file-edit.ts";
import { isIndex } from "../files/index-cuts.ts";
import { isText } from "../files/note-file.ts";
import { reinsertEntries, removeEntries } from "../quarantine/index-entries.ts";
import { quarantinedPaths } from "../quarantine/store.ts";
import type { Goal } from "./goals.ts";
import type { Lineage } from "./lineage.ts";
import type { Move } from "./plan.ts";
import type { Revision } from "./revision.ts";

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
  const vault = openVault(folderWith(folder, restored));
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

/** Gives a note the line that it had in one of the `versions` of an index: when it was written, or else first after. */
function relist(index: FileEdit, vault: Vault, note: Revision, versions: readonly Revision[]): void {
  const { path = "", batch } = note;
  if (index.cuts(new Set([path])).length > 0) return;
  const words = foldCase(stemOf(path)).split(/[^a-z\d]+/);
  const then = countUpTo(versions, batch, (version) => version.batch);
  for (const version of versions.slice(then && then - 1)) {
    const bytes = version.bytes();
    // Parsing is slow, and a version that lacks the note's name has no line for it.
    const text = bytes && isText(bytes) ? foldCase(version.text() ?? "") : undefined;
    if (!bytes || text === undefined || !words.every((word) => text.includes(word))) continue;
    const entries = removeEntries(new FileEdit(vault, index.path, bytes), path, []);
    if (!entries) continue;
    reinsertEntries(index, path, entries);
    return;
  }
}

/** The indexes that must change along with these moves. No line comes from a revision that `isTainted`. */
export function indexGoals(
  moves: readonly Move[],
  lineage: Lineage,
  mayChange: (path: string) => boolean,
  isTainted: (of: Revision) => boolean,
): Goal[] {
  const notes = moves.filter(({ path, before, after }) => isMarkdown(path) && !before !== !after);
  if (notes.length === 0) return [];
  const going = new Set(notes.flatMap(({ path, after }) => (after ? [] : path)));
  const restored = new Map(
    moves.flatMap(({ path, after }) => (after?.kind === "file" && after.bytes ? [[path, after.bytes] as const] : [])),
  );
  const vault = openVault(folderWith(lineage.folder, restored));
  return vault.notes.flatMap(({ path }): Goal | [] => {
    const revisions = isIndex(vault, path) && !going.has(path) && mayChange(path) ? lineage.revisionsAt(path) : [];
    const tip = revisions.at(-1);
    const bytes =
      tip && (restored.get(path) ?? (tip.kind === "file" ? lineage.contents.onDisk(path)?.bytes : undefined));
    if (!tip || !bytes || !isText(bytes)) return [];
    const index = new FileEdit(vault, path, bytes);
    index.drop(going);
    const clean = revisions.filter((revision) => !isTainted(revision));
    for (const { after, from = -1 } of notes) {
      const note = after && lineage.recorded[from];
      if (note) relist(index, vault, note, clean);
    }
    return index.isChanged ? { tip, kind: "put", version: fileVersion(index.bytes), from: undefined } : [];
  });
}
