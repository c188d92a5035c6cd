// Checks that a history is intact, that it has the expected owner, and that it was not rolled back.

import fs from "node:fs";
import { ioError, RotbenchError } from "../../base/errors.ts";
import { count } from "../../base/numbers.ts";
import { adviceOn } from "../cure.ts";
import type { Checkpoint } from "./checkpoint.ts";
import { type DataDir, FILES, folderOfLog } from "./data-dir.ts";
import { diagnose } from "./diagnose.ts";
import { erasedPlaces, placeOf } from "./entry.ts";
import { type Fault, untrustedHistory } from "./fault.ts";
import { History } from "./history.ts";
import { readCheckpoint } from "./new-entries.ts";
import { againstWitness, lostLogFault, pinFault } from "./outside.ts";
import type { Payloads } from "./payloads.ts";
import { type Pin, pinFile, pinsOf, readPin } from "./pin.ts";
import type { Bar } from "./roles.ts";
import { firstFolderOf } from "./set-aside.ts";
import { readWitness, type Witness } from "./witness.ts";

const MAX_ATTEMPTS = 4;

/** What the user requires of a history. */
export interface Expected {
  /** The owner's public key, in lower-case hex. */
  readonly signer?: string | undefined;
  /** A witness that must vouch for it. */
  readonly witness?: string | undefined;
}

/** The same, where the witness may have been read already. */
type Demands = Omit<Expected, "witness"> & { readonly witness?: string | Witness | undefined };

export interface Inspection {
  /** Undefined where there is none, or none that can be read as the owner's. */
  readonly history: History | undefined;
  readonly faults: readonly Fault[];
  /** Whether anything outside the vault says who the owner is. If not, anyone could have written the history. */
  readonly pinned: boolean;
  /** The newest record that was made here is not in the history, because git has checked out another state. */
  readonly older?: boolean;
  /** How many logs a witness has seen on the main branch that neither this branch nor that one has here. */
  readonly unexplained?: number;
}

function missingHistoryFaults(dataDir: DataDir, pin: Pin | undefined, witness: Witness | undefined): Fault[] {
  const deleted = (evidence: string): Fault[] => [{ edit: "history deleted", why: `there is no history, ${evidence}` }];
  const seen = ({ size }: Checkpoint): string => `has seen ${count(size, "entry", "entries")}`;
  const witnessed = witness?.checkpoints.at(-1);
  if (dataDir.stats(FILES.history)) return deleted("only a symlink or a file in its place");
  if (witnessed) return deleted(`but the witness ${witness?.name} ${seen(witnessed)}`);
  if (pin) return deleted(`but the state folder ${seen(pin.checkpoint)}`);
  if (witness) return deleted("but a witness is asked to vouch for one");
  const hasRemains =
    dataDir.hasFolder(FILES.payloads) && dataDir.stats(FILES.pack) && !dataDir.stats(FILES.firstHistory);
  return hasRemains ? deleted("but its payloads are still there") : [];
}

/** A vault with no pin of its own may have been moved. Another work tree of a repository tells at least the owner. */
function pinElsewhere({ dataDir, tracking }: History): { pin: Pin | undefined; owner: string | undefined } {
  const vault = readCheckpoint(dataDir)?.vault;
  const pins = vault === undefined ? [] : pinsOf(vault);
  const [pin, rival] = pins.filter(({ path }) => !fs.existsSync(path));
  return { pin: rival ? undefined : pin, owner: (pin ?? (tracking && pins[0]))?.owner };
}

/** A mark may be blank only for an erasure, which can be under way, or lie on another branch. */
function blankMarkFault(history: History): Fault | undefined {
  if (history.blank.size === 0) return undefined;
  const rows = [...history.logs.flatMap((log) => log.pending), ...history.setAside().flatMap((log) => log.rows)];
  const erased = new Set(rows.flatMap(({ entry }) => (history.isOwner(entry.key) ? erasedPlaces(entry) : [])));
  const step = [...history.blank]
    .map((seq) => history.steps[seq])
    .find((one) => one && !erased.has(placeOf(one.signed)));
  if (!step) return undefined;
  const [{ seq }, marks] = [step.entry, `${folderOfLog(step.signed.log ?? "")}/marks`];
  return { edit: "tamper", seq, why: `the hashes of entry ${seq} were changed in ${marks}` };
}

/** The first log has its own list of keys, which knows nothing of a revocation in a later one. */
function barredKeyFault({ logs: [first], roles }: History): Fault | undefined {
  const isAltered = ({ key, log, keeps: { "": last } }: Bar): boolean => {
    if (log === "" || !first?.chain.pastKeys.has(key) || first.chain.last === last) return false;
    const next = first.rows.findIndex(({ entry }) => entry.prev === last);
    return next < 0 || first.rowsFrom(next).some(({ entry }) => entry.key === key);
  };
  return roles.bars.some(isAltered)
    ? { edit: "forge", why: "the first log is not as it was when a key of it was revoked" }
    : undefined;
}

function inspectOnce(history: History, { signer, witness: named }: Demands): Inspection {
  const { dataDir } = history;
  // Read the witness and the pin first, so that a concurrent writer can only put the log ahead of them.
  const witness = typeof named === "string" ? readWitness(named, history) : named;
  const stored = readPin(dataDir.vaultDir.root);
  const known = stored === undefined ? pinElsewhere(history) : undefined;
  const pin = stored === "damaged" ? undefined : (stored ?? known?.pin);
  const owner = signer ?? pin?.owner ?? known?.owner;
  const pinned = owner !== undefined || witness !== undefined;
  const untrusted = (faults: Fault[]): Inspection => ({ pinned, history: undefined, faults });
  const firstFolder = firstFolderOf(history);
  if (!firstFolder) return untrusted(missingHistoryFaults(dataDir, pin, witness));
  const seen = [...(witness?.checkpoints ?? []), ...(pin ? [pin.checkpoint] : [])];
  const witnessed = witness ? new Set(witness.checkpoints.map(({ log }) => log)) : history.anchor.witnessed;
  history.anchor = { key: owner, witnessed };
  const sizes = new Set(seen.map(({ size }) => size));
  if (history.catchUp(sizes, firstFolder) && owner !== undefined && !history.roles.line.includes(owner)) {
    // A branch from before a change of owner lacks that log. The change holds there too.
    history.borrowed = history.setAside().flatMap(({ id, opening }) => (opening?.op === "takeover" ? id : []));
    history.catchUp(sizes, firstFolder);
  }
  const { damaged } = history;
  if (damaged) {
    const isFirsts = damaged.id === "" && dataDir.logsIn(FILES.history).length === 0;
    return untrusted(diagnose(damaged, { owner: isFirsts ? owner : undefined, vault: pin?.checkpoint.vault }));
  }
  if (owner !== undefined && !history.roles.line.includes(owner)) {
    const pinner = signer === undefined ? "the key that the state folder pins" : "the pinned signer";
    return untrusted([{ edit: "forge", seq: 0, why: `the history is signed by ${history.owner}, not by ${pinner}` }]);
  }
  const altered = blankMarkFault(history) ?? barredKeyFault(history);
  if (altered) return untrusted([altered]);
  const behind = pin && pinFault(history, pin);
  const lost = lostLogFault(history);
  const { fault, unexplained = 0 } = witness ? againstWitness(history, witness) : {};
  const faults = [
    stored === "damaged" ? { edit: "tamper" as const, why: `${pinFile(dataDir.vaultDir.root)} is damaged` } : undefined,
    fault || lost || (behind === "older" ? undefined : behind),
  ];
  const older = behind === "older" || firstFolder !== FILES.history;
  return { pinned, history, faults: faults.flatMap((one) => one ?? []), older, unexplained };
}

/** Changes whenever a writer does anything. */
export function activity(dataDir: DataDir): string {
  const newest = folderOfLog(dataDir.logsIn(FILES.history).at(-1) ?? "");
  return ["log.jsonl", "marks", "checkpoint"]
    .map((file) => dataDir.stats(`${newest}/${file}`))
    .map((stats) => `${stats?.ino} ${stats?.size} ${stats?.mtimeMs}`)
    .join();
}

/**
 * Takes no lock and writes nothing. Given the `History` of an earlier inspection, it verifies only what is new.
 */
export function inspect(subject: DataDir | History, expected: Demands): Inspection {
  const history = subject instanceof History ? subject : new History(subject);
  const { dataDir } = history;
  try {
    // A concurrent write can look like damage, so a fault counts only if the files did not change meanwhile.
    for (let attempt = 1; ; attempt++) {
      // An open history is checked often and is rarely at fault, so the first attempt skips those stats.
      const before = attempt === 1 && history.size > 0 ? undefined : activity(dataDir);
      const inspection = inspectOnce(history, expected);
      if (inspection.faults.length === 0 || attempt === MAX_ATTEMPTS || activity(dataDir) === before) return inspection;
    }
  } catch (error) {
    throw error instanceof RotbenchError ? error : ioError("read", dataDir.shown(FILES.history), error);
  }
}

/** The history, or undefined if the vault never had one. One that cannot be trusted is refused. */
export function trustedHistory(subject: DataDir | History, expected: Demands): History | undefined {
  const { history, faults } = inspect(subject, expected);
  if (faults.length === 0) return history;
  const { vaultDir } = subject instanceof History ? subject.dataDir : subject;
  const advice = adviceOn(vaultDir, faults, expected);
  throw untrustedHistory(vaultDir, faults, advice && `; ${advice}`);
}

/** An altered payload reads as missing, so tampering could otherwise hide an actor or a source. */
export function requireUnaltered(history: History, payloads: Payloads): void {
  const faults = payloads.faults(history.steps);
  if (faults.length > 0) throw untrustedHistory(history.dataDir.vaultDir, faults);
}
