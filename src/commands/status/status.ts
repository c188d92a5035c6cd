import fs from "node:fs";
import { isFolder } from "../../base/fs/real-path.ts";
import { unrecorded } from "../../checks/audit/unrecorded-change/unrecorded.ts";
import { installedHook } from "../../guard/hook/installed.ts";
import { NoteCommits } from "../../history/lineage/commits.ts";
import { copyElsewhere } from "../../integrity/copies.ts";
import { cureFor } from "../../integrity/cure.ts";
import { defaultKeyPath, readSigner, retiredKeyPath, writerKeyPath } from "../../integrity/keys.ts";
import { currentStep } from "../../integrity/log/changes.ts";
import { DataDir } from "../../integrity/log/data-dir.ts";
import { faultsText } from "../../integrity/log/fault.ts";
import { inspect } from "../../integrity/log/inspect.ts";
import type { Step } from "../../integrity/log/new-entries.ts";
import type { Vault } from "../../vault/vault.ts";
import { hasNoMemory, holdsPoison, openPlace } from "./memory.ts";
import type { RecordedChange, Status, UnrecordedChange, VaultStatus } from "./model.ts";
import { nextStep } from "./next.ts";
import type { Place } from "./places.ts";
import { uncommitted } from "./uncommitted.ts";

const RECENT = 3;
/** Git is asked twice for each. */
const MAX_AUTHORS = 20;

function unrecordedIn(vault: Vault): UnrecordedChange[] {
  const commits = new NoteCommits(vault.folder);
  return [...unrecorded(vault)].map(({ path, change }, i) => {
    const isCommitted = path !== undefined && i < MAX_AUTHORS && commits.isCommitted(path);
    const last = isCommitted ? commits.ofNote(path).at(-1) : undefined;
    return {
      note: path ?? null,
      change,
      poison: path !== undefined && holdsPoison(vault, path),
      commit: last ? { id: last.id, author: last.author, signed: false } : null,
    };
  });
}

function vaultStatus(place: Place, keys: Status["keys"], signer: string | undefined): VaultStatus {
  const where = { kind: place.kind, dir: place.name };
  if (!isFolder(place.root)) return { ...where, state: "unprotected" };
  const { vault, problem } = openPlace(place, signer);
  const { integrity } = vault;
  const { history, pinned } = integrity.inspection;
  const faults = [...integrity.inspection.faults, ...(history ? integrity.payloads().faults(history.steps) : [])];
  if (faults.length > 0)
    return { ...where, state: "broken", fault: faultsText(faults), cure: cureFor(place, faults).command };
  if (!history)
    return { ...where, state: place.kind === "project" && hasNoMemory(vault) ? "no-memory" : "unprotected" };

  const details = ({ entry }: Step) => integrity.payloads().details(entry);
  // A clone has no payloads, but knows the files that it holds by their hashes.
  const paths = new Map(vault.folder.files.map((file) => [history.pathHash(file), file]));
  const pathOf = (step: Step): string | undefined => paths.get(step.mark?.pathHash ?? "") ?? details(step)?.path;
  const described = (step: Step): RecordedChange => {
    const { seq, time, key } = step.entry;
    const steps = history.versions.get(step.mark?.pathHash ?? "") ?? [];
    const wasThere = currentStep(steps.slice(0, steps.indexOf(step)));
    const change = step.mark?.contentHash === undefined ? "removed" : wasThere ? "changed" : "added";
    return { note: pathOf(step) ?? null, change, entry: seq, time, actor: details(step)?.actor ?? null, key };
  };
  const waiting = uncommitted(history);
  const shared = new Set(waiting.flatMap((step) => (step.mark && !step.entry.local && pathOf(step)) || []));
  // `git add` refuses a path that neither the folder nor the index has.
  const canBeAdded = (file: string): boolean =>
    paths.has(history.pathHash(file)) || history.tracking?.checkedOut(file) !== undefined;
  return {
    ...where,
    state: "protected",
    owner: history.owner,
    files: [...history.versions.values()].filter(currentStep).length,
    pinned,
    enrolled: { owner: history.isOwner(keys.owner ?? ""), writer: history.keys.has(keys.writer ?? "") },
    older: integrity.isOlder(),
    strangers: [...new Set(history.strangers.map(({ key }) => key))],
    problem: problem ?? null,
    recent: history.steps
      .filter(({ mark }) => mark)
      .slice(-RECENT)
      .reverse()
      .map(described),
    unrecorded: unrecordedIn(vault),
    uncommitted: {
      entries: waiting.length,
      notes: [...shared].filter(canBeAdded),
    },
  };
}

export interface StatusOptions {
  readonly key?: string | undefined;
  /** The project's owner. Auto memory is each person's own. */
  readonly signer?: string | undefined;
}

export function statusOf(places: readonly [Place, ...Place[]], { key, signer }: StatusOptions): Status {
  const [project] = places;
  const publicKey = (file: string): string | null => (fs.existsSync(file) ? readSigner(file, project.root) : null);
  const keys = { owner: publicKey(key ?? defaultKeyPath()), writer: publicKey(writerKeyPath()) };
  const owner = signer && readSigner(signer, project.root);
  const vaults = places.map((place) => vaultStatus(place, keys, place === project ? owner : undefined));
  const isRetired = (former: string): boolean => fs.existsSync(retiredKeyPath(key ?? defaultKeyPath(), former));
  const hasRetiredKey = (dir: string): boolean =>
    places.some(
      (place) => place.name === dir && [...(inspect(new DataDir(place), {}).history?.keys ?? [])].some(isRetired),
    );
  const elsewhere = vaults[0]?.state === "protected" ? undefined : copyElsewhere(project);
  const found = { version: 1, hook: installedHook(project.name) ?? null, keys, vaults } as const;
  return { ...found, next: nextStep(project.name, found, hasRetiredKey, elsewhere) ?? null };
}
