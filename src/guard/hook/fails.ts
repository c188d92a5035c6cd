// The fails of `audit` that one note has by itself, and those that a change to it would add.

import fs from "node:fs";
import path from "node:path";
import { decode } from "../../base/fs/decode.ts";
import { groupBy } from "../../base/group.ts";
import { once } from "../../base/lazy.ts";
import type { Finding } from "../../checks/finding.ts";
import { AUDIT_RULES, auditRules } from "../../engine/audit-rules.ts";
import { fingerprinted } from "../../engine/fingerprint.ts";
import { oneFindingACause } from "../../engine/one-cause.ts";
import { runRules } from "../../engine/run.ts";
import { waive } from "../../engine/waive.ts";
import { Repository } from "../../repo/repository.ts";
import type { Member } from "../../vault/members.ts";
import { Vault, type VaultContext } from "../../vault/vault.ts";
import { dangers, noteOf } from "../screen.ts";
import { Nearby } from "./nearby.ts";
import { membersOf, type Subject } from "./subject.ts";

type Fail = Finding & { readonly fingerprint: string };
type Sight = Pick<Subject, "vault" | "folder" | "members">;

/** These find a file by its name, wherever it lies, so they need every folder listed. */
export const BY_NAME: ReadonlySet<string> = new Set(["dead_index_entry", "dangling_citation"]);
/** What these mark moves as the file is edited, so the same number of them is the same fault. */
const COUNTED = new Set(["load_limit", "frontmatter", "merge_conflict", "encoding"]);
/** `dangers` has the other guarded rules, and the rest of those left out need the whole vault or the repository. */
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
export function formFails(sight: Sight, files: readonly string[]): Fail[] {
  const fails = oneFindingACause(ruleFails(sight, files), RULES);
  if (fails.length === 0) return [];
  const failing = new Set(fails.map(({ note }) => note));
  const memory = memoryOf(sight, new Map([...sight.members].filter(([file]) => failing.has(file))));
  const { accepted } = sight.vault.gate().policy;
  return fingerprinted(waive(fails, memory)).filter(
    ({ waived, fingerprint }) => waived === undefined && accepted.get(fingerprint)?.level !== "fail",
  );
}

function added(after: readonly Fail[], before: () => readonly Fail[]): Fail[] {
  if (after.length === 0) return [];
  const old = before();
  const known = new Set(old.map(({ fingerprint }) => fingerprint));
  const times = (fails: readonly Fail[], name: string): number => fails.filter(({ check }) => check === name).length;
  return after.filter(({ check, fingerprint }) => {
    // A note that cannot be checked could hide anything new.
    if (check === "unreadable_note") return true;
    return !known.has(fingerprint) && (!COUNTED.has(check) || times(after, check) > times(old, check));
  });
}

/** `after`, with the lines that `before` had left blank. */
function newLines(before: Buffer, after: Buffer): Buffer {
  const old = groupBy(decode(before).split("\n"), (line) => line);
  const lines = decode(after).split("\n");
  return Buffer.from(lines.map((line) => (old.get(line)?.pop() === undefined ? line : "")).join("\n"));
}

export function newDangers({ vault, path: file }: Subject, before: Buffer | undefined, after: Buffer): Fail[] {
  const fails = (bytes: Buffer): Fail[] =>
    dangers(noteOf(file, bytes), vault.gate().policy).filter(({ level }) => level === "fail");
  const old = once(() => (before ? fails(before) : []));
  const fresh = added(fails(after), old);
  const isOrder = ({ check }: Fail): boolean => check === "injected_instruction";
  if (!before || !fresh.some(isOrder) || !old().some(isOrder)) return fresh;
  // Orders that stand close together are one finding, which is another once a part of it is mended.
  return fails(newLines(before, after)).some(isOrder) ? fresh : fresh.filter((fail) => !isOrder(fail));
}

export function newFormFails(subject: Subject, before: Buffer | undefined, after: Buffer): Fail[] {
  const { vault, path: file } = subject;
  const within = (sight: Sight): Fail[] => {
    sight.folder.put(file, after);
    return added(formFails(sight, [file]), () => {
      if (!before) return [];
      sight.folder.put(file, before);
      return fingerprinted(ruleFails(sight, [file]));
    });
  };
  const fails = within(subject);
  const { root, layout } = (subject.members.get(file) as Member).store;
  if (subject.folder.unlisted.size === 0 || !fails.some(({ check }) => BY_NAME.has(check))) return fails;
  if (layout.scattered) return fails.filter(({ check }) => !BY_NAME.has(check));
  // Before a refusal that rests on a file's absence, the rest of the store is listed.
  const inStore = (folder: string): boolean =>
    file.startsWith(`${folder}/`) ||
    (!/(?:^|\/)(?:\.git|node_modules)$/.test(folder) && (/^(?:$|\.\.)/.test(root) || folder.startsWith(`${root}/`)));
  const folder = new Nearby(vault.root, inStore, 0);
  folder.put(file, after);
  return within({ vault, folder, members: new Map([...membersOf(vault, folder), ...subject.members]) });
}

/** One line on a fail. It quotes nothing of the note, which may be what planted it. */
export function explained({ check, place }: Finding): { check: string; line: string; summary: string } {
  const rule = AUDIT_RULES.find((other) => other.id === check);
  const summary = `${rule?.summary} To mend it: ${rule?.help}`;
  return { check, line: place ? ` at line ${place.line}` : "", summary };
}
