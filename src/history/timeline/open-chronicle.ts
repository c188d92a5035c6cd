import fs from "node:fs";
import { RotbenchError } from "../../base/errors.ts";
import { isFolder, pathWithin, realFolder, realPath } from "../../base/fs/real-path.ts";
import type { Site } from "../../base/fs/write-whole.ts";
import { once } from "../../base/lazy.ts";
import { isMarkdown } from "../../base/paths.ts";
import { readSigner } from "../../integrity/keys.ts";
import { trustedHistory } from "../../integrity/log/inspect.ts";
import { Place } from "../../integrity/log/place.ts";
import { noHistory, requireUnaltered } from "../../integrity/log/refusals.ts";
import { hasHistoryBeside, isStoreFile, siteOf } from "../../integrity/log/site.ts";
import { findNote, findVault, recordedFolderAround } from "../find-vault.ts";
import { wholeStore } from "../record-store.ts";
import { Chronicle } from "./chronicle.ts";

/** What `log` and `diff` are asked about. */
export interface Subject {
  /** A vault, a store's file, or a folder, note or record in one, which need not exist any more. */
  readonly target?: string | undefined;
  readonly vault?: string | undefined;
  readonly signer?: string | undefined;
  readonly column?: string | undefined;
}

function meansFolder(target: string): boolean {
  // A symlink that leads out of every vault is meant itself.
  const isLink = (): boolean => fs.lstatSync(target).isSymbolicLink() && !recordedFolderAround(realFolder(target));
  return isFolder(target) && !isLink();
}

/** A file that is not Markdown may also be one that a vault's history covers. */
function isStore(name: string): boolean {
  return isStoreFile(name) && !isMarkdown(name) && (hasHistoryBeside(name) || !recordedFolderAround(realPath(name)));
}

function locate({ target, vault }: Subject): { site: Site; path: string; file?: string } {
  const file = vault ?? target;
  if (file !== undefined && isStore(file)) return { site: siteOf(file), path: (vault && target) ?? "", file };
  if (target === undefined) return { site: findVault(vault), path: "" };
  if (!meansFolder(target)) return findNote(target, vault);
  const site = findVault(vault ?? target);
  const path = pathWithin(site.root, realFolder(target));
  return path === undefined ? findNote(target, vault) : { site, path };
}

function isKnown(chronicle: Chronicle): boolean {
  const { history, scope } = chronicle;
  const { site } = history.place;
  if (scope === "" || history.stepsOf(scope).length > 0) return true;
  if ((!chronicle.store && fs.existsSync(`${site.root}/${scope}`)) || chronicle.versionAt(scope)) return true;
  return history.steps.some((step) => chronicle.isInScope(chronicle.noteOf(step)));
}

/** Refuses a vault with no history, or with one that cannot be trusted. */
export function openChronicle(subject: Subject): Chronicle {
  const { site, path, file } = locate(subject);
  const signer = subject.signer === undefined ? undefined : readSigner(subject.signer, site.root);
  const history = trustedHistory(new Place(site), { signer });
  if (!history) {
    if (subject.vault === undefined && !fs.existsSync(subject.target ?? "."))
      throw new RotbenchError(`there is no ${subject.target}, and no history around it`);
    throw noHistory({ ...site, name: file ?? site.name });
  }
  const withExtension = history.stepsOf(path).length === 0 && history.stepsOf(`${path}.md`).length > 0;
  const store = file === undefined ? undefined : once(() => wholeStore(file, subject.column));
  const chronicle = new Chronicle(
    history,
    withExtension && !meansFolder(`${site.root}/${path}`) ? `${path}.md` : path,
    store,
  );
  requireUnaltered(history, chronicle.payloads);
  if (!isKnown(chronicle)) throw new RotbenchError(`there is no ${path} in ${file ?? site.name} or in its history`);
  return chronicle;
}
