// `audit FILE.md`: finds the vault that one note belongs to, and narrows that vault's audit to the note.
import fs from "node:fs";
import path from "node:path";
import { RotbenchError } from "../base/errors.ts";
import { Folder } from "../base/fs/folder.ts";
import { foldersUpFrom, pathWithin, plannedRealPath } from "../base/fs/real-path.ts";
import { isMarkdown } from "../base/paths.ts";
import { claimCounts } from "../checks/support/claims.ts";
import { recordedFolderAround } from "../history/find-vault.ts";
import { skillRole } from "../hosts/skill-files.ts";
import { isStoreFile } from "../integrity/log/vault-dir.ts";
import { openCheckout } from "../repo/checkout.ts";
import { isHomeOrAbove } from "../vault/home.ts";
import { type OpenOptions, openVault, readContext } from "../vault/open.ts";
import type { Vault } from "../vault/vault.ts";
import type { AuditOutcome } from "./audit-outcome.ts";

const TOP_MARKERS = [".rotbench", ".hsm", ".git", ".obsidian"];

export function isNamedAsNote(name: string): boolean {
  return isMarkdown(name) || /\.md[cx]$|(?:^|[\\/])\.(?:cursor|windsurf|cline)rules$/.test(name);
}

/** Whether the user named one note, as against a folder or a store's file. */
export function isNoteFile(name: string): boolean {
  return (
    isStoreFile(name) && (isNamedAsNote(name) || skillRole(path.resolve(name).replaceAll(path.sep, "/")) !== undefined)
  );
}

/** The real path of the project or vault around a note. The home folder is never one. */
export function folderAround(note: string): string {
  const own = plannedRealPath(path.dirname(note));
  const above = foldersUpFrom(own).filter((folder) => !isHomeOrAbove(folder));
  const marked = above.find((folder) => TOP_MARKERS.some((name) => fs.existsSync(path.join(folder, name))));
  const recorded = above.find((folder) => folder === recordedFolderAround(own));
  return recorded ?? marked ?? above.find((folder) => folder === plannedRealPath(".")) ?? own;
}

/** Opens the widest vault in which the note is memory. A note that is memory in none is read as an instruction file. */
export function openAround(note: string, options: OpenOptions): { vault: Vault; file: string } {
  const own = plannedRealPath(path.dirname(note));
  const real = path.join(own, path.basename(note));

  function inFolder(root: string, isForced: boolean): { vault: Vault; file: string } | undefined {
    const name = path.relative(plannedRealPath("."), root) || ".";
    const folder = isHomeOrAbove(root) ? new Folder(name, () => false) : openCheckout(name, options.view?.disk);
    const named = pathWithin(root, real) as string;
    const target = folder.locate(named);
    if (target.kind === "outside") throw new RotbenchError(`${note} is a symlink that leads out of ${folder.name}`);
    const context = readContext(folder, options);
    const include = [...context.config.include, ...(isForced ? [named.replace(/[[*?]/g, "[$&]")] : [])];
    const vault = openVault(folder, options, { ...context, config: { ...context.config, include } });
    const file = [named, target.kind === "file" ? target.path : named].find((each) => vault.memberAt(each));
    return file === undefined ? undefined : { vault, file };
  }

  const root = folderAround(note);
  const found = inFolder(root, false) ?? (root === own ? undefined : inFolder(own, false)) ?? inFolder(root, true);
  if (!found) throw new RotbenchError(`${note} is left out by the configuration or an ignore file, or is not text`);
  return found;
}

/** A broken history or signature stays, since then nothing vouches for the note. */
export function narrowed(outcome: AuditOutcome, vault: Vault, file: string): AuditOutcome {
  const isOwn = ({ note }: { readonly note: string }): boolean => note === file;
  const isOfProof = ({ note, check }: AuditOutcome["findings"][number]): boolean =>
    ["history_integrity", "provenance_integrity"].includes(check) && !vault.memberAt(note);
  const { layout, root, why } = vault.member(vault.note(file)).store;
  const { baseline, graph: _, ...rest } = outcome;
  return {
    ...rest,
    dir: vault.folder.name,
    notes: 1,
    claims: claimCounts(vault, file),
    findings: outcome.findings.filter((finding) => isOwn(finding) || isOfProof(finding)),
    info: outcome.info.filter(isOwn),
    coverage: outcome.coverage.map((entry) => (entry.status === "ran" ? { ...entry, notes: 1 } : entry)),
    skipped: [],
    stores: [{ layout: layout.name, root: root || ".", why, notes: 1 }],
    leftAlone: 0,
    ...(baseline && { baseline: { ...baseline, mended: baseline.mended.filter(isOwn) } }),
  };
}
