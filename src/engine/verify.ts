import type { VerifyOptions } from "../api.ts";
import { RotbenchError } from "../base/errors.ts";
import { isDecodable } from "../base/fs/decode.ts";
import { Folder } from "../base/fs/folder.ts";
import type { Obstacle } from "../base/obstacle.ts";
import { isMarkdown } from "../base/paths.ts";
import type { Rule } from "../checks/define.ts";
import provenanceIntegrity from "../checks/standard/provenance-integrity.ts";
import { STANDARD } from "../checks/standard/rule-sets.ts";
import { readSpecVersion } from "../checks/standard/versions.ts";
import type { Layout } from "../hosts/define.ts";
import { isStoreFile } from "../integrity/log/vault-dir.ts";
import { prepareToCheckSignature } from "../integrity/signature.ts";
import { standardNotes } from "../notes/standard-notes.ts";
import { NO_CONFIG } from "../vault/config/config.ts";
import { vaultGraph } from "../vault/links/graph.ts";
import type { Member } from "../vault/members.ts";
import { runContext } from "../vault/run-context.ts";
import { Vault } from "../vault/vault.ts";
import type { VerifyOutcome } from "./outcome.ts";
import { type RunOptions, runRules } from "./run.ts";

/** The standard knows no host: every note has one role, and links are read in one way. */
function standardMembers(folder: Folder): Map<string, Member> {
  const layout: Layout = { name: "standard", find: () => [], role: () => "note", links: { wikilinks: "strict" } };
  const store = { layout, root: "", why: "the standard counts every note" };
  return new Map(standardNotes(folder).map((path) => [path, { store, path, role: "note" }]));
}

type Adviser = (folder: Folder, outcome: VerifyOutcome) => string | undefined;

export function verifyVault(
  dir: string,
  options: VerifyOptions & RunOptions & { readonly withGraph?: boolean },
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
  const vault = new Vault(folder, standardMembers(folder), {
    ...runContext(folder, options),
    config: NO_CONFIG,
    repository: undefined,
  });
  const deep = Boolean(options.deep) || vault.signer !== undefined;
  if (deep) prepareToCheckSignature(folder);
  const skips = (rule: Rule): Obstacle | undefined =>
    rule.deep && !deep ? { reason: "needs --deep", cure: "use `rotbench verify --deep`" } : undefined;
  const rules = STANDARD[version].filter((rule) => !skips(rule));
  const outcome = {
    ...runRules(
      vault,
      { version, rules: STANDARD[version], skips, rulesFor: () => rules },
      { onProgress: options.onProgress, brief: options.brief },
    ),
    deep,
    undecodable: [...undecodable],
    ...(options.withGraph && { graph: vaultGraph(vault) }),
  };
  const warning = outcome.findings.find(({ check, level }) => check === provenanceIntegrity.id && level === "warn");
  const unsigned = vault.signer && warning && `--signer does not vouch for these notes: ${warning.detail}`;
  return { ...outcome, unsigned, hint: advise?.(folder, outcome) };
}
