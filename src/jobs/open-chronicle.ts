import fs from "node:fs";
import { readSigner } from "../attest/keys.ts";
import { RotbenchError } from "../errors.ts";
import { faultsText } from "../history/fault.ts";
import { versionAt } from "../history/files.ts";
import { trustedHistory } from "../history/inspect.ts";
import { Place } from "../history/place.ts";
import { Chronicle } from "../timeline/chronicle.ts";
import { pathWithin, realFolder } from "../vault/real-path.ts";
import type { Site } from "../vault/write-whole.ts";
import { findNote, findVault, recordedFolderAround } from "./find-vault.ts";

/** What `log` and `diff` are asked about. */
export interface Subject {
  /** A vault, a folder in one, or a note, which need not exist any more. */
  readonly target?: string | undefined;
  readonly vault?: string | undefined;
  readonly signer?: string | undefined;
}

function isFolder(target: string): boolean {
  // A symlink that leads out of every vault is meant itself.
  const isLink = (): boolean => fs.lstatSync(target).isSymbolicLink() && !recordedFolderAround(realFolder(target));
  return fs.existsSync(target) && fs.statSync(target).isDirectory() && !isLink();
}

function locate({ target, vault }: Subject): { site: Site; path: string } {
  if (target === undefined) return { site: findVault(vault), path: "" };
  if (!isFolder(target)) return findNote(target, vault);
  const site = findVault(vault ?? target);
  const path = pathWithin(site.root, realFolder(target));
  return path === undefined ? findNote(target, vault) : { site, path };
}

function isKnown(chronicle: Chronicle): boolean {
  const { history, scope } = chronicle;
  const { site } = history.place;
  if (history.stepsOf(scope).length > 0 || fs.existsSync(`${site.root}/${scope}`) || versionAt(site, scope))
    return true;
  return history.steps.some((step) => chronicle.isInScope(chronicle.noteOf(step)));
}

/** Refuses a vault with no history, or with one that cannot be trusted. */
export function openChronicle(subject: Subject): Chronicle {
  const { site, path } = locate(subject);
  const signer = subject.signer === undefined ? undefined : readSigner(subject.signer, site.root);
  const history = trustedHistory(new Place(site), { signer });
  if (!history) {
    if (subject.vault === undefined && !fs.existsSync(subject.target ?? "."))
      throw new RotbenchError(`there is no ${subject.target}, and no history around it`);
    throw new RotbenchError(`${site.name} has no history; start one with \`rotbench record\``);
  }
  const withExtension = history.stepsOf(path).length === 0 && history.stepsOf(`${path}.md`).length > 0;
  const chronicle = new Chronicle(history, withExtension && !isFolder(`${site.root}/${path}`) ? `${path}.md` : path);
  const faults = chronicle.payloads.faults(history.steps.map(({ entry }) => entry));
  if (faults.length > 0)
    throw new RotbenchError(`the history of ${site.name} cannot be trusted (${faultsText(faults)})`);
  if (!isKnown(chronicle)) throw new RotbenchError(`there is no ${path} in ${site.name} or in its history`);
  return chronicle;
}
