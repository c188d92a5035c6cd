// Plans a quarantine and a release. Whatever can refuse does so here, before anything is written.
import { randomBytes } from "node:crypto";
import { RotbenchError } from "../errors.ts";
import { currentStep } from "../history/changes.ts";
import { fileVersion, linkVersion, type Version } from "../history/content.ts";
import { commitment } from "../history/entry.ts";
import type { History } from "../history/history.ts";
import { Payloads } from "../history/payloads.ts";
import { Place } from "../history/place.ts";
import type { Draft, Plan } from "../history/writer.ts";
import { memoryGraph } from "../memory/graph.ts";
import type { Memory } from "../memory/memory.ts";
import { type Held, Hold, type QuarantineRecord, recordText } from "./hold.ts";
import { type IndexFile, indexFiles } from "./index-file.ts";
import { lift, putBack } from "./lifted.ts";
import {
  createNoteFile,
  type NoteFile,
  readNoteFile,
  removeNoteFile,
  requireRemovable,
  requireVacant,
} from "./note-file.ts";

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

const versionOf = ({ kind, bytes }: NoteFile): Version => (kind === "link" ? linkVersion(bytes) : fileVersion(bytes));

/** Adds the indexes that changed to a plan for the notes. */
function withIndexes(move: Omit<Move, "indexes">, all: readonly IndexFile[], history: History | undefined): Move {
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

export function planQuarantine(memory: Memory, history: History | undefined, paths: readonly string[]): Move {
  const site = memory.folder;
  const hold = new Hold(new Place(site));
  hold.folder.requireOwn();
  const indexes = indexFiles(memory).filter(({ path }) => !paths.includes(path));
  const records: QuarantineRecord[] = [...hold.notes];
  const taken = paths.map((path, i) => {
    const file = readNoteFile(site, path);
    if (!file && records.some((record) => record.path === path))
      throw new RotbenchError(`${site.display(path)} is already in quarantine`);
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
      removeNoteFile(site, record.path, bytes);
    }
  };
  const settled = new Set([...paths, ...indexes.map(({ path }) => path)]);
  const edges = memoryGraph(memory).edges.filter(({ from, to }) => paths.includes(to) && !settled.has(from));
  const notes = taken.map(({ record: { path, entry } }) => ({ path, entry }));
  return withIndexes(
    { drafts, apply, notes, linkedFrom: [...new Set(edges.map(({ from }) => from))] },
    indexes,
    history,
  );
}

/** Whether the owner's entry vouches for a record. One from before the history has none, and is released unsigned. */
function isVouchedFor(held: Held, history: History, payloads: Payloads): boolean {
  const { entry } = history.stepsOf(held.path).find((step) => step.entry.seq === held.entry) ?? {};
  if (entry?.reason === "quarantine" && payloads.content(entry)?.toString() === held.seal) return true;
  if (held.entry === null && !history.isQuarantined(held.path)) return false;
  throw new RotbenchError(`cannot release ${held.path}: its record in the quarantine is not the one that was signed`);
}

export function planRelease(memory: Memory, history: History | undefined, paths: readonly string[]): Move {
  const site = memory.folder;
  const place = new Place(site);
  const [hold, payloads] = [new Hold(place), new Payloads(place)];
  const wanted = paths.map((path) => {
    const held = hold.notes.find((note) => note.path === path);
    if (held) return held;
    const why = history?.isQuarantined(path) ? "has no readable copy in this quarantine" : "is not in quarantine";
    throw new RotbenchError(`${site.display(path)} ${why}`);
  });
  const indexes = indexFiles(
    memory,
    wanted.flatMap((held) => held.indexes.map(({ path }) => path)),
  );
  const drafts: Draft[] = [];
  let isSigned = true;
  // Last in, first out, which gives each index its very bytes back.
  const released = wanted
    .sort((a, b) => b.order - a.order)
    .map((held) => {
      const { path, local } = held;
      const isVouched = history !== undefined && isVouchedFor(held, history, payloads);
      const file = { ...held, bytes: hold.verifiedBytes(held) };
      requireVacant(site, path);
      for (const lifted of held.indexes)
        for (const index of indexes) if (index.path === lifted.path) putBack(index, path, lifted);
      const entry = isVouched ? history.steps.length + drafts.length : null;
      if (isVouched)
        drafts.push({ op: "write", reason: "release", path, version: () => versionOf(file), ...(local && { local }) });
      isSigned &&= isVouched;
      return { file, path, entry };
    });
  const apply = (): void => {
    for (const { file, path } of released) createNoteFile(site, path, file);
  };
  const notes = released.map(({ path, entry }) => ({ path, entry }));
  const move = withIndexes({ drafts, apply, notes, linkedFrom: [] }, indexes, isSigned ? history : undefined);
  return {
    ...move,
    apply() {
      move.apply();
      for (const held of wanted) hold.remove(held);
    },
  };
}
