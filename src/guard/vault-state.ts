import path from "node:path";
import type { GuardOptions } from "../api.ts";
import { RotbenchError } from "../base/errors.ts";
import { decode } from "../base/fs/decode.ts";
import { Folder } from "../base/fs/folder.ts";
import type { VaultDir } from "../base/fs/write-whole.ts";
import { once } from "../base/lazy.ts";
import { holdsErased } from "../history/erasure/tombstone.ts";
import { quarantinedPaths } from "../history/quarantine/store.ts";
import { cureFor } from "../integrity/cure.ts";
import { readSigner } from "../integrity/keys.ts";
import { currentStep } from "../integrity/log/changes.ts";
import type { Version } from "../integrity/log/content.ts";
import { DataDir } from "../integrity/log/data-dir.ts";
import { type Fault, faultsText } from "../integrity/log/fault.ts";
import { versionAt } from "../integrity/log/files.ts";
import { History } from "../integrity/log/history.ts";
import { inspect } from "../integrity/log/inspect.ts";
import type { Step } from "../integrity/log/new-entries.ts";
import { Payloads } from "../integrity/log/payloads.ts";
import { saveSnapshot } from "../integrity/log/save-snapshot.ts";
import { Snapshot } from "../integrity/log/snapshot.ts";
import { vouching } from "../integrity/log/standing.ts";
import type { Note } from "../notes/note.ts";
import { IGNORE_FILES } from "../notes/standard-notes.ts";
import { isWorthEntering } from "../repo/tree.ts";
import { BASELINE_PATH } from "../vault/config/baseline.ts";
import { CONFIG_PATH } from "../vault/config/read.ts";
import { notYetCovered } from "../vault/covered.ts";
import { type Policy, type PolicyFile, readPolicy } from "./policy.ts";

/** Whether the history vouches for the bytes at a path. `unverified`: it has nothing to say about them. */
export type RecordStatus =
  { readonly kind: "unverified" | "unrecorded" | "quarantined" } | { readonly kind: "recorded"; readonly step: Step };

interface Opening {
  /** Stands in for a policy that cannot be read. */
  readonly fallback?: Policy | undefined;
  /** For a process that lives for one event. */
  readonly usesSnapshot?: boolean;
}

export class BrokenHistory extends RotbenchError {}

/** A vault's history and policy, kept up to date. It is cheap in a vault of any size. */
export class VaultState {
  readonly vaultDir: VaultDir;
  /** Undefined where the vault has none. */
  history: History | undefined;
  /** Whether anything outside the vault says who its owner is. */
  pinned = false;
  /** Whether git has taken away the newest record that was made here. */
  older = false;
  policy: Policy;
  readonly #options: GuardOptions;
  readonly #reader: History;
  readonly #payloads = once(() => new Payloads(this.#reader.dataDir));
  #isNotYetCovered: ((file: string) => boolean) | undefined;
  #payloadsAt = "";
  #owner: string | undefined;
  #policyAt = "";
  /** How the history stood when the policy was last known to be current. */
  #policyEntries = "";

  /** Throws if the history cannot be trusted. */
  constructor(vaultDir: VaultDir, options: GuardOptions, { fallback, usesSnapshot }: Opening = {}) {
    [this.vaultDir, this.#options] = [vaultDir, options];
    const dataDir = new DataDir(vaultDir);
    // A signer that is named must hold against someone who can write the state folder.
    this.#reader = new History(
      dataDir,
      usesSnapshot && options.signer === undefined ? new Snapshot(dataDir) : undefined,
    );
    this.#owner = options.signer === undefined ? undefined : readSigner(String(options.signer), vaultDir.root);
    // The witness is checked only once: later refreshes continue from the head that was verified here.
    this.#verify(options.witness);
    try {
      this.policy = this.#readPolicy();
    } catch (error) {
      if (!fallback || error instanceof BrokenHistory) throw error;
      this.policy = fallback;
    }
  }

  /** Verifies what has happened since the last call. Throws if the history can no longer be trusted. */
  refresh(): void {
    this.#verify(undefined);
    if (this.#stamp() === this.#policyEntries) return;
    if (this.#policyState() !== this.#policyAt) this.policy = this.#readPolicy();
    this.#policyEntries = this.#stamp();
  }

  /** Throws if one was altered: it may have held a source, or the tombstone of what was erased. */
  payloads(): Payloads {
    const payloads = this.#payloads();
    if (this.#payloadsAt === this.#stamp() || this.#reader.snapshot?.saved) return payloads;
    payloads.catchUp();
    const faults = payloads.faults(this.#reader.steps);
    if (faults.length > 0) throw this.#refusal(faults);
    this.#payloadsAt = this.#stamp();
    return payloads;
  }

  /** The history decides for a file that it has recorded. For any other, the quarantine folder does. */
  isQuarantined(file: string): boolean {
    const { history } = this;
    return history?.latestOf(file).length
      ? history.isQuarantined(file)
      : quarantinedPaths(this.#reader.dataDir).has(file);
  }

  /** `version` is what the caller read at `file`, or undefined if nothing is there. */
  status(file: string, version: Version | undefined, vouch: typeof vouching = vouching): RecordStatus {
    const { history } = this;
    if (this.isQuarantined(file)) return { kind: "quarantined" };
    if (!history) return { kind: "unverified" };
    const step = vouch(history, file, version?.digest);
    if (step) return { kind: "recorded", step };
    const isUnknown = history.latestOf(file).length === 0 && (version === undefined || this.awaitsRecording(file));
    return { kind: isUnknown ? "unverified" : "unrecorded" };
  }

  /** Whether a file is memory that the history predates. Only such a history makes this walk the vault. */
  awaitsRecording(file: string): boolean {
    const { history, vaultDir } = this;
    if (!history || vaultDir.holdsOnlyHistory) return false;
    this.#isNotYetCovered ??= notYetCovered(
      once(() => new Folder(vaultDir.root, isWorthEntering)),
      history,
    );
    return this.#isNotYetCovered(file);
  }

  /** The ignore files that are not as recorded. None is obeyed, and each is a sign that somebody is hiding a note. */
  unrecordedIgnoreFiles(): string[] {
    return IGNORE_FILES.filter((file) => {
      const version = versionAt(this.vaultDir, file);
      return version && this.status(file, version).kind === "unrecorded";
    });
  }

  /** Whether a text holds something that the owner has erased. */
  holdsErased(text: string | Note): boolean {
    return holdsErased(text, this.#reader, () => this.payloads());
  }

  /** The bytes that the history last recorded for a file, if they are here. */
  recordedBytes(file: string): Buffer | undefined {
    const step = currentStep(this.history?.latestOf(file));
    return step && this.payloads().content(step.entry);
  }

  /** Another branch may have just as many entries. */
  #stamp(): string {
    const { generation, size, pending } = this.#reader;
    return `${generation} ${size} ${pending.length}`;
  }

  #refusal(faults: readonly Fault[]): BrokenHistory {
    const cure = this.#options.witness === undefined ? `; the owner can ${cureFor(this.vaultDir, faults).advice}` : "";
    return new BrokenHistory(
      `history_integrity: nothing in ${this.vaultDir.name} can be trusted (${faultsText(faults)})${cure}`,
    );
  }

  #verify(witness: string | undefined): void {
    const { history, faults, pinned, older = false } = inspect(this.#reader, { signer: this.#owner, witness });
    if (faults.length > 0) throw this.#refusal(faults);
    if (!history && (this.history || this.#owner))
      throw this.#refusal([{ edit: "history deleted", why: "it should have a history, and has none" }]);
    [this.history, this.older] = [history, older];
    if (history) saveSnapshot(history);
    this.pinned ||= pinned;
    if (this.pinned) this.#owner ??= history?.owner;
  }

  #ownersStep(file: string): Step | undefined {
    const { history } = this;
    return currentStep(history?.latestOf(file).filter(({ byOwner }) => byOwner));
  }

  #policyState(): string {
    const steps = [CONFIG_PATH, BASELINE_PATH, ...IGNORE_FILES].map((file) => this.#ownersStep(file)?.signed.sig);
    return `${this.history?.vault} ${steps}`;
  }

  /** With a history, a policy file is what the owner recorded, whatever has been done to it since. */
  #policyFile(file: string): PolicyFile {
    const shown = path.join(this.vaultDir.name, file);
    const step = this.#ownersStep(file);
    if (this.history && !step) return undefined;
    const version = versionAt(this.vaultDir, file);
    if (!step && !version) return undefined;
    const isAsRecorded = !step || this.history?.contentHash(version?.digest) === step.mark?.contentHash;
    const bytes = isAsRecorded || !step ? version?.bytes : this.payloads().content(step.entry);
    if (!bytes || (isAsRecorded && version?.kind === "link"))
      throw new RotbenchError(`cannot check by ${shown}: it is too large, a symlink, or not as it was recorded`);
    return { text: decode(bytes), shown, trusted: step !== undefined && this.pinned };
  }

  #readPolicy(): Policy {
    const policy = readPolicy((file) => this.#policyFile(file), this.#options);
    // Set last, so that a policy that cannot be read fails every call and not just the first.
    this.#policyAt = this.#policyState();
    return policy;
  }
}
