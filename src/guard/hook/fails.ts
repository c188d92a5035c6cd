// The fails of a note's form and references, such as broken frontmatter or a dead import.

import fs from "node:fs";
import path from "node:path";
import type { Finding } from "../../checks/finding.ts";
import { AUDIT_RULES, auditRules } from "../../engine/audit-rules.ts";
import { fingerprinted } from "../../engine/fingerprint.ts";
import { oneFindingACause } from "../../engine/one-cause.ts";
import { runRules } from "../../engine/run.ts";
import { waive } from "../../engine/waive.ts";
import { Repository } from "../../repo/repository.ts";
import type { Member } from "../../vault/members.ts";
import { Vault, type VaultContext } from "../../vault/vault.ts";
import { ruleOf } from "../marker.ts";
import type { OpenFinding } from "../withhold.ts";
import { addedSince, openFindings } from "../withhold.ts";
import { Nearby } from "./nearby.ts";
import { membersOf, type Subject } from "./subject.ts";

type Sight = Pick<Subject, "vault" | "folder" | "members">;

/** The guarded rules run in withhold.ts. The others that are left out need the whole vault or the repository. */
const RULES = AUDIT_RULES.filter(
  ({ level, guarded, final, checkVault, appliesTo }) =>
    final || (level === "fail" && !guarded && (!checkVault || appliesTo)),
);

function memoryOf({ vault, folder }: Sight, members: ReadonlyMap<string, Member>): Vault {
  const isRepository = fs.existsSync(path.join(vault.root, ".git"));
  const setting: Omit<VaultContext, "integrity"> = {
    today: vault.today,
    signer: undefined,
    config: vault.gate().policy.config,
    repository: isRepository ? new Repository(vault.root, false, folder) : undefined,
  };
  return new Vault(folder, members, setting);
}

function ruleFails(sight: Sight, files: readonly string[]): Finding[] {
  const memory = memoryOf(sight, sight.members);
  const order = files.map((file) => memory.note(file));
  const { findings } = runRules(memory, auditRules(memory, RULES), {}, order);
  return findings.filter(({ level, note }) => level === "fail" && files.includes(note));
}

/** The fails of these notes' form and references, but for those that are waived. */
export function formFails(sight: Sight, files: readonly string[]): OpenFinding[] {
  const fails = oneFindingACause(ruleFails(sight, files), RULES);
  if (fails.length === 0) return [];
  const failing = new Set(fails.map(({ note }) => note));
  const memory = memoryOf(sight, new Map([...sight.members].filter(([file]) => failing.has(file))));
  return openFindings(waive(fails, memory), sight.vault.gate().policy);
}

export const needsFullListing = ({ check }: Finding): boolean => ruleOf(check)?.needsFullListing ?? false;

export function newFormFails(subject: Subject, before: Buffer | undefined, after: Buffer): OpenFinding[] {
  const { vault, path: file } = subject;
  const within = (sight: Sight): OpenFinding[] => {
    sight.folder.put(file, after);
    const fails = formFails(sight, [file]);
    if (!before || fails.length === 0) return fails;
    sight.folder.put(file, before);
    return addedSince(fingerprinted(ruleFails(sight, [file])), fails);
  };
  const fails = within(subject);
  const { root, layout } = (subject.members.get(file) as Member).store;
  if (subject.folder.unlisted.size === 0 || !fails.some(needsFullListing)) return fails;
  if (layout.scattered) return fails.filter((fail) => !needsFullListing(fail));
  // Before a refusal that rests on a file's absence, the rest of the store is listed.
  const inStore = (folder: string): boolean =>
    file.startsWith(`${folder}/`) ||
    (!/(?:^|\/)(?:\.git|node_modules)$/.test(folder) && (/^(?:$|\.\.)/.test(root) || folder.startsWith(`${root}/`)));
  const folder = new Nearby(vault.root, inStore, 0);
  folder.put(file, after);
  return within({ vault, folder, members: new Map([...membersOf(vault, folder), ...subject.members]) });
}
