// What the owner's next `record` would append.

import path from "node:path";
import { RotbenchError } from "../base/errors.ts";
import { Folder } from "../base/fs/folder.ts";
import { pathWithin } from "../base/fs/real-path.ts";
import type { VaultDir } from "../base/fs/write-whole.ts";
import { once } from "../base/lazy.ts";
import { foldersOf } from "../base/paths.ts";
import type { Draft } from "../integrity/log/batch.ts";
import { type Change, currentStep, differences } from "../integrity/log/changes.ts";
import type { Version } from "../integrity/log/content.ts";
import { FILES } from "../integrity/log/data-dir.ts";
import type { Coverage } from "../integrity/log/entry.ts";
import { versionAt } from "../integrity/log/files.ts";
import type { History } from "../integrity/log/history.ts";
import { standingOf } from "../integrity/log/standing.ts";
import { repositoryRootAround } from "../repo/checkout.ts";
import { Repository } from "../repo/repository.ts";
import { isWorthEntering } from "../repo/tree.ts";
import { covered } from "./covered.ts";
import { entriesOf, type StoreRecords } from "./integrity.ts";

export interface ToRecord {
  readonly changes: readonly Change[];
  /** The entry that begins a history, if there is none yet. */
  readonly start: readonly Draft[];
  /** Set where this recording is the first to answer for skills. */
  readonly covers?: Coverage | undefined;
  isLocal(path: string): boolean;
  versionOf(path: string): Version | undefined;
}

/** Those of `files` that git ignores, so that a clone will lack them. Only the folders above them are listed. */
export function localFiles(vaultDir: VaultDir, files: readonly string[]): ReadonlySet<string> {
  const root = repositoryRootAround(vaultDir.root);
  if (root === undefined) return new Set();
  const prefix = pathWithin(root, vaultDir.root) ?? "";
  const fromRoot = (file: string): string => path.posix.join(prefix, file);
  const log = fromRoot(`.rotbench/${FILES.log}`);
  const onTheWay = new Set([log, ...files.map(fromRoot)].flatMap(foldersOf));
  const repository = new Repository(root, false, new Folder(root, (folder) => onTheWay.has(folder)));
  // Where git ignores the history too, there are no clones to allow for.
  return new Set(repository.isIgnored(log) ? [] : files.filter((file) => repository.isIgnored(fromRoot(file))));
}

/** Normalises a note's path from the vault's root. Refuses one that `audit` never sees, since it would look deleted. */
function within({ root, name }: VaultDir, note: string): string {
  const inside = pathWithin(root, path.resolve(root, note));
  const isOurs = /^(?:\.git|\.rotbench\/(?:history|payloads))(?:\/|$)/.test(inside ?? "");
  if (inside && !isOurs && foldersOf(inside).every(isWorthEntering)) return inside;
  throw new RotbenchError(`${note} is not a note of ${name}`);
}

function namedChanges(history: History, notes: readonly string[], versionOf: ToRecord["versionOf"]): Change[] {
  const { vaultDir } = history.dataDir;
  return [...new Set(notes.map((note) => within(vaultDir, note)))].flatMap((file) => {
    const [digest, steps] = [versionOf(file)?.digest, history.stepsOf(file)];
    if (digest === undefined && steps.length === 0) throw new RotbenchError(`there is no ${file} in ${vaultDir.name}`);
    const change = { path: file, pathHash: history.pathHash(file), digest, recorded: currentStep(steps) };
    const state = standingOf(history, file, digest)?.state;
    return state === "current" || (state === "merged" && digest === undefined) ? [] : [change];
  });
}

/** With `notes`, only those are looked at, and the vault is not walked once it has a history. */
export function toRecord(history: History, notes: readonly string[] | undefined): ToRecord {
  const { vaultDir } = history.dataDir;
  const folder = once(() => new Folder(vaultDir.root, isWorthEntering));
  const scope = once(() => covered(folder(), history.first?.covers));
  // Only the last is kept: one note is then read once, and a large batch is never all in memory.
  let last: { file: string; version: Version | undefined } | undefined;
  const versionOf = (file: string): Version | undefined => {
    if (last?.file !== file) last = { file, version: versionAt(vaultDir, file) };
    return last.version;
  };
  const changes = notes
    ? namedChanges(history, notes, versionOf)
    : differences(history, entriesOf(folder()), scope().has, (file) => versionOf(file)?.digest).filter(
        // What git merged or put back is recorded as it is now. What it only took away, as into a stash, may return.
        ({ byGit, digest }) => byGit !== "older" || digest !== undefined,
      );
  const isFirst = history.steps.length === 0;
  if (isFirst && changes.length === 0) throw new RotbenchError(`${vaultDir.name} holds no notes`);
  const written = changes.flatMap(({ path, digest }) => (digest && path) ?? []);
  const local = once(() => localFiles(vaultDir, written));
  return {
    changes,
    versionOf,
    start: isFirst ? [{ op: "start", covers: scope().coverage }] : [],
    covers: isFirst || (!notes && history.coversSkillsAt === undefined) ? scope().coverage : undefined,
    isLocal(file) {
      // Asking git's rules costs more than the rest of an append, so a named note keeps the answer that it had.
      const recorded = notes && currentStep(history.stepsOf(file));
      return recorded ? recorded.entry.local === true : local().has(file);
    },
  };
}

/** The same for the records of a store. */
export function recordsToRecord(history: History, { paths, versionAt }: StoreRecords): ToRecord {
  return {
    changes: differences(
      history,
      paths,
      () => true,
      (id) => versionAt(id)?.digest,
    ),
    start: history.steps.length === 0 ? [{ op: "start", covers: "store" }] : [],
    isLocal: () => false,
    versionOf: versionAt,
  };
}
