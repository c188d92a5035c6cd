// The fails of a note's form and references, such as broken frontmatter or a dead import.

import fs from "node:fs";
import path from "node:path";
import type { Finding } from "../../checks/finding.ts";
import { AUDIT_RULES, auditRules, ruleOf } from "../../engine/audit-rules.ts";
import { fingerprinted } from "../../engine/fingerprint.ts";
import { oneFindingACause } from "../../engine/one-cause.ts";
import { runRules } from "../../engine/run.ts";
import { waive } from "../../engine/waive.ts";
import { Repository } from "../../repo/repository.ts";
import type { Member } from "../../vault/members.ts";
import { Vault, type VaultContext } from "../../vault/vault.ts";
import { addedSince, type OpenFinding, openFindings } from "../withhold.ts";
import { type MemoryFile, membersOf } from "./memory-file.ts";
import { PartialFolder } from "./partial-folder.ts";

type VaultView = Pick<MemoryFile, "vault" | "folder" | "members">;

/** The guarded rules run in withhold.ts. The others that are left out need the whole vault or the repository. */
const RULES = AUDIT_RULES.filter(
  ({ level, guarded, final, checkVault, appliesTo }) =>
    final || (level === "fail" && !guarded && (!checkVault || appliesTo)),
);

function memoryOf({ vault, folder }: VaultView, members: ReadonlyMap<string, Member>): Vault {
  const isRepository = fs.existsSync(path.join(vault.root, ".git"));
  const context: Omit<VaultContext, "integrity"> = {
    today: vault.today,
    signer: undefined,
    config: vault.state().policy.config,
    repository: isRepository ? new Repository(vault.root, false, folder) : undefined,
  };
  return new Vault(folder, members, context);
}

function ruleFails(view: VaultView, files: readonly string[]): Finding[] {
  const memory = memoryOf(view, view.members);
  const order = files.map((file) => memory.note(file));
  const { findings } = runRules(memory, auditRules(memory, RULES), {}, order);
  return findings.filter(({ level, note }) => level === "fail" && files.includes(note));
}

/** The fails of these notes' form and references, but for those that are waived. */
export function formFails(view: VaultView, files: readonly string[]): OpenFinding[] {
  const fails = oneFindingACause(ruleFails(view, files), RULES);
  if (fails.length === 0) return [];
  const failing = new Set(fails.map(({ note }) => note));
  const memory = memoryOf(view, new Map([...view.members].filter(([file]) => failing.has(file))));
  return openFindings(waive(fails, memory), view.vault.state().policy);
}

export const needsFullListing = ({ check }: Finding): boolean => ruleOf(check)?.needsFullListing ?? false;

export function newFormFails(note: MemoryFile, before: Buffer | undefined, after: Buffer): OpenFinding[] {
  const { vault, path: file } = note;
  const within = (view: VaultView): OpenFinding[] => {
    view.folder.put(file, after);
    const fails = formFails(view, [file]);
    if (!before || fails.length === 0) return fails;
    view.folder.put(file, before);
    return addedSince(fingerprinted(ruleFails(view, [file])), fails);
  };
  const fails = within(note);
  const { root, layout } = (note.members.get(file) as Member).store;
  if (note.folder.unlisted.size === 0 || !fails.some(needsFullListing)) return fails;
  if (layout.scattered) return fails.filter((fail) => !needsFullListing(fail));
  // Before a refusal that rests on a file's absence, the rest of the store is listed.
  const inStore = (folder: string): boolean =>
    file.startsWith(`${folder}/`) ||
    (!/(?:^|\/)(?:\.git|node_modules)$/.test(folder) && (/^(?:$|\.\.)/.test(root) || folder.startsWith(`${root}/`)));
  const folder = new PartialFolder(vault.root, inStore, 0);
  folder.put(file, after);
  return within({ vault, folder, members: new Map([...membersOf(vault, folder), ...note.members]) });
}
