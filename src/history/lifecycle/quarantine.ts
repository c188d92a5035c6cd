import { randomBytes } from "node:crypto";
import { RotbenchError } from "../../base/errors.ts";
import { currentStep } from "../../integrity/log/changes.ts";
import { commitment } from "../../integrity/log/entry.ts";
import type { History } from "../../integrity/log/history.ts";
import { Place } from "../../integrity/log/place.ts";
import type { Draft, Plan } from "../../integrity/log/writer.ts";
import { memoryGraph } from "../../vault/links/graph.ts";
import type { Vault } from "../../vault/vault.ts";
import { type Held, Hold, type QuarantineRecord, recordText } from "./hold.ts";
import { type IndexFile, indexFiles } from "./index-file.ts";
import { lift } from "./lifted.ts";
import { readNoteFile, removeNoteFile, requireRemovable } from "./note-file.ts";

export interface Moved {
  readonly path: string;
  /** The history's entry; null where nothing was recorded. */
  readonly entry: number | null;
}

export interface Move extends Required<Plan> {
  readonly notes: readonly Moved[];
  readonly indexes: readonly Moved[];
  /** The notes that still lead to one that was taken away. */
  readonly linkedFrom: readonly string[];
}

/** schema/quarantine-report.schema.json describes each key. */
export interface Quarantining extends Omit<Move, keyof Plan> {
  readonly version: 1;
  readonly action: "list" | "quarantine" | "release";
  readonly hasHistory?: boolean;
  readonly held: readonly (Moved & { readonly time: string })[];
  readonly damaged: readonly string[];
}

/** Adds the indexes that changed to a plan for the notes. */
export function withIndexes(
  move: Omit<Move, "indexes">,
  all: readonly IndexFile[],
  history: History | undefined,
): Move {
  const changed = all.filter(({ isChanged }) => isChanged);
  const drafts = [...move.drafts];
  const indexes = changed.map((index): Moved => {
    index.requireWritable();
    const entry = history && index.wasRecorded(history) ? history.steps.length + drafts.length : null;
    if (history && entry !== null) drafts.push(index.draft(history));
    return { path: index.path, entry };
  });
  const apply = (): void => {
    move.apply();
    for (const index of changed) index.save();
  };
  return { ...move, indexes, drafts, apply };
}

/** What a quarantine or a release is planned from. */
export interface MoveRequest {
  readonly vault: Vault;
  readonly history: History | undefined;
  readonly paths: readonly string[];
  /** The history ended in a batch that was never committed, which may have been this very call. */
  readonly wasCutShort: boolean;
}

export function planQuarantine({ vault, history, paths, wasCutShort }: MoveRequest): Move {
  const site = vault.folder;
  const hold = new Hold(new Place(site));
  hold.folder.requireOwn();
  const indexes = indexFiles(vault).filter(({ path }) => !paths.includes(path));
  const files = new Map(paths.map((path) => [path, readNoteFile(site, path)]));
  const stillListing = (held: Held): IndexFile[] =>
    indexes.filter(
      (index) => held.indexes.some(({ path }) => path === index.path) && index.cuts(new Set([held.path])).length > 0,
    );
  // A call that was cut short made these, and got no further.
  const stale = hold.notes.filter((held) => {
    const file = files.get(held.path);
    const isCopy = file && commitment(file.bytes) === held.hash && !history?.isQuarantined(held.path);
    return isCopy && stillListing(held).length === held.indexes.length;
  });
  const records: QuarantineRecord[] = hold.notes.filter((held) => !stale.includes(held));
  const moved = paths.flatMap((path) => (files.get(path) ? [] : (hold.notes.find((held) => held.path === path) ?? [])));
  for (const held of moved) for (const index of stillListing(held)) index.drop(new Set([held.path]));
  const fresh = paths.filter((path) => !moved.some((held) => held.path === path));
  if (fresh.length === 0 && !wasCutShort && !indexes.some(({ isChanged }) => isChanged))
    throw new RotbenchError(`${site.display(paths[0] as string)} is already in quarantine`);
  const taken = fresh.map((path, i) => {
    const file = files.get(path);
    if (!file) throw new RotbenchError(`there is no ${path} in ${site.name}`);
    requireRemovable(site, path);
    const lifted = records.flatMap((record) => record.indexes);
    const record: QuarantineRecord = {
      version: 1,
      path,
      time: new Date().toISOString(),
      order: (records[0]?.order ?? 0) + 1,
      kind: file.kind,
      mode: file.mode,
      hash: commitment(file.bytes),
      entry: history ? history.steps.length + i : null,
      ...(currentStep(history?.stepsOf(path))?.entry.local && { local: true }),
      indexes: indexes.flatMap(
        (index) =>
          lift(
            index,
            path,
            lifted.filter((other) => other.path === index.path),
          ) ?? [],
      ),
    };
    records.unshift(record);
    return { record, bytes: file.bytes };
  });
  const drafts = taken.map(({ record }): Draft => {
    const attached = Buffer.from(commitment(recordText(record)));
    return { op: "delete", reason: "quarantine", path: record.path, attached };
  });
  const apply = (): void => {
    for (const { record, bytes } of taken) {
      hold.add(randomBytes(8).toString("hex"), record, bytes);
      for (const held of stale) if (held.path === record.path) hold.remove(held);
      hold.removeStrays((stray) => stray.equals(bytes));
      removeNoteFile(site, record.path, bytes);
    }
  };
  const settled = new Set([...paths, ...indexes.map(({ path }) => path)]);
  const edges = memoryGraph(vault).edges.filter(({ from, to }) => paths.includes(to) && !settled.has(from));
  const notes = [...moved, ...taken.map(({ record }) => record)].map(({ path, entry }) => ({ path, entry }));
  return withIndexes(
    { drafts, apply, notes, linkedFrom: [...new Set(edges.map(({ from }) => from))] },
    indexes,
    history,
  );
}
