// Checks that a history is intact, that it has the expected owner, and that it was not rolled back.

import { ioError, RotbenchError } from "../../base/errors.ts";
import { count } from "../../base/numbers.ts";
import { type Checkpoint, isCheckpointSignedBy } from "./checkpoint.ts";
import { type DataDir, FILES } from "./data-dir.ts";
import { diagnose } from "./diagnose.ts";
import { type Fault, type FaultKind, untrustedHistory } from "./fault.ts";
import { History } from "./history.ts";
import type { Payloads } from "./payloads.ts";
import { type Pin, pinFile, readPin } from "./pin.ts";
import { readWitness, type Witness } from "./witness.ts";

const MAX_ATTEMPTS = 4;

/** What the user requires of a history. */
export interface Expected {
  /** The owner's public key, in lower-case hex. */
  readonly signer?: string | undefined;
  /** A witness folder that must vouch for it. */
  readonly witness?: string | undefined;
}

export interface Inspection {
  /** Undefined where there is none, or none that can be read as the owner's. */
  readonly history: History | undefined;
  readonly faults: readonly Fault[];
  /** Whether anything outside the vault says who the owner is. If not, anyone could have written the history. */
  readonly pinned: boolean;
}

/** The fault, if a history contradicts a checkpoint that is kept elsewhere. */
function contradiction(history: History, seen: Checkpoint, where: string): Fault | undefined {
  const { vault, chain, roots } = history;
  if (seen.vault !== vault)
    return {
      edit: "replay from another vault",
      why: `the history is another vault's than the one that ${where} knows`,
    };
  if (!isCheckpointSignedBy(seen, chain.pastKeys) && seen.size <= chain.size)
    return { edit: "forge", why: `the checkpoint in ${where} is signed by another key than the history` };
  const sizes = `the history has ${count(chain.size, "entry", "entries")}, and ${where} has seen ${seen.size}`;
  if (seen.size > chain.size) return { edit: "rollback", seq: chain.size, why: sizes };
  if ((roots.get(seen.size) ?? seen.root) === seen.root) return undefined;
  return {
    edit: "rollback",
    seq: seen.size - 1,
    why: `the history was put back and rewritten: entry ${seen.size - 1} is not what ${where} has seen`,
  };
}

function witnessFault(history: History, { folder, checkpoints, damaged }: Witness): Fault | undefined {
  const where = `the witness ${folder}`;
  if (damaged) return { edit: "unwitnessed", why: `${damaged} in ${where} is not a checkpoint` };
  if (checkpoints.length === 0) return { edit: "unwitnessed", why: `${where} holds no checkpoint` };
  for (const checkpoint of checkpoints.toReversed()) {
    const fault = contradiction(history, checkpoint, where);
    if (fault) return fault;
  }
  return undefined;
}

function pinFault(history: History, pin: Pin): Fault | undefined {
  // The signature of our own newest checkpoint needs no second look.
  if (pin.checkpoint.text === history.checkpoint?.text) return undefined;
  return contradiction(history, pin.checkpoint, "the state folder");
}

function missingHistoryFaults(dataDir: DataDir, pin: Pin | undefined, witness: Witness | undefined): Fault[] {
  const deleted = (evidence: string): Fault[] => [{ edit: "history deleted", why: `there is no history, ${evidence}` }];
  const seen = ({ size }: Checkpoint): string => `has seen ${count(size, "entry", "entries")}`;
  const witnessed = witness?.checkpoints.at(-1);
  if (dataDir.stats(FILES.history)) return deleted("only a symlink or a file in its place");
  if (witnessed) return deleted(`but the witness ${witness?.folder} ${seen(witnessed)}`);
  if (pin) return deleted(`but the state folder ${seen(pin.checkpoint)}`);
  if (witness) return deleted("but a witness is asked to vouch for one");
  const hasRemains =
    dataDir.hasFolder(FILES.payloads) && dataDir.stats(FILES.pack) && !dataDir.stats(FILES.firstHistory);
  return hasRemains ? deleted("but its payloads are still there") : [];
}

function inspectOnce(history: History, { signer, witness: witnessFolder }: Expected): Inspection {
  const { dataDir } = history;
  // Read the witness and the pin first, so that a concurrent writer can only put the log ahead of them.
  const witness = witnessFolder === undefined ? undefined : readWitness(witnessFolder, dataDir.vaultDir.root);
  const stored = readPin(dataDir.vaultDir.root);
  const pin = stored === "damaged" ? undefined : stored;
  const owner = signer ?? pin?.owner;
  const pinned = owner !== undefined || witness !== undefined;
  const untrusted = (faults: Fault[]): Inspection => ({ pinned, history: undefined, faults });
  if (!dataDir.hasFolder(FILES.history)) return untrusted(missingHistoryFaults(dataDir, pin, witness));
  const seen = [...(witness?.checkpoints ?? []), ...(pin ? [pin.checkpoint] : [])];
  if (!history.catchUp(new Set(seen.map(({ size }) => size))))
    return untrusted(diagnose(dataDir, { owner, vault: pin?.checkpoint.vault }));
  if (owner !== undefined && history.owner !== owner) {
    const pinner = signer === undefined ? "the key that the state folder pins" : "the pinned signer";
    return untrusted([{ edit: "forge", seq: 0, why: `the history is signed by ${history.owner}, not by ${pinner}` }]);
  }
  const faults = [
    stored === "damaged" ? { edit: "tamper" as const, why: `${pinFile(dataDir.vaultDir.root)} is damaged` } : undefined,
    (witness && witnessFault(history, witness)) || (pin && pinFault(history, pin)),
  ];
  return { pinned, history, faults: faults.flatMap((fault) => fault ?? []) };
}

/** Changes whenever a writer does anything. */
export function activity(dataDir: DataDir): string {
  return [FILES.log, FILES.marks, FILES.checkpoint]
    .map((file) => dataDir.stats(file))
    .map((stats) => `${stats?.ino} ${stats?.size} ${stats?.mtimeMs}`)
    .join();
}

/**
 * Takes no lock and writes nothing. Given the `History` of an earlier inspection, it verifies only what is new.
 */
export function inspect(subject: DataDir | History, expected: Expected): Inspection {
  const history = subject instanceof History ? subject : new History(subject);
  const { dataDir } = history;
  try {
    // A concurrent write can look like damage, so a fault counts only if the files did not change meanwhile.
    for (let attempt = 1; ; attempt++) {
      // An open history is checked often and is rarely at fault, so the first attempt skips those stats.
      const before = attempt === 1 && history.steps.length > 0 ? undefined : activity(dataDir);
      const inspection = inspectOnce(history, expected);
      if (inspection.faults.length === 0 || attempt === MAX_ATTEMPTS || activity(dataDir) === before) return inspection;
    }
  } catch (error) {
    throw error instanceof RotbenchError ? error : ioError("read", dataDir.shown(FILES.history), error);
  }
}

/** The history, or undefined if the vault never had one. One that cannot be trusted is refused. */
export function trustedHistory(subject: DataDir | History, expected: Expected): History | undefined {
  const { history, faults } = inspect(subject, expected);
  if (faults.length === 0) return history;
  const dataDir = subject instanceof History ? subject.dataDir : subject;
  const { vaultDir } = dataDir;
  const ways: Partial<Record<FaultKind, string>> = {
    "history deleted": `; to start anew, remove ${dataDir.shown(FILES.payloads)} and ${pinFile(vaultDir.root)}`,
    // If the log itself is intact, the rollback is known only from the pin.
    rollback: history ? `; if you went back on purpose, remove ${pinFile(vaultDir.root)}` : "",
  };
  const way = (expected.witness === undefined && faults[0] && ways[faults[0].edit]) || "";
  throw untrustedHistory(vaultDir, faults, way);
}

/** An altered payload reads as missing, so tampering could otherwise hide an actor or a source. */
export function requireUnaltered(history: History, payloads: Payloads): void {
  const faults = payloads.faults(history.steps);
  if (faults.length > 0) throw untrustedHistory(history.dataDir.vaultDir, faults);
}
