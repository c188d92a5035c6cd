import fs from "node:fs";
import { RotbenchError } from "../../base/errors.ts";
import { Folder } from "../../base/fs/folder.ts";
import { isFolder, pathWithin, realFolder, realPath } from "../../base/fs/real-path.ts";
import type { VaultDir } from "../../base/fs/write-whole.ts";
import { once } from "../../base/lazy.ts";
import { isMarkdown } from "../../base/paths.ts";
import { readSigner } from "../../integrity/keys.ts";
import { type Change, differences, isOnlyElsewhere } from "../../integrity/log/changes.ts";
import { DataDir } from "../../integrity/log/data-dir.ts";
import { noHistory } from "../../integrity/log/fault.ts";
import { versionAt } from "../../integrity/log/files.ts";
import type { History } from "../../integrity/log/history.ts";
import { requireUnaltered, trustedHistory } from "../../integrity/log/inspect.ts";
import { Payloads } from "../../integrity/log/payloads.ts";
import { hasHistoryBeside, isStoreFile, vaultDirOf } from "../../integrity/log/vault-dir.ts";
import { isWorthEntering } from "../../repo/tree.ts";
import { covered } from "../../vault/covered.ts";
import { entriesOf } from "../../vault/integrity.ts";
import { findNote, findVault, recordedFolderAround } from "../find-vault.ts";
import type { Sources } from "../lineage/contents.ts";
import { Lineage } from "../lineage/lineage.ts";
import { wholeStore } from "../record-store.ts";

/** `scope` is a note or a folder; "" for the whole vault. */
export function isInScope(path: string | undefined, scope: string): boolean {
  return scope === "" || `${path ?? ""}/`.startsWith(`${scope}/`);
}

/** What `log` and `diff` are asked about. */
export interface Subject {
  /** A vault, a store's file, or a folder, note or record in one, which need not exist any more. */
  readonly target?: string | undefined;
  readonly vault?: string | undefined;
  readonly signer?: string | undefined;
  readonly column?: string | undefined;
}

function meansFolder(target: string): boolean {
  // For a symlink that leads out of every vault, the link itself is meant.
  const isLink = (): boolean => fs.lstatSync(target).isSymbolicLink() && !recordedFolderAround(realFolder(target));
  return isFolder(target) && !isLink();
}

/** A file that is not Markdown may also be one that a vault's history covers. */
function isStore(name: string): boolean {
  return isStoreFile(name) && !isMarkdown(name) && (hasHistoryBeside(name) || !recordedFolderAround(realPath(name)));
}

function locate({ target, vault }: Subject): { vaultDir: VaultDir; path: string; file?: string } {
  const file = vault ?? target;
  if (file !== undefined && isStore(file)) return { vaultDir: vaultDirOf(file), path: (vault && target) ?? "", file };
  if (target === undefined) return { vaultDir: findVault(vault), path: "" };
  if (!meansFolder(target)) return findNote(target, vault);
  const vaultDir = findVault(vault ?? target);
  const path = pathWithin(vaultDir.root, realFolder(target));
  return path === undefined ? findNote(target, vault) : { vaultDir, path };
}

/** What `record` would sign, and what git did. */
function changesOnDisk(history: History, { folder, payloads, recordAt }: Sources): Change[] {
  // Ignore the entries of an interrupted write: the next `record` would commit them, so their changes must be shown.
  history.pending = [];
  const has = recordAt ? () => true : covered(folder(), history.first?.covers).has;
  const digestOf = (path: string): string | undefined =>
    (recordAt ? recordAt(path) : versionAt(folder(), path))?.digest;
  return differences(history, entriesOf(folder()), has, digestOf).filter((one) => !isOnlyElsewhere(one, payloads));
}

/** Refuses a vault with no history, or with one that cannot be trusted. */
export function openSubject(
  subject: Subject,
  withDisk: boolean,
): { lineage: Lineage; history: History; scope: string } {
  const { vaultDir, path, file } = locate(subject);
  const signer = subject.signer === undefined ? undefined : readSigner(subject.signer, vaultDir.root);
  const history = trustedHistory(new DataDir(vaultDir), { signer });
  if (!history) {
    if (subject.vault === undefined && !fs.existsSync(subject.target ?? "."))
      throw new RotbenchError(`there is no ${subject.target}, and no history around it`);
    throw noHistory({ ...vaultDir, name: file ?? vaultDir.name });
  }
  const withExtension = history.stepsOf(path).length === 0 && history.stepsOf(`${path}.md`).length > 0;
  const scope = withExtension && !meansFolder(`${vaultDir.root}/${path}`) ? `${path}.md` : path;
  const store = file === undefined ? undefined : once(() => wholeStore(file, subject.column));
  const sources: Sources = {
    history,
    payloads: once(() => new Payloads(history.dataDir)),
    folder: store ?? once(() => new Folder(vaultDir.root, isWorthEntering)),
    recordAt: store && ((id) => store().storeRecords.versionAt(id)),
    reach: "git",
  };
  requireUnaltered(history, sources.payloads());
  const lineage = new Lineage(sources, withDisk ? changesOnDisk(history, sources) : undefined);
  lineage.contents.names.set(history.pathHash(scope), scope);
  const isKnown =
    scope === "" ||
    history.stepsOf(scope).length > 0 ||
    (!store && fs.existsSync(`${vaultDir.root}/${scope}`)) ||
    lineage.contents.onDisk(scope) ||
    lineage.recorded.some((revision) => isInScope(revision.path, scope));
  if (!isKnown) throw new RotbenchError(`there is no ${path} in ${file ?? vaultDir.name} or in its history`);
  return { lineage, history, scope };
}
