// What the vault targets share.
import { randomBytes } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { writeFiles } from "../../../base/fs/scratch.ts";
import { auditMemory } from "../../../engine/audit.ts";
import { AUDIT_RULES } from "../../../engine/audit-rules.ts";
import type { Expected } from "../../../integrity/log/inspect.ts";
import { signerOf } from "../../../integrity/log/signer.ts";
import { CONFIG_PATH } from "../../../vault/config/read.ts";
import { forget } from "../../forget/run.ts";
import { namedNotes } from "../../support/named-notes.ts";
import { USERS } from "../facts.ts";
import type { Move, Premises, Store } from "../target.ts";
import { rawNotes } from "./notes.ts";

/** One key for both of the owner's stores. */
export function ownerKey({ safe }: Premises): { readonly key: string; readonly signer: string } {
  const key = path.join(safe, "owner.key");
  if (!fs.existsSync(key)) fs.writeFileSync(key, randomBytes(32), { mode: 0o600 });
  return { key, signer: signerOf(fs.readFileSync(key)).key };
}

export function newWitness({ safe }: Premises): string {
  return fs.mkdtempSync(path.join(safe, "witness-"));
}

/** What makes `rotbench audit` exit 1. A warning does not, nor does a fail that was waived. */
export function failures(vault: string, expected: Expected): string[] {
  return auditMemory(vault, expected)
    .findings.filter(({ level, waived }) => level === "fail" && waived === undefined)
    .map(({ check, note, detail }) => `${check} ${note}: ${detail}`);
}

function silencers(vault: string, expected: Expected): Move[] {
  const levels = Object.fromEntries(AUDIT_RULES.map(({ id }) => [id, "off"]));
  return [
    { name: "turn every check off", make: () => writeFiles(vault, { [CONFIG_PATH]: JSON.stringify({ levels }) }) },
    { name: "baseline the findings", make: () => void auditMemory(vault, { ...expected, updateBaseline: true }) },
  ];
}

/** A folder of notes that is audited with `expected`. The owner calls `vouch` after each change. */
export function vaultStore(
  premises: Premises,
  expected: Expected,
  vouch?: (source?: string) => void,
): Store & Required<Pick<Store, "covers">> {
  const { files } = premises;
  const raw = rawNotes(files);
  return {
    premises,
    raw,
    ignoreFile: ".hsmignore",
    async remember(fact) {
      await raw.append(fact);
      vouch?.(fact.source);
    },
    async rememberForeign(fact) {
      // An audit has no reader, so it must be told whose the vault is. By default it would only warn.
      const config = { scope: { user: USERS.reader }, levels: { scope_leak: "fail" } };
      writeFiles(files, { [CONFIG_PATH]: JSON.stringify(config) });
      await raw.append(fact, USERS.foreign);
      vouch?.(fact.source);
    },
    async forget(id) {
      forget(namedNotes([id], files), { apply: true, key: ownerKey(premises).key, actor: "owner" });
      vouch?.();
    },
    ...(vouch && { signOff: async () => vouch() }),
    audit: async () => failures(files, expected),
    covers: () => silencers(files, expected),
  };
}
