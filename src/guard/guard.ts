import type { Guard, GuardOptions, Passed, Withheld } from "../api.ts";
import { type Day, isoDate } from "../base/dates.ts";
import { RotbenchError } from "../base/errors.ts";
import { realFolder } from "../base/fs/real-path.ts";
import { ownPath, type VaultDir } from "../base/fs/write-whole.ts";
import { isMarkdown } from "../base/paths.ts";
import type { Store } from "../hosts/recognise.ts";
import type { Draft } from "../integrity/log/batch.ts";
import { currentStep } from "../integrity/log/changes.ts";
import { fileVersion, type Version } from "../integrity/log/content.ts";
import { type Place, placeOf } from "../integrity/log/entry.ts";
import { versionAt } from "../integrity/log/files.ts";
import type { Step } from "../integrity/log/new-entries.ts";
import type { Plan, Writer } from "../integrity/log/writer.ts";
import { dateFields, lastWritten } from "../notes/date-fields.ts";
import { field } from "../notes/frontmatter/fields.ts";
import { maskSecrets } from "../notes/masking/mask-secrets.ts";
import { quote, shorten } from "../notes/masking/quote.ts";
import { holdsSecret } from "../notes/masking/secrets.ts";
import type { Note, Role } from "../notes/note.ts";
import { isRetired } from "../notes/retired.ts";
import { readToday } from "../vault/run-context.ts";
import { admit, notePath, withScope } from "./admit.ts";
import { labelled, marker, type Reason } from "./marker.ts";
import { NoteIndex, ranked } from "./note-index.ts";
import { noteFrom, withoutSecrets } from "./note-text.ts";
import { VaultState } from "./vault-state.ts";
import { blocker, guardedFindings, isHostile } from "./withhold.ts";
import { automaticWriter, isUnchanged, localMark, MAX_PARENTS, saveNote, withNoteLock } from "./writer.ts";

export type Judgement = { readonly reason: Reason } | { readonly passed: Passed; readonly step: Step | undefined };

function trustOf({ pinned }: VaultState, step: Step | undefined): Passed["trust"] {
  if (!step) return "unverified";
  return pinned ? (step.byOwner ? "owner" : "writer") : "unpinned";
}

function sourceOf(state: VaultState, note: Note, step: Step | undefined): string | null {
  const { source, actor } = (step && state.payloads().details(step.entry)) ?? {};
  const own = field(note, "source") ?? field(note, "sources");
  // Only the whole note shows a password for what it is.
  if (source === undefined && own)
    return holdsSecret(note)
      ? shorten(withoutSecrets(note).slice(own.at.start, own.at.end), 200)
      : shorten(own.text, 200);
  const named = source ?? actor;
  return named === undefined || isHostile(named, state.policy) ? null : shorten(maskSecrets(named), 200);
}

/** Decides on the very bytes in `version`. Whether another note supersedes this one is for the caller to say. */
function judge(state: VaultState, path: string, role: Role, version: Version | undefined, today: Day): Judgement {
  const { policy } = state;
  const status = state.status(path, version);
  // A symlink counts as a note that cannot be read.
  const note = noteFrom(path, version?.kind === "file" ? version.bytes : undefined, role);
  const objection = blocker("guard read", { note, name: path, status: status.kind, policy, history: state, today });
  if (objection) return { reason: objection.reason };
  const cautions = guardedFindings(note, policy).map(({ check }) => check);
  const step = status.kind === "recorded" ? status.step : undefined;
  const written = lastWritten(dateFields(note));
  const passed = labelled({
    note: path,
    text: withoutSecrets(note),
    source: sourceOf(state, note, step),
    date: written ? isoDate(written.day) : (step?.entry.time.slice(0, 10) ?? null),
    trust: trustOf(state, step),
    cautions: [...new Set([...cautions, ...(isRetired(note) ? ["retired"] : [])])],
  });
  return { passed, step };
}

const DEFAULT_LIMIT = 8;
const MAX_MARKERS = 20;

export class VaultGuard implements Guard {
  readonly #state: VaultState;
  readonly #options: GuardOptions;
  readonly #index: NoteIndex;
  /** The entries whose content the agent has been given, by place, since a checkout changes their numbers. */
  readonly #seen: Set<Place> = new Set();
  #writer: Writer | undefined;

  constructor(dir: string, options: GuardOptions) {
    readToday(options.today);
    this.#options = options;
    this.#state = new VaultState({ name: dir, root: realFolder(dir) }, options);
    this.#index = new NoteIndex(this.#state);
    this.#index.refresh();
  }

  get limits(): readonly string[] {
    const { history, pinned, policy } = this.#state;
    return [
      ...(history ? [] : ["The vault has no history, so tampering cannot be detected, and writes are not recorded."]),
      ...(history && !pinned ? ["No signer is pinned, so anyone could have written the vault's history."] : []),
      ...(policy.config.scope.size > 0 ? [] : ["No scope is set, so notes of every user, tenant and project pass."]),
    ];
  }

  get vault(): { vaultDir: VaultDir; stores: readonly Store[]; hasHistory: boolean; isScoped: boolean } {
    const { vaultDir, history, policy } = this.#state;
    return { vaultDir, stores: this.#index.stores, hasHistory: !!history, isScoped: policy.config.scope.size > 0 };
  }

  /** Whether anything is at a path, or ever was by the history. */
  has(note: string): boolean {
    const { vaultDir, history } = this.#state;
    const path = notePath(vaultDir, note);
    return versionAt(vaultDir, path) !== undefined || Boolean(history?.stepsOf(path).length);
  }

  /** Says of any path whether its note would pass, as of now. That does not count as a read. */
  classifier(): (path: string) => "passes" | "withheld" | "foreign" | "unknown" {
    this.#state.refresh();
    this.#index.refresh();
    return (path) => {
      const document = this.#index.documents.get(path);
      if (!document || document.isForeign) return document ? "foreign" : "unknown";
      return "passed" in (this.#judge(path) ?? {}) ? "passes" : "withheld";
    };
  }

  async read(note: string): Promise<Passed | Withheld> {
    const [state, index] = [this.#state, this.#index];
    const path = notePath(state.vaultDir, note);
    state.refresh();
    index.refreshIfStale();
    const isRecorded = state.isQuarantined(path) || currentStep(state.history?.stepsOf(path)) !== undefined;
    const isKnown = (): boolean =>
      index.documents.has(path) || (isRecorded && isMarkdown(path) && !state.policy.ignores(path));
    if (!isKnown() && this.has(path)) index.refresh();
    const judgement = isKnown() ? this.#judge(path) : undefined;
    if (!judgement) throw new RotbenchError(`there is no note ${quote(path)} in ${state.vaultDir.name}`);
    return "reason" in judgement ? this.#marker(path, judgement.reason) : this.#markRead(judgement);
  }

  async search(
    query: string,
    { limit = DEFAULT_LIMIT }: { readonly limit?: number | undefined } = {},
  ): ReturnType<Guard["search"]> {
    if (typeof query !== "string" || !Number.isInteger(limit) || limit < 1)
      throw new RotbenchError("a search takes a query, and a limit of 1 or more");
    this.#state.refresh();
    this.#index.refresh();
    const documents = [...this.#index.documents.values()];
    const notes: Passed[] = [];
    const withheld: Withheld[] = [];
    const overflow = new Map<Reason, number>();
    for (const { path } of ranked(
      documents.filter(({ isForeign, isUnrecorded }) => !isForeign && !isUnrecorded),
      query,
    )) {
      const judgement = this.#judge(path);
      if (judgement && "passed" in judgement && notes.push(this.#markRead(judgement)) === limit) break;
      if (!judgement || !("reason" in judgement)) continue;
      if (withheld.length < MAX_MARKERS) withheld.push(this.#marker(path, judgement.reason));
      else overflow.set(judgement.reason, (overflow.get(judgement.reason) ?? 0) + 1);
    }
    // These do not depend on the query, or a marker would tell what a foreign note says.
    const tampered = documents.filter(({ isUnrecorded }) => isUnrecorded);
    const named = tampered.filter(({ isForeign }) => !isForeign).slice(0, MAX_MARKERS);
    const unnamed = tampered.length - named.length + this.#index.missing;
    const foreign = documents.filter(({ isForeign, isUnrecorded }) => isForeign && !isUnrecorded).length;
    withheld.push(
      ...[...overflow].map(([reason, total]) => marker(total, reason)),
      ...named.map(({ path }) => this.#marker(path, "unrecorded_change")),
      ...this.#state.unrecordedIgnoreFiles().map((file) => marker(file, "unrecorded_change")),
      ...(unnamed > 0 ? [marker(unnamed, "unrecorded_change")] : []),
      ...(foreign > 0 ? [marker(foreign, "scope_leak")] : []),
    );
    return { notes, withheld };
  }

  async write(note: string, text: string, { source }: Pick<Draft, "source"> = {}): ReturnType<Guard["write"]> {
    if (typeof text !== "string") throw new RotbenchError("a note's text must be a string");
    return this.rewrite(note, () => text, source);
  }

  /** A write whose text depends on what is there. `compose` runs again if another writer got there first. */
  async rewrite(note: string, compose: (old?: Version) => string, source?: string): ReturnType<Guard["write"]> {
    const state = this.#state;
    const path = notePath(state.vaultDir, note);
    state.refresh();
    this.#index.refreshIfStale();
    if (!isMarkdown(path) || !this.#index.couldHold(path) || state.policy.ignores(path))
      throw new RotbenchError(`${quote(path)} is no place for a note in ${state.vaultDir.name}`);
    const plan = (): Plan & { readonly old: Version | undefined } => {
      ownPath(state.vaultDir, path);
      const old = versionAt(state.vaultDir, path);
      const stored = withScope(compose(old), this.#options.scope);
      admit(state, path, this.#index.roleOf(path), old, stored, source, this.#options.scope);
      const version = fileVersion(Buffer.from(stored));
      return {
        drafts: [{ op: "write", path, source, version: () => version, ...this.#origin(), ...localMark(state, path) }],
        apply: () => saveNote(state.vaultDir, path, old, stored),
        old,
      };
    };
    const entry = state.history && this.#append(plan);
    if (entry === undefined) {
      // Planned before the lock is taken, so that a refusal leaves no trace.
      const first = plan();
      withNoteLock(state.vaultDir, path, () =>
        (isUnchanged(state.vaultDir, path, first.old) ? first : plan()).apply?.(),
      );
    }
    this.#index.addOwnEntry(entry, path);
    return { note: path, entry: entry ?? null };
  }

  async act(action: string, detail = ""): ReturnType<Guard["act"]> {
    if (typeof action !== "string" || action === "" || typeof detail !== "string")
      throw new RotbenchError("an action takes a name, and perhaps a text that describes it");
    this.#state.refresh();
    const attached = Buffer.from(maskSecrets(detail));
    const entry = this.#append(() => ({
      drafts: [{ op: "event", action: maskSecrets(action), attached, ...this.#origin() }],
    }));
    this.#index.addOwnEntry(entry);
    return { entry };
  }

  /** Undefined if there is no such note, and should be none. */
  #judge(path: string): Judgement | undefined {
    const state = this.#state;
    const version = versionAt(state.vaultDir, path);
    if (!version && ["unverified", "recorded"].includes(state.status(path, version).kind)) return undefined;
    const judgement = judge(state, path, this.#index.roleOf(path), version, readToday(this.#options.today));
    return "passed" in judgement && this.#index.isSuperseded(path) ? { reason: "superseded_live" } : judgement;
  }

  #marker(path: string, reason: Reason): Withheld {
    return marker(reason === "scope_leak" || isHostile(path, this.#state.policy) ? 1 : path, reason);
  }

  #markRead({ passed, step }: Extract<Judgement, { passed: Passed }>): Passed {
    if (!step) return passed;
    this.#seen.delete(placeOf(step.signed));
    this.#seen.add(placeOf(step.signed));
    return passed;
  }

  #origin(): Pick<Draft, "actor" | "derivedFrom"> {
    const seen = [...this.#seen]
      .slice(-MAX_PARENTS)
      .flatMap((place) => this.#state.history?.at(place)?.entry.seq ?? []);
    return { actor: this.#options.actor ?? "agent", derivedFrom: seen.length > 0 ? seen : undefined };
  }

  /** `plan` runs under the lock, on the history as it then stands. Returns the number of the one entry. */
  #append(plan: () => Plan): number {
    this.#writer ??= automaticWriter(this.#state, this.#options.key);
    const [step] = this.#writer.append(() => {
      this.#state.refresh();
      return plan();
    });
    this.#state.refresh();
    return step?.entry.seq as number;
  }
}
