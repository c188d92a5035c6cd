import os from "node:os";
import path from "node:path";
import { prepareToCheckSignature, SIGNATURE_PATH } from "../../integrity/signature.ts";
import { type Config, NO_CONFIG } from "../../vault/config/config.ts";
import { CONFIG_PATH, readConfig } from "../../vault/config/read.ts";
import { runAudit } from "../../engine/audit-outcome.ts";
import type { Finding } from "../../engine/outcome.ts";
import type { RunOptions } from "../../engine/run.ts";
import { imports } from "../../notes/imports.ts";
import { Custody } from "../../vault/integrity.ts";
import { projectAround } from "../../vault/home.ts";
import { importTarget } from "../../vault/links/import-targets.ts";
import type { Memory } from "../../vault/memory.ts";
import { openMemory } from "../../vault/open.ts";
import { isWorthEntering } from "../../repo/repository.ts";
import { AUDIT_RULES } from "../../engine/audit-rules.ts";
import { pathWithin, plannedRealPath } from "../../base/fs/real-path.ts";
import type { Circumstances } from "../../vault/vault.ts";
import { ForgivingFolder, troubleOf } from "./forgiving-folder.ts";
import type { Reading } from "./hosts.ts";

/** A folder to look in: a host's, or the project, which has no layout beforehand. */
export interface Place extends Partial<Reading> {
  readonly root: string;
  /** How the report names it. */
  readonly label: string;
}

export interface OpenPlace extends Place {
  readonly folder: ForgivingFolder;
  readonly memory: Memory;
  /** What is wrong with the folder's configuration. The defaults apply, so that a bad one hides no poison. */
  readonly configFault: string | undefined;
}

export function shownIn({ label }: Place, file: string): string {
  return file === "" ? label : path.posix.join(label, file);
}

function configOf(folder: ForgivingFolder): [Config, fault?: string] {
  const checks = AUDIT_RULES.map(({ id }) => id);
  try {
    return [readConfig(folder, undefined, checks)];
  } catch (error) {
    return [NO_CONFIG, troubleOf(error)];
  }
}

/** The folders, not yet entered, through which an import leads. */
function importedFolders(memory: Memory): string[] {
  const targets = memory.notes
    .filter((note) => memory.member(note).importing)
    .flatMap((note) => imports(note).map((entry) => importTarget(entry.path, note, memory)));
  return memory.folder.listing.unentered.filter((inner) => targets.some((target) => target?.startsWith(`${inner}/`)));
}

/** Finds the memory in a place. `imported` are folders to enter besides those that the place allows. */
export function openPlace(place: Place, { today, signer }: Circumstances, imported: readonly string[] = []): OpenPlace {
  const { root, only, layout, recognise } = place;
  const home = pathWithin(root, plannedRealPath(os.homedir()));
  const isAllowed = (inner: string): boolean =>
    inner !== home && (!only || only.includes(inner.split("/")[0] ?? "") || imported.includes(inner));
  const folder = new ForgivingFolder(root, (inner) => isWorthEntering(inner) && isAllowed(inner));
  const custody = new Custody(folder, { signer });
  const [config, configFault] = configOf(folder);
  const memory = openMemory(folder, recognise ? undefined : layout, {
    today,
    // One pin serves many stores, and it is no rot that some of them were never signed.
    signer: folder.locate(SIGNATURE_PATH).kind === "missing" ? undefined : signer,
    config: { ...config, trusted: custody.ownerVouchesFor(CONFIG_PATH) },
    custody,
    repository: only ? undefined : projectAround(folder),
  });
  const more = only ? importedFolders(memory).filter((inner) => !imported.includes(inner)) : [];
  return more.length > 0
    ? openPlace(place, { today, signer }, [...imported, ...more])
    : { ...place, folder, memory, configFault };
}

/** The audit's findings, or why there was no audit. */
export function auditPlace({ folder, memory }: OpenPlace, pace: RunOptions): readonly Finding[] | string {
  if (memory.stores.size === 0) return "its notes are all ignored";
  try {
    if (!memory.custody.applies) prepareToCheckSignature(folder);
    const { findings } = runAudit(memory, pace);
    // With a file unread, the signature seems out of date whether it is or not.
    return folder.failures.size > 0 ? findings.filter(({ note }) => note !== SIGNATURE_PATH) : findings;
  } catch (error) {
    return troubleOf(error);
  }
}
