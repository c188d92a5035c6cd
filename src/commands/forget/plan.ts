import { RotbenchError } from "../../base/errors.ts";
import { stemOfCache } from "../../base/fs/cache-folder.ts";
import { sameName } from "../../base/fs/file-names.ts";
import { hasExpired } from "../../checks/audit/expired.ts";
import { Erasure } from "../../history/erasure/erasure.ts";
import { cachesOf, type Search } from "../../history/erasure/remains.ts";
import { derivedNotes, exportText, type ForgetReport, outlineOf, unreachedBy } from "../../history/erasure/report.ts";
import { declaredSubjects, isAbout, nameKey, slugsOf } from "../../history/erasure/subject.ts";
import {
  isGone,
  leftovers,
  matchingTargets,
  namedTargets,
  type Storage,
  type Target,
} from "../../history/erasure/targets.ts";
import { requireRemovable } from "../../history/files/note-file.ts";
import { Lineage } from "../../history/lineage/lineage.ts";
import { Quarantine } from "../../history/quarantine/store.ts";
import { DataDir } from "../../integrity/log/data-dir.ts";
import { payloadsElsewhere } from "../../integrity/log/elsewhere.ts";
import type { History } from "../../integrity/log/history.ts";
import type { Note } from "../../notes/note.ts";
import { memoryFor, type NamedNotes } from "../support/named-notes.ts";
import { reserve } from "./receipts.ts";

type Named = "subject" | "today" | "config" | "export" | "receipt" | "key" | "signer" | "actor";
export type ForgetOptions = { readonly [Key in Named]?: string | undefined } & {
  readonly expired?: boolean | undefined;
  readonly redact?: boolean | undefined;
  readonly apply?: boolean | undefined;
};

export interface Planned {
  readonly erasure: Erasure;
  readonly caches: readonly string[];
  readonly report: Omit<ForgetReport, keyof Search>;
}

function subjectTargets(storage: Storage, subject: string): Target[] {
  const [slugs, ids] = [slugsOf(subject), new Set<string>()];
  const test = (note: Note): boolean => {
    if (!isAbout(note, subject)) return false;
    for (const id of declaredSubjects(note).map(nameKey)) if (slugs.includes(id)) ids.add(id);
    return true;
  };
  const targets = matchingTargets(storage, test, true);
  if (ids.size < 2) return targets;
  throw new RotbenchError(`${[...ids].join(" and ")} may be two subjects; give --subject one of them at a time`);
}

function targetsOf(storage: Storage, paths: readonly string[], { subject, expired }: ForgetOptions): Target[] {
  if (subject !== undefined) return subjectTargets(storage, subject);
  if (!expired) return namedTargets(storage, paths);
  const { config, today } = storage.vault;
  // Otherwise, anyone who can edit the configuration could make the owner erase every note.
  if (storage.lineage.history && config.retention.size > 0 && !config.trusted)
    throw new RotbenchError(
      "the configuration sets a retention that the owner has not recorded; record it, or name it with --config",
    );
  return matchingTargets(storage, (note) => hasExpired(note, config, today), false);
}

/** `begun` are the paths of an earlier erasure that was interrupted. */
export function plan(
  named: NamedNotes,
  history: History | undefined,
  options: ForgetOptions,
  begun: readonly string[] = [],
): Planned {
  const vault = memoryFor(named, history, options);
  const lineage = Lineage.stored(vault.folder, history);
  const storage = {
    vault,
    lineage,
    elsewhere: history ? payloadsElsewhere(history, lineage.payloads) : [],
    quarantine: new Quarantine(new DataDir(named.vaultDir)),
  };
  const gone = begun.filter((path) => isGone(storage, path));
  const found = targetsOf(
    storage,
    named.paths.filter((path) => sameName(path, gone) === undefined),
    options,
  );
  const rest = leftovers(
    storage,
    gone.filter((path) => !found.some((target) => target.path === path)),
  );
  const erasure = new Erasure(storage, [...found, ...rest], options);
  const caches = erasure.isEmpty ? [] : cachesOf(erasure);
  if (options.apply) {
    for (const { file } of erasure.indexes) file.requireWritable();
    for (const { path, file } of erasure.targets) if (file) requireRemovable(named.vaultDir, path);
  }
  const report: Planned["report"] = {
    version: 1,
    applied: false,
    ...outlineOf(erasure),
    caches: new Set(caches.map(stemOfCache)).size,
    derived: erasure.isEmpty ? [] : derivedNotes(erasure),
    unreached: erasure.isEmpty ? [] : unreachedBy(erasure, options.export !== undefined),
    export: options.export ?? null,
    receipt: null,
  };
  return { erasure, caches, report };
}

export function writeExport({ erasure }: Planned, options: ForgetOptions): void {
  if (options.export !== undefined) reserve(options.export, 0o600)(exportText(erasure, options.subject));
}
