import type { AuditOptions } from "../api.ts";
import { prepareToCheckSignature } from "../integrity/signature.ts";
import { BASELINE_PATH, readBaseline, writeBaseline } from "../vault/config/baseline.ts";
import { type AuditOutcome, combined, runAudit, underPrefix } from "./audit-outcome.ts";
import { entriesFor, underBaseline } from "./baseline.ts";
import { SummaryCache } from "./cache.ts";
import type { RunOptions } from "./run.ts";
import { RotbenchError } from "../base/errors.ts";
import { isStoreFile } from "../integrity/log/site.ts";
import { readLayoutName } from "../hosts/names.ts";
import { Custody } from "../vault/integrity.ts";
import { memoryGraph } from "../vault/links/graph.ts";
import { type HomeMemory, homeMemoryOf } from "../vault/home.ts";
import type { Memory, Setting } from "../vault/memory.ts";
import { openMemory } from "../vault/open.ts";
import { isWorthEntering, Repository } from "../repo/repository.ts";
import { readStore } from "../hosts/stores/read.ts";
import { RecordFolder } from "../vault/record-folder.ts";
import { Folder } from "../base/fs/folder.ts";
import { pathWithin, realFolder } from "../base/fs/real-path.ts";
import { auditStore } from "./audit-store.ts";
import { requireOwnProof } from "./own-proof.ts";
import { noNotes, settingOf } from "./setting.ts";

type Options = AuditOptions &
  Pick<RunOptions, "onProgress"> & { readonly updateBaseline?: boolean | undefined; readonly withGraph?: boolean };

/** Finds the memory in a folder, and hands it to `use` with the way to run the checks on it. */
function withMemory(
  folder: Folder,
  layout: string | undefined,
  setting: Setting,
  { cache = false, onProgress, withGraph }: Options,
  use: (run: () => AuditOutcome, memory: Memory) => AuditOutcome,
): AuditOutcome {
  if (!setting.custody.applies) prepareToCheckSignature(folder);
  const memory = openMemory(folder, layout, setting);
  const run = (): AuditOutcome => ({
    ...runAudit(memory, { onProgress, cache: cache ? SummaryCache.open(folder.root, memory.notes.length) : undefined }),
    ...(withGraph && { graph: memoryGraph(memory) }),
  });
  return use(run, memory);
}

function auditHome({ dir, label }: HomeMemory, project: Folder, setting: Setting, options: Options): AuditOutcome {
  const repository = new Repository(setting.repository?.root ?? project.root, true, project);
  const config = { ...setting.config, layout: undefined, ignore: [] };
  const folder = new Folder(dir, isWorthEntering);
  const { today, signer } = setting;
  const own = { custody: new Custody(folder, { signer }), today, signer, config, repository };
  const outcome = withMemory(folder, "claude-code", own, options, (run) => underPrefix(run(), label));
  return {
    ...outcome,
    stores: outcome.stores.map((store) => ({ ...store, why: "Claude Code keeps this project's memory there" })),
  };
}

function auditFolder(folder: Folder, setting: Setting, options: Options): AuditOutcome {
  const layout = options.layout === undefined ? undefined : readLayoutName(options.layout);
  return withMemory(folder, layout, setting, options, (run, memory) => {
    const found = homeMemoryOf(setting.repository?.root ?? folder.root);
    const home = found && pathWithin(folder.root, realFolder(found.dir)) === undefined ? found : undefined;
    if (memory.stores.size === 0 && memory.missingNotes() === 0) {
      if (home && options.home) return auditHome(home, folder, setting, options);
      throw noNotes(memory, home);
    }
    const outcome = run();
    if (home && options.home) return combined(outcome, auditHome(home, folder, setting, options));
    if (!home) return outcome;
    const why = "Claude Code keeps this project's memory there; --home includes it";
    return { ...outcome, skipped: [...outcome.skipped, { path: home.label, why, beyond: true }] };
  });
}

/** A folder or a store's file, ready to be audited. */
function open(name: string, options: Options): { folder: Folder; setting: Setting; audit(): AuditOutcome } {
  if (!isStoreFile(name)) {
    requireOwnProof(name, options);
    const folder = new Folder(name, isWorthEntering);
    const setting = settingOf(folder, options);
    return { folder, setting, audit: () => auditFolder(folder, setting, options) };
  }
  if (options.layout !== undefined || options.home)
    throw new RotbenchError(`${name} is a file, not a folder, so --layout and --home do not apply`);
  if (options.updateBaseline && options.baseline === undefined)
    throw new RotbenchError(`${name} is a file, so name its baseline with --baseline`);
  const store = readStore(name, options.column);
  const folder = new RecordFolder(store);
  const setting = settingOf(folder, options, folder.holdings);
  return { folder, setting, audit: () => auditStore(store, folder, setting, options) };
}

export function auditMemory(name: string, options: Options): AuditOutcome {
  const { folder, setting, audit } = open(name, options);
  if (options.updateBaseline) {
    const outcome = audit();
    return underBaseline(outcome, writeBaseline(folder, options.baseline, entriesFor(outcome)));
  }
  const baseline = readBaseline(folder, options.baseline);
  const outcome = audit();
  if (!baseline) return outcome;
  return underBaseline(outcome, {
    ...baseline,
    trusted: baseline.trusted || setting.custody.ownerVouchesFor(BASELINE_PATH),
  });
}
