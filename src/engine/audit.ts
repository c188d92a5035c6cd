import type { AuditOptions } from "../api.ts";
import { RotbenchError } from "../base/errors.ts";
import { Folder } from "../base/fs/folder.ts";
import { pathWithin, realFolder } from "../base/fs/real-path.ts";
import { readLayoutName } from "../hosts/names.ts";
import { readStore } from "../hosts/stores/read.ts";
import { isStoreFile } from "../integrity/log/site.ts";
import { prepareToCheckSignature } from "../integrity/signature.ts";
import { isWorthEntering, Repository } from "../repo/repository.ts";
import { BASELINE_PATH, readBaseline, writeBaseline } from "../vault/config/baseline.ts";
import { type HomeMemory, homeMemoryOf } from "../vault/home.ts";
import { Integrity } from "../vault/integrity.ts";
import { memoryGraph } from "../vault/links/graph.ts";
import { openVault } from "../vault/open.ts";
import { RecordFolder } from "../vault/record-folder.ts";
import type { Vault, VaultContext } from "../vault/vault.ts";
import { type AuditOutcome, combined, runAudit, underPrefix } from "./audit-outcome.ts";
import { auditStore } from "./audit-store.ts";
import { entriesFor, underBaseline } from "./baseline.ts";
import { SummaryCache } from "./cache.ts";
import { noNotes, vaultContext } from "./context.ts";
import { requireOwnProof } from "./own-proof.ts";
import type { RunOptions } from "./run.ts";

type Options = AuditOptions &
  Pick<RunOptions, "onProgress"> & { readonly updateBaseline?: boolean | undefined; readonly withGraph?: boolean };

/** Finds the memory in a folder, and hands it to `use` with the way to run the checks on it. */
function withMemory(
  folder: Folder,
  layout: string | undefined,
  context: VaultContext,
  { cache = false, onProgress, withGraph }: Options,
  use: (run: () => AuditOutcome, vault: Vault) => AuditOutcome,
): AuditOutcome {
  if (!context.integrity.applies) prepareToCheckSignature(folder);
  const vault = openVault(folder, layout, context);
  const run = (): AuditOutcome => ({
    ...runAudit(vault, { onProgress, cache: cache ? SummaryCache.open(folder.root, vault.notes.length) : undefined }),
    ...(withGraph && { graph: memoryGraph(vault) }),
  });
  return use(run, vault);
}

function auditHome({ dir, label }: HomeMemory, project: Folder, context: VaultContext, options: Options): AuditOutcome {
  const repository = new Repository(context.repository?.root ?? project.root, true, project);
  const config = { ...context.config, layout: undefined, ignore: [] };
  const folder = new Folder(dir, isWorthEntering);
  const { today, signer } = context;
  const own = { integrity: new Integrity(folder, { signer }), today, signer, config, repository };
  const outcome = withMemory(folder, "claude-code", own, options, (run) => underPrefix(run(), label));
  return {
    ...outcome,
    stores: outcome.stores.map((store) => ({ ...store, why: "Claude Code keeps this project's memory there" })),
  };
}

function auditFolder(folder: Folder, context: VaultContext, options: Options): AuditOutcome {
  const layout = options.layout === undefined ? undefined : readLayoutName(options.layout);
  return withMemory(folder, layout, context, options, (run, vault) => {
    const found = homeMemoryOf(context.repository?.root ?? folder.root);
    const home = found && pathWithin(folder.root, realFolder(found.dir)) === undefined ? found : undefined;
    if (vault.stores.size === 0 && vault.missingNotes() === 0) {
      if (home && options.home) return auditHome(home, folder, context, options);
      throw noNotes(vault, home);
    }
    const outcome = run();
    if (home && options.home) return combined(outcome, auditHome(home, folder, context, options));
    if (!home) return outcome;
    const why = "Claude Code keeps this project's memory there; --home includes it";
    return { ...outcome, skipped: [...outcome.skipped, { path: home.label, why, beyond: true }] };
  });
}

/** A folder or a store's file, ready to be audited. */
function open(name: string, options: Options): { folder: Folder; context: VaultContext; audit(): AuditOutcome } {
  if (!isStoreFile(name)) {
    requireOwnProof(name, options);
    const folder = new Folder(name, isWorthEntering);
    const context = vaultContext(folder, options);
    return { folder, context, audit: () => auditFolder(folder, context, options) };
  }
  if (options.layout !== undefined || options.home)
    throw new RotbenchError(`${name} is a file, not a folder, so --layout and --home do not apply`);
  if (options.updateBaseline && options.baseline === undefined)
    throw new RotbenchError(`${name} is a file, so name its baseline with --baseline`);
  const store = readStore(name, options.column);
  const folder = new RecordFolder(store);
  const context = vaultContext(folder, options, folder.holdings);
  return { folder, context, audit: () => auditStore(store, folder, context, options) };
}

export function auditMemory(name: string, options: Options): AuditOutcome {
  const { folder, context, audit } = open(name, options);
  if (options.updateBaseline) {
    const outcome = audit();
    return underBaseline(outcome, writeBaseline(folder, options.baseline, entriesFor(outcome)));
  }
  const baseline = readBaseline(folder, options.baseline);
  const outcome = audit();
  if (!baseline) return outcome;
  return underBaseline(outcome, {
    ...baseline,
    trusted: baseline.trusted || context.integrity.ownerVouchesFor(BASELINE_PATH),
  });
}
