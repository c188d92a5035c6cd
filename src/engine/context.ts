// What a job needs before it opens a memory.
import type { AuditOptions } from "../api.ts";
import { RotbenchError } from "../base/errors.ts";
import type { Folder } from "../base/fs/folder.ts";
import { realFolder } from "../base/fs/real-path.ts";
import { isMarkdown } from "../base/paths.ts";
import { Repository } from "../repo/repository.ts";
import { CONFIG_PATH, readConfig } from "../vault/config/read.ts";
import { type HomeMemory, projectAround } from "../vault/home.ts";
import { type Holdings, Integrity } from "../vault/integrity.ts";
import { runContext } from "../vault/run-context.ts";
import type { Vault, VaultContext } from "../vault/vault.ts";
import { AUDIT_RULES } from "./audit-rules.ts";

function repositoryOf(folder: Folder, named: string | undefined): Repository | undefined {
  return named === undefined ? projectAround(folder) : new Repository(realFolder(named), true, folder);
}

export function vaultContext(folder: Folder, options: AuditOptions, holdings?: Holdings): VaultContext {
  const { today, signer } = runContext(folder, options);
  const integrity = new Integrity(folder, { signer, witness: options.witness }, holdings);
  const checks = AUDIT_RULES.map(({ id }) => id);
  const config = readConfig(folder, options.config, checks);
  const trusted = config.trusted || integrity.ownerVouchesFor(CONFIG_PATH);
  return {
    today,
    signer,
    integrity,
    config: { ...config, trusted },
    repository: holdings && options.repo === undefined ? undefined : repositoryOf(folder, options.repo),
  };
}

export function noNotes({ folder, notes }: Vault, home: HomeMemory | undefined): RotbenchError {
  const why =
    notes.length > 0
      ? "they are all ignored"
      : folder.files.some(isMarkdown)
        ? "none of its Markdown is memory in this layout"
        : "it has no Markdown file";
  return new RotbenchError(`${folder.name} holds no notes: ${why}${home ? `; --home would audit ${home.label}` : ""}`);
}
