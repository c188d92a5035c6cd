import os from "node:os";
import path from "node:path";
import type { Recorded, RecordOptions } from "../api.ts";
import { RotbenchError } from "../base/errors.ts";
import { pathWithin, plannedRealPath } from "../base/fs/real-path.ts";
import { once } from "../base/lazy.ts";
import { refuseSecondHistory } from "../integrity/copies.ts";
import { defaultKeyPath, readSeed } from "../integrity/keys.ts";
import type { Draft } from "../integrity/log/batch.ts";
import { type Change, isOnlyElsewhere } from "../integrity/log/changes.ts";
import { DataDir } from "../integrity/log/data-dir.ts";
import { versionAt } from "../integrity/log/files.ts";
import type { History } from "../integrity/log/history.ts";
import { Payloads } from "../integrity/log/payloads.ts";
import { readPin } from "../integrity/log/pin.ts";
import { firstFolderOf } from "../integrity/log/set-aside.ts";
import { signerOf } from "../integrity/log/signer.ts";
import { vaultDirOf } from "../integrity/log/vault-dir.ts";
import { type Probe, Writer } from "../integrity/log/writer.ts";
import type { StoreRecords } from "../vault/integrity.ts";
import { recordsToRecord, toRecord } from "../vault/to-record.ts";
import { knownSpelling } from "./find-vault.ts";

/** Opens the history of a vault, or of a store with these `storeRecords`, for its owner. */
export function ownerWriter(dir: string, keyFile: string | undefined, storeRecords?: StoreRecords): Writer {
  const vaultDir = storeRecords?.vaultDir ?? vaultDirOf(dir);
  const signer = signerOf(readSeed(keyFile ?? defaultKeyPath(), vaultDir.root));
  const probe: Probe = (file) => (storeRecords ? storeRecords.versionAt(file) : versionAt(vaultDir, file))?.digest;
  return new Writer(new DataDir(vaultDir), signer, probe, signer.key);
}

/** The default actor. */
export const account: () => string | undefined = once(() => {
  try {
    return os.userInfo().username;
  } catch {
    return undefined;
  }
});

/**
 * The entry that holds a parent's content: its entry among the `changes`, which start at `first`, or else its newest.
 */
function entryOfParent(history: History, note: string, changes: readonly Change[], first: number): number {
  const { vaultDir } = history.dataDir;
  const named = [path.resolve(vaultDir.root, note), plannedRealPath(note)].flatMap(
    (file) => pathWithin(vaultDir.root, file) ?? [],
  );
  for (const file of named.map((typed) => knownSpelling(vaultDir, typed))) {
    const index = changes.findIndex((change) => change.path === file && change.digest !== undefined);
    const seq = index >= 0 ? first + index : history.stepsOf(file).findLast(({ mark }) => mark?.contentHash)?.entry.seq;
    if (seq !== undefined) return seq;
  }
  throw new RotbenchError(`${note} is not a note of ${vaultDir.name}, so nothing can be derived from it`);
}

function plan(
  history: History,
  options: RecordOptions,
  storeRecords: StoreRecords | undefined,
): { drafts: Draft[]; listed: Recorded["changes"] } {
  const { actor = account(), source, derivedFrom: parents = [] } = options;
  const {
    changes: found,
    start,
    covers,
    isLocal,
    versionOf,
  } = storeRecords ? recordsToRecord(history, storeRecords) : toRecord(history, options.notes);
  const payloads = once(() => new Payloads(history.dataDir));
  const changes = found.filter((change) => !isOnlyElsewhere(change, payloads));
  const first = history.steps.length + start.length;
  const entries = [...new Set(parents.map((note) => entryOfParent(history, note, changes, first)))];
  const listed: Recorded["changes"] = changes.map(({ path, recorded, digest }, i) => ({
    entry: first + i,
    change: digest === undefined ? "removed" : recorded ? "changed" : "added",
    note: path ?? (recorded && payloads().details(recorded.entry)?.path) ?? null,
  }));
  const drafts = listed.map(({ entry, change, note }, i): Draft => {
    const origin = { path: note ?? undefined, pathHash: changes[i]?.pathHash, actor, source };
    if (change === "removed" || note === null) return { ...origin, op: "delete" };
    // A parent that is recorded alongside is not derived from its siblings.
    const derivedFrom = entries.length === 0 || entries.includes(entry) ? undefined : entries;
    return {
      ...origin,
      op: "write",
      derivedFrom,
      version: () => versionOf(note),
      ...(isLocal(note) && { local: true }),
    };
  });
  // The last entry bears it, so that a batch that was cut short does not answer for files that it never reached.
  if (covers) drafts.push({ ...(drafts.pop() ?? { op: "event", actor, action: "cover skills" }), covers });
  return { drafts: [...start, ...drafts], listed };
}

/** Appends what changed, in one batch. */
export function record(writer: Writer, options: RecordOptions, storeRecords?: StoreRecords): Recorded {
  const { history } = writer;
  if (![options.actor, options.source].every((text) => text === undefined || typeof text === "string"))
    throw new RotbenchError("the actor and the source must be text");
  if (history.dataDir.vaultDir.holdsOnlyHistory && !storeRecords)
    throw new RotbenchError("a store's file is recorded with `rotbench record`, or through `guardStore`");
  if (history.size === 0 && !firstFolderOf(history)) refuseSecondHistory(history.dataDir.vaultDir);
  // Plan once before locking, so that a refused first call, such as one on the wrong folder, creates no files.
  if (history.steps.length === 0 && !history.dataDir.stats("") && !readPin(history.dataDir.vaultDir.root))
    plan(history, options, storeRecords);
  let changes: Recorded["changes"] = [];
  writer.append(() => {
    const { drafts, listed } = plan(history, options, storeRecords);
    changes = listed;
    return { drafts };
  });
  return { signer: writer.signer.key, entries: history.steps.length, changes };
}
