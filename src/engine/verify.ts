import type { VerifyOptions } from "../api.ts";
import { prepareToCheckSignature } from "../integrity/signature.ts";
import type { Rule } from "../checks/define.ts";
import provenanceIntegrity from "../checks/standard/provenance-integrity.ts";
import type { VerifyOutcome } from "./outcome.ts";
import { type RunOptions, runRules } from "./run.ts";
import { RotbenchError } from "../base/errors.ts";
import { isStoreFile } from "../integrity/log/site.ts";
import { vaultGraph } from "../vault/links/graph.ts";
import { STANDARD } from "../checks/standard/rule-sets.ts";
import { readSpecVersion } from "../checks/standard/versions.ts";
import { isMarkdown } from "../base/paths.ts";
import { isDecodable } from "../base/fs/decode.ts";
import { Folder } from "../base/fs/folder.ts";
import { standardNotes } from "../notes/standard-notes.ts";
import { Vault } from "../vault/vault.ts";
import { circumstances } from "../vault/circumstances.ts";

type Adviser = (folder: Folder, outcome: VerifyOutcome) => string | undefined;

export function verifyVault(
  dir: string,
  options: VerifyOptions & Pick<RunOptions, "onProgress"> & { readonly withGraph?: boolean },
  advise?: Adviser,
): VerifyOutcome {
  const version = readSpecVersion(options.spec);
  if (isStoreFile(dir) && !isMarkdown(dir))
    throw new RotbenchError(`${dir} is a file, not a folder; \`rotbench import\` turns a store into a vault`);
  const folder = new Folder(dir);
  const undecodable = new Set<string>();
  folder.onRead.push((path, read) => {
    if (read.kind === "bytes" && isMarkdown(path) && !isDecodable(read.bytes)) undecodable.add(path);
  });
  const vault = new Vault(folder, standardNotes(folder), circumstances(folder, options));
  const deep = Boolean(options.deep) || vault.signer !== undefined;
  if (deep) prepareToCheckSignature(folder);
  const skips = (rule: Rule): string | undefined => (rule.deep && !deep ? "needs --deep" : undefined);
  const rules = STANDARD[version].filter((rule) => !skips(rule));
  const outcome = {
    ...runRules(
      vault,
      { version, rules: STANDARD[version], skips, rulesFor: () => rules },
      { onProgress: options.onProgress },
    ),
    deep,
    undecodable: [...undecodable],
    ...(options.withGraph && { graph: vaultGraph(vault) }),
  };
  const warning = outcome.findings.find(({ check, level }) => check === provenanceIntegrity.id && level === "warn");
  const unsigned = vault.signer && warning && `--signer does not vouch for these notes: ${warning.detail}`;
  return { ...outcome, unsigned, hint: advise?.(folder, outcome) };
}
