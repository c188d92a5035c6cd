import fs from "node:fs";
import path from "node:path";
import type { AuditOptions } from "../api.ts";
import { usingCache } from "../base/cached.ts";
import { NoMemoryError, RotbenchError } from "../base/errors.ts";
import { Folder } from "../base/fs/folder.ts";
import { isFolder, pathWithin, realFolder } from "../base/fs/real-path.ts";
import { memoize } from "../base/lazy.ts";
import type { Finding } from "../checks/finding.ts";
import { vaultAbove } from "../history/find-vault.ts";
import { readStore } from "../hosts/stores/read.ts";
import { isStoreFile } from "../integrity/log/vault-dir.ts";
import { SIGNATURE_PATH } from "../integrity/signature.ts";
import type { Change } from "../repo/change.ts";
import { openCheckout } from "../repo/checkout.ts";
import { Repository } from "../repo/repository.ts";
import { isWorthEntering } from "../repo/tree.ts";
import { isCodeWithoutMemory } from "../vault/code-project.ts";
import { readBaseline, writeBaseline } from "../vault/config/baseline.ts";
import { type HomeMemory, homeMemoryOf } from "../vault/home.ts";
import { memoryGraph } from "../vault/links/graph.ts";
import { noNotes, type OpenOptions, openVault, readContext } from "../vault/open.ts";
import { RecordFolder } from "../vault/record-folder.ts";
import { Vault } from "../vault/vault.ts";
import { isNamedAsNote, isNoteFile, narrowed, openAround } from "./audit-note.ts";
import { type AuditOutcome, type AuditRunOptions, combined, runAudit, underPrefix } from "./audit-outcome.ts";
import { CHECK_IDS } from "./audit-rules.ts";
import { auditStore, membersOf } from "./audit-store.ts";
import { entriesFor, underBaseline, underVaultBaseline } from "./baseline.ts";
import { MAX_CACHED_NOTES, SummaryCache } from "./cache.ts";
import { withoutPrivateEntries } from "./cacheable.ts";
import { openChange, unlessAdded } from "./change/open.ts";
import { sinceChange } from "./change/outcome.ts";
import { filtered, requireValidOnly } from "./only.ts";
import { homePlaces } from "./places/home-places.ts";
import { openPlace, type Place } from "./places/place.ts";

/** A history vouches for its whole vault, so a folder within one can answer to a signer only by a signature of its own. */
function requireOwnProof(dir: string, { signer, witness }: AuditOptions): void {
  const isSigned = (): boolean => fs.existsSync(path.join(dir, SIGNATURE_PATH));
  const needsHistory = witness !== undefined || (signer !== undefined && !isSigned());
  const vault = needsHistory && isFolder(dir) ? vaultAbove(dir)?.name : undefined;
  if (vault === undefined) return;
  const flags = [signer === undefined ? [] : "--signer", witness === undefined ? [] : "--witness"].flat().join(" and ");
  throw new RotbenchError(
    `${dir} is part of a recorded vault, whose history is checked as a whole; run \`rotbench audit ${vault}\` with the same ${flags}`,
  );
}

type Options = AuditOptions &
  Pick<AuditRunOptions, "onProgress" | "running"> &
  Pick<OpenOptions, "view" | "policy"> & {
    readonly updateBaseline?: boolean | undefined;
    readonly withGraph?: boolean;
    readonly withFixes?: boolean | undefined;
    /** The folder is in use as memory, so its Markdown is audited even among code. */
    readonly isMemory?: boolean;
  };

const cacheOf = memoize((folder: Folder) => SummaryCache.open(folder.root));

function auditVault(vault: Vault, options: Options): AuditOutcome {
  const { cache, only, running, onProgress, withGraph, withFixes } = options;
  // Nothing is saved of the notes as they once were.
  if (cache && running) cacheOf(vault.folder)?.detach();
  return {
    ...runAudit(vault, {
      only,
      running,
      onProgress,
      withFixes,
      cache: cache && vault.notes.length <= MAX_CACHED_NOTES ? cacheOf(vault.folder) : undefined,
    }),
    ...(withGraph && { graph: memoryGraph(vault) }),
  };
}

function auditHome({ dir, label }: HomeMemory, project: Vault, options: Options): AuditOutcome {
  const { today, signer, folder } = project;
  const repository = new Repository(project.repository?.root ?? folder.root, true, folder, options.view);
  const config = { ...project.config, layout: undefined, ignore: [], include: [] };
  const vault = openVault(
    new Folder(dir, isWorthEntering),
    { layout: "claude-code" },
    { today, signer, config, repository },
  );
  const outcome = underPrefix(auditVault(vault, options), label);
  return {
    ...outcome,
    stores: outcome.stores.map((store) => ({ ...store, why: "Claude Code keeps this project's memory there" })),
  };
}

/** The user's own instructions and skills, which their hosts load in every project. */
function auditAccount(project: Vault, options: Options): AuditOutcome[] {
  const isOutside = ({ root }: Place): boolean => pathWithin(project.folder.root, root) === undefined;
  return homePlaces()
    .places.filter((place) => place.layout?.scattered && isOutside(place))
    .flatMap((place) => {
      const { vault, folder, label } = openPlace(place, project);
      if (vault.stores.size === 0) return [];
      const outcome = auditVault(vault, { ...options, cache: false });
      const unread = [...folder.failures].map(([path, why]) => ({ path, why }));
      return underPrefix({ ...outcome, skipped: [...outcome.skipped, ...unread] }, label);
    });
}

function noMemory({ folder }: Vault, hint = ""): NoMemoryError {
  return new NoMemoryError(
    `${folder.name} is a code project with no agent memory, such as AGENTS.md or CLAUDE.md; add one, name the folder that holds its notes, or read all its Markdown with --layout plain${hint}`,
  );
}

function auditProject(vault: Vault, options: Options): AuditOutcome {
  const { root } = vault.folder;
  const found = homeMemoryOf(vault.repository?.root ?? root);
  const home = found && pathWithin(root, realFolder(found.dir)) === undefined ? found : undefined;
  const isCode = options.layout === undefined && !options.isMemory && isCodeWithoutMemory(vault);
  const isEmpty = isCode || (vault.stores.size === 0 && vault.missingNotes() === 0);
  const atHome = options.home
    ? [...(home ? [auditHome(home, vault, options)] : []), ...auditAccount(vault, options)]
    : [];
  if (isEmpty && atHome.length === 0)
    throw (isCode ? noMemory : noNotes)(vault, home && `; --home would audit ${home.label}`);
  const outcome = [...(isEmpty ? [] : [auditVault(vault, options)]), ...atHome].reduce(combined);
  if (!home || options.home) return outcome;
  const why = "Claude Code keeps this project's memory there; --home includes it";
  return { ...outcome, skipped: [...outcome.skipped, { path: home.label, why, beyond: true }] };
}

const isNamedAsFile = (name: string): boolean =>
  typeof name === "string" && (isNamedAsNote(name) || /\.(?:jsonl?|csv|db|sqlite3?|af)$/i.test(name));

/** A folder, a note or a store's file, ready to be audited. `only` is the note's path in its vault. */
function open(name: string, options: Options): { vault: Vault; only?: string; audit(): AuditOutcome } {
  if (isNoteFile(name)) {
    if (options.updateBaseline || options.home)
      throw new RotbenchError(`${name} is one note, so --update-baseline and --home do not apply; name its folder`);
    const { vault, file } = openAround(name, { ...options, checks: CHECK_IDS });
    return { vault, only: file, audit: () => auditVault(vault, options) };
  }
  if (!isStoreFile(name)) {
    if (isNamedAsFile(name) && !fs.existsSync(name)) throw new RotbenchError(`${name}: no such file`);
    requireOwnProof(name, options);
    const folder = openCheckout(name, options.view?.disk);
    const cache = options.cache ? cacheOf(folder) : undefined;
    const vault = usingCache(cache && withoutPrivateEntries(cache), () =>
      openVault(folder, { ...options, checks: CHECK_IDS }),
    );
    return { vault, audit: () => auditProject(vault, options) };
  }
  if (options.layout !== undefined || options.home)
    throw new RotbenchError(`${name} is a file, not a folder, so --layout and --home do not apply`);
  if (options.updateBaseline && options.baseline === undefined)
    throw new RotbenchError(`${name} is a file, so name its baseline with --baseline`);
  const store = readStore(name, options.column);
  const folder = new RecordFolder(store);
  const context = readContext(folder, { ...options, checks: CHECK_IDS, storeRecords: folder.storeRecords });
  const vault = new Vault(folder, membersOf(store, folder), context);
  return { vault, audit: () => auditStore(store, folder, vault, options) };
}

function auditOnce(name: string, options: Options): { vault: Vault; outcome: AuditOutcome } {
  const { vault, only, audit } = open(name, options);
  if (options.updateBaseline) {
    const outcome = audit();
    return {
      vault,
      outcome: underBaseline(outcome, writeBaseline(vault.folder, options.baseline, entriesFor(outcome))),
    };
  }
  const baseline = readBaseline(vault.policy ?? vault.folder, options.baseline);
  const judged = underVaultBaseline(filtered(audit(), options.only), vault, baseline);
  return { vault, outcome: only === undefined ? judged : narrowed(judged, vault, only) };
}

/** Memory that could not be audited before a change, or was not there, had no findings to excuse today's. */
function earlierFindings(name: string, options: Options): readonly Finding[] {
  try {
    return open(name, options).audit().findings;
  } catch (error) {
    if (error instanceof RotbenchError) return [];
    throw error;
  }
}

function auditChange(name: string, given: Options, change: Change): AuditOutcome {
  const [config, baseline] = [given.config, given.baseline].map((file) => unlessAdded(file, change));
  const options = { ...given, config, baseline, policy: change.policy };
  const { vault, outcome } = auditOnce(name, {
    ...options,
    view: { disk: change.after, base: change.bases[0], changed: change.paths },
  });
  const quietly = { ...options, witness: undefined, withGraph: false, withFixes: false, onProgress: undefined };
  return sinceChange(outcome, vault, change, (view, running) =>
    earlierFindings(name, { ...quietly, view, running, only: [...running] }),
  );
}

export function auditMemory(name: string, options: Options): AuditOutcome {
  requireValidOnly(options);
  const change = openChange(name, options);
  return change ? auditChange(name, options, change) : auditOnce(name, options).outcome;
}
