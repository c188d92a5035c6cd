import { randomBytes } from "node:crypto";
import { RotbenchError } from "../../base/errors.ts";
import type { Draft } from "../../integrity/log/batch.ts";
import { currentStep } from "../../integrity/log/changes.ts";
import { fileVersion, linkVersion, type Version } from "../../integrity/log/content.ts";
import { DataDir } from "../../integrity/log/data-dir.ts";
import { commitment } from "../../integrity/log/entry.ts";
import type { History } from "../../integrity/log/history.ts";
import { Payloads } from "../../integrity/log/payloads.ts";
import type { Plan } from "../../integrity/log/writer.ts";
import { memoryGraph } from "../../vault/links/graph.ts";
import type { Vault } from "../../vault/vault.ts";
import { type FileEdit, indexFiles } from "../files/file-edit.ts";
import {
  createNoteFile,
  type NoteFile,
  readNoteFile,
  removeNoteFile,
  requireRemovable,
  requireVacant,
} from "../files/note-file.ts";
import { reinsertEntries, removeEntries } from "./index-entries.ts";
import { Quarantine, type QuarantinedNote, type QuarantineRecord, recordText } from "./store.ts";

const versionOf = ({ kind, bytes }: NoteFile): Version => (kind === "link" ? linkVersion(bytes) : fileVersion(bytes));

/** Whether the owner signed a quarantine record. A record that is older than the history is released unsigned. */
function isVouchedFor(held: QuarantinedNote, history: History, payloads: Payloads): boolean {
  const { entry } = history.stepsOf(held.path).find((step) => step.entry.seq === held.entry) ?? {};
  if (entry?.reason === "quarantine" && payloads.content(entry)?.toString() === held.seal) return true;
  if (held.entry === null && !history.isQuarantined(held.path)) return false;
  throw new RotbenchError(`cannot release ${held.path}: its record in the quarantine is not the one that was signed`);
}

export function planRelease({ vault, history, paths, wasCutShort }: MoveRequest): Move {
  const vaultDir = vault.folder;
  const dataDir = new DataDir(vaultDir);
  const [quarantine, payloads] = [new Quarantine(dataDir), new Payloads(dataDir)];
  const wanted = paths.flatMap((path) => quarantine.notes.find((note) => note.path === path) ?? []);
  // The notes that an interrupted release has already put back.
  const back = new Map(
    wanted.flatMap((held) => {
      const file = readNoteFile(vaultDir, held.path);
      return file?.kind === held.kind && commitment(file.bytes) === held.hash ? [[held, file.bytes] as const] : [];
    }),
  );
  const done = paths.filter((path) => !wanted.some((held) => held.path === path));
  for (const path of done) {
    if ((wasCutShort || back.size > 0) && !history?.isQuarantined(path) && readNoteFile(vaultDir, path)) continue;
    const why = history?.isQuarantined(path) ? "has no readable copy in this quarantine" : "is not in quarantine";
    throw new RotbenchError(`${vaultDir.display(path)} ${why}`);
  }
  const lastEntry = (path: string): number | null => history?.stepsOf(path).at(-1)?.entry.seq ?? null;
  const indexes = indexFiles(
    vault,
    wanted.flatMap((held) => held.indexes.map(({ path }) => path)),
  );
  const drafts: Draft[] = [];
  let isSigned = true;
  // Last in, first out, which restores each index byte for byte.
  const released = wanted
    .sort((a, b) => b.order - a.order)
    .map((held) => {
      const { path, local } = held;
      const isVouched = history !== undefined && isVouchedFor(held, history, payloads);
      const file = { ...held, bytes: back.get(held) ?? quarantine.verifiedBytes(held) };
      if (!back.has(held)) requireVacant(vaultDir, path);
      for (const removed of held.indexes)
        for (const index of indexes) if (index.path === removed.path) reinsertEntries(index, path, removed);
      const isRecorded = isVouched && back.has(held) && history.stepsOf(path).at(-1)?.entry.reason === "release";
      const entry = isRecorded ? lastEntry(path) : isVouched ? history.steps.length + drafts.length : null;
      if (isVouched && !isRecorded)
        drafts.push({ op: "write", reason: "release", path, version: () => versionOf(file), ...(local && { local }) });
      isSigned &&= isVouched;
      return { file: back.has(held) ? undefined : file, path, entry };
    });
  const apply = (): void => {
    for (const { file, path } of released) if (file) createNoteFile(vaultDir, path, file);
  };
  const notes = [
    ...done.map((path) => ({ path, entry: lastEntry(path) })),
    ...released.map(({ path, entry }) => ({ path, entry })),
  ];
  const move = withIndexes({ drafts, apply, notes, linkedFrom: [] }, indexes, isSigned ? history : undefined);
  return {
    ...move,
    apply() {
      move.apply();
      for (const held of wanted) quarantine.remove(held);
    },
  };
}

export interface Moved {
  readonly path: string;
  /** The history's entry; null where nothing was recorded. */
  readonly entry: number | null;
}

export interface Move extends Required<Plan> {
  readonly notes: readonly Moved[];
  readonly indexes: readonly Moved[];
  /** The notes that still link to a quarantined one. */
  readonly linkedFrom: readonly string[];
}

/** schema/quarantine-report.schema.json describes each key. */
export interface QuarantineReport extends Omit<Move, keyof Plan> {
  readonly version: 1;
  readonly action: "list" | "quarantine" | "release";
  readonly hasHistory?: boolean;
  readonly held: readonly (Moved & { readonly time: string })[];
  readonly damaged: readonly string[];
}

/** Adds the indexes that changed to a plan for the notes. */
export function withIndexes(move: Omit<Move, "indexes">, all: readonly FileEdit[], history: History | undefined): Move {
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
  /** The history ended in an uncommitted batch, which may be an interrupted run of this same command. */
  readonly wasCutShort: boolean;
}

export function planQuarantine({ vault, history, paths, wasCutShort }: MoveRequest): Move {
  const vaultDir = vault.folder;
  const quarantine = new Quarantine(new DataDir(vaultDir));
  quarantine.folder.requireOwn();
  const indexes = indexFiles(vault).filter(({ path }) => !paths.includes(path));
  const files = new Map(paths.map((path) => [path, readNoteFile(vaultDir, path)]));
  const stillListing = (held: QuarantinedNote): FileEdit[] =>
    indexes.filter(
      (index) => held.indexes.some(({ path }) => path === index.path) && index.cuts(new Set([held.path])).length > 0,
    );
  // Copies that an interrupted quarantine made before it changed anything else.
  const stale = quarantine.notes.filter((held) => {
    const file = files.get(held.path);
    const isCopy = file && commitment(file.bytes) === held.hash && !history?.isQuarantined(held.path);
    return isCopy && stillListing(held).length === held.indexes.length;
  });
  const records: QuarantineRecord[] = quarantine.notes.filter((held) => !stale.includes(held));
  const moved = paths.flatMap((path) =>
    files.get(path) ? [] : (quarantine.notes.find((held) => held.path === path) ?? []),
  );
  for (const held of moved) for (const index of stillListing(held)) index.drop(new Set([held.path]));
  const fresh = paths.filter((path) => !moved.some((held) => held.path === path));
  if (fresh.length === 0 && !wasCutShort && !indexes.some(({ isChanged }) => isChanged))
    throw new RotbenchError(`${vaultDir.display(paths[0] as string)} is already in quarantine`);
  const taken = fresh.map((path, i) => {
    const file = files.get(path);
    if (!file) throw new RotbenchError(`there is no ${path} in ${vaultDir.name}`);
    requireRemovable(vaultDir, path);
    const removed = records.flatMap((record) => record.indexes);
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
          removeEntries(
            index,
            path,
            removed.filter((other) => other.path === index.path),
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
      quarantine.add(randomBytes(8).toString("hex"), record, bytes);
      for (const held of stale) if (held.path === record.path) quarantine.remove(held);
      quarantine.removeStrays((stray) => stray.equals(bytes));
      removeNoteFile(vaultDir, record.path, bytes);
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
