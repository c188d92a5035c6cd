// What `trace`, `blast-radius` and `restore` share.

import path from "node:path";
import { distance } from "fastest-levenshtein";
import { RotbenchError } from "../../base/errors.ts";
import { Folder } from "../../base/fs/folder.ts";
import { isFolder, pathWithin, plannedRealPath } from "../../base/fs/real-path.ts";
import type { VaultDir } from "../../base/fs/write-whole.ts";
import { readSigner } from "../../integrity/keys.ts";
import { noHistory, untrustedHistory } from "../../integrity/log/fault.ts";
import { requireUnaltered } from "../../integrity/log/inspect.ts";
import { quote } from "../../notes/masking/quote.ts";
import { isWorthEntering } from "../../repo/tree.ts";
import { Integrity } from "../../vault/integrity.ts";
import { knownSpelling } from "../find-vault.ts";
import { Lineage } from "./lineage.ts";
import type { Revision } from "./revision.ts";
import { sourcePattern } from "./source-pattern.ts";
import { TaintAnalysis } from "./taint.ts";

/** Parses the arguments of `COMMAND SUBJECT DIR`. The folder may also come first. */
export function subjectAndVault(
  command: string,
  given: readonly (string | undefined)[],
  flag: string | undefined,
): { subject: string | undefined; vault: string | undefined } {
  const words = given.filter((word) => word !== undefined);
  const isSwapped = words.length === 2 && isFolder(words[0] as string) && !isFolder(words[1] as string);
  const [subject, dir, extra] = isSwapped ? words.reverse() : words;
  if (extra !== undefined || (dir !== undefined && flag !== undefined))
    throw new RotbenchError(`${command} takes one thing to look for, and one vault`);
  return { subject, vault: dir ?? flag };
}

/** Refuses a history that cannot be trusted, since it could blame anyone. */
export function openLineage(vaultDir: VaultDir, signer: string | undefined): Lineage {
  const folder = new Folder(vaultDir.name, isWorthEntering);
  const integrity = new Integrity(folder, {
    signer: signer === undefined ? undefined : readSigner(signer, vaultDir.root),
  });
  const { faults } = integrity.inspection;
  if (faults.length > 0) throw untrustedHistory(vaultDir, faults);
  if (integrity.history) requireUnaltered(integrity.history, integrity.payloads());
  if (signer !== undefined && !integrity.history) throw noHistory(vaultDir);
  return Lineage.of(folder, integrity, "git");
}

export function entryOf(lineage: Lineage, seq: number): Revision {
  const { history, folder } = lineage;
  if (!history) throw noHistory(folder);
  const revision = lineage.recorded[seq];
  if (revision) return revision;
  throw new RotbenchError(`there is no entry ${seq}; the last in ${folder.name} is ${history.steps.length - 1}`);
}

/** Why an answer may be incomplete, if it may. */
export function caveatOf(lineage: Lineage): string | undefined {
  if (!lineage.history) return "the vault has no history, so only what the notes cite is followed";
  const { erasedBy } = lineage.history;
  return lineage.recorded.some(({ entry, isDetailed }) => !isDetailed && !erasedBy.has(entry.seq))
    ? "this copy lacks the payloads of some entries, as a clone does, so their actors and sources are not known"
    : undefined;
}

/** Resolves an argument from the working folder to a path in the vault, if it is one. A folder's path ends in "/". */
function fileNamed(lineage: Lineage, word: string): string | undefined {
  const real = path.join(plannedRealPath(path.dirname(word)), path.basename(word));
  const typed = pathWithin(lineage.folder.root, real);
  if (!typed) return undefined;
  const inside = knownSpelling(lineage.folder, typed);
  if (word.endsWith("/")) return lineage.folder.locate(inside).kind === "folder" ? `${inside}/` : undefined;
  return lineage.revisionsAt(inside).length > 0 ? inside : undefined;
}

/** Refuses a source that nothing matches, since an empty result would look like a clean one. */
export function analyseSource(lineage: Lineage, source: string): TaintAnalysis {
  const taint = new TaintAnalysis(lineage, [sourcePattern(source, fileNamed(lineage, source))]);
  if (taint.taints.size > 0) return taint;
  const known = new Set(lineage.recorded.flatMap((one) => one.source ?? []));
  const apart = (other: string): number => distance(source.slice(0, 200), other.slice(0, 200));
  const closest = [...known].sort((a, b) => apart(a) - apart(b)).slice(0, 3);
  const hint = caveatOf(lineage) ?? (closest.length > 0 && `recorded sources include ${closest.map(quote).join(", ")}`);
  throw new RotbenchError(
    `unknown source ${quote(source)}: no entry, citation or file of ${lineage.folder.name} matches it${hint ? `; ${hint}` : ""}`,
  );
}
