import type { Guard, GuardOptions, Passed, Withheld } from "../api.ts";
import { RotbenchError } from "../base/errors.ts";
import { realFolder } from "../base/fs/real-path.ts";
import { ownPath, type Site } from "../base/fs/write-whole.ts";
import { isMarkdown } from "../base/paths.ts";
import type { Store } from "../hosts/recognise.ts";
import { currentStep } from "../integrity/log/changes.ts";
import { fileVersion, type Version } from "../integrity/log/content.ts";
import { versionAt } from "../integrity/log/files.ts";
import type { Draft, Plan, Writer } from "../integrity/log/writer.ts";
import { maskSecrets } from "../notes/masking/mask-secrets.ts";
import { quote } from "../notes/masking/quote.ts";
import { readToday } from "../vault/run-context.ts";
import { admit, notePath, withScope } from "./admit.ts";
import { Catalogue } from "./catalogue.ts";
import { Gate } from "./gate.ts";
import { type Judgement, judge } from "./judge.ts";
import { marker, type Reason } from "./marker.ts";
import { ranked } from "./rank.ts";
import { automaticWriter, localMark } from "./recorder.ts";
import { isUnchanged, saveNote, withNoteLock } from "./save.ts";
import { isHostile } from "./withhold.ts";

const USUAL_LIMIT = 8;
const MAX_MARKERS = 20;
/** A write is derived from the latest this many notes that were read. */
const MAX_PARENTS = 1000;

export class VaultGuard implements Guard {
  readonly #gate: Gate;
  readonly #options: GuardOptions;
  readonly #catalogue: Catalogue;
  /** The entries whose content the agent has been given. */
  readonly #seen: Set<number> = new Set();
  #writer: Writer | undefined;

  constructor(dir: string, options: GuardOptions) {
    readToday(options.today);
    this.#options = options;
    this.#gate = new Gate({ name: dir, root: realFolder(dir) }, options);
    this.#catalogue = new Catalogue(this.#gate);
    this.#catalogue.refresh();
  }

  get limits(): readonly string[] {
    const { history, pinned, policy } = this.#gate;
    return [
      ...(history ? [] : ["The vault has no history, so tampering cannot be detected, and writes are not recorded."]),
      ...(history && !pinned ? ["No signer is pinned, so anyone could have written the vault's history."] : []),
      ...(policy.config.scope.size > 0 ? [] : ["No scope is set, so notes of every user, tenant and project pass."]),
    ];
  }

  get vault(): { site: Site; stores: readonly Store[]; hasHistory: boolean; isScoped: boolean } {
    const { site, history, policy } = this.#gate;
    return { site, stores: this.#catalogue.stores, hasHistory: !!history, isScoped: policy.config.scope.size > 0 };
  }

  /** Whether anything is at a path, or ever was by the history. */
  has(note: string): boolean {
    const { site, history } = this.#gate;
    const path = notePath(site, note);
    return versionAt(site, path) !== undefined || Boolean(history?.stepsOf(path).length);
  }

  /** Says of any path whether its note would pass, as of now. That does not count as a read. */
  survey(): (path: string) => "passes" | "withheld" | "foreign" | "unknown" {
    this.#gate.refresh();
    this.#catalogue.refresh();
    return (path) => {
      const card = this.#catalogue.cards.get(path);
      if (!card || card.isForeign) return card ? "foreign" : "unknown";
      return "passed" in (this.#judge(path) ?? {}) ? "passes" : "withheld";
    };
  }

  async read(note: string): Promise<Passed | Withheld> {
    const [gate, catalogue] = [this.#gate, this.#catalogue];
    const path = notePath(gate.site, note);
    gate.refresh();
    catalogue.freshen();
    const isRecorded = gate.isQuarantined(path) || currentStep(gate.history?.stepsOf(path)) !== undefined;
    const isKnown = (): boolean =>
      catalogue.cards.has(path) || (isRecorded && isMarkdown(path) && !gate.policy.leavesOut(path));
    if (!isKnown() && this.has(path)) catalogue.refresh();
    const judgement = isKnown() ? this.#judge(path) : undefined;
    if (!judgement) throw new RotbenchError(`there is no note ${quote(path)} in ${gate.site.name}`);
    return "reason" in judgement ? this.#marker(path, judgement.reason) : this.#handOver(judgement);
  }

  async search(
    query: string,
    { limit = USUAL_LIMIT }: { readonly limit?: number | undefined } = {},
  ): ReturnType<Guard["search"]> {
    if (typeof query !== "string" || !Number.isInteger(limit) || limit < 1)
      throw new RotbenchError("a search takes a query, and a limit of 1 or more");
    this.#gate.refresh();
    this.#catalogue.refresh();
    const cards = [...this.#catalogue.cards.values()];
    const notes: Passed[] = [];
    const withheld: Withheld[] = [];
    const overflow = new Map<Reason, number>();
    for (const { path } of ranked(
      cards.filter(({ isForeign, isUnrecorded }) => !isForeign && !isUnrecorded),
      query,
    )) {
      const judgement = this.#judge(path);
      if (judgement && "passed" in judgement && notes.push(this.#handOver(judgement)) === limit) break;
      if (!judgement || !("reason" in judgement)) continue;
      if (withheld.length < MAX_MARKERS) withheld.push(this.#marker(path, judgement.reason));
      else overflow.set(judgement.reason, (overflow.get(judgement.reason) ?? 0) + 1);
    }
    // These do not depend on the query, or a marker would tell what a foreign note says.
    const tampered = cards.filter(({ isUnrecorded }) => isUnrecorded);
    const named = tampered.filter(({ isForeign }) => !isForeign).slice(0, MAX_MARKERS);
    const unnamed = tampered.length - named.length + this.#catalogue.missing;
    const foreign = cards.filter(({ isForeign, isUnrecorded }) => isForeign && !isUnrecorded).length;
    withheld.push(
      ...[...overflow].map(([reason, total]) => marker(total, reason)),
      ...named.map(({ path }) => this.#marker(path, "unrecorded_change")),
      ...this.#gate.plantedIgnoreFiles().map((file) => marker(file, "unrecorded_change")),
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
    const gate = this.#gate;
    const path = notePath(gate.site, note);
    gate.refresh();
    this.#catalogue.freshen();
    if (!isMarkdown(path) || !this.#catalogue.couldHold(path) || gate.policy.leavesOut(path))
      throw new RotbenchError(`${quote(path)} is no place for a note in ${gate.site.name}`);
    const plan = (): Plan & { readonly old: Version | undefined } => {
      ownPath(gate.site, path);
      const old = versionAt(gate.site, path);
      const stored = withScope(compose(old), this.#options.scope);
      admit(gate, path, old, stored, source, this.#options.scope);
      const version = fileVersion(Buffer.from(stored));
      return {
        drafts: [{ op: "write", path, source, version: () => version, ...this.#origin(), ...localMark(gate, path) }],
        apply: () => saveNote(gate.site, path, old, stored),
        old,
      };
    };
    const entry = gate.history && this.#append(plan);
    if (entry === undefined) {
      // Planned before the lock is taken, so that a refusal leaves no trace.
      const first = plan();
      withNoteLock(gate.site, path, () => (isUnchanged(gate.site, path, first.old) ? first : plan()).apply?.());
    }
    this.#catalogue.noteOwn(entry, path);
    return { note: path, entry: entry ?? null };
  }

  async act(action: string, detail = ""): ReturnType<Guard["act"]> {
    if (typeof action !== "string" || action === "" || typeof detail !== "string")
      throw new RotbenchError("an action takes a name, and perhaps a text that describes it");
    this.#gate.refresh();
    const attached = Buffer.from(maskSecrets(detail));
    const entry = this.#append(() => ({
      drafts: [{ op: "event", action: maskSecrets(action), attached, ...this.#origin() }],
    }));
    this.#catalogue.noteOwn(entry);
    return { entry };
  }

  /** Undefined if there is no such note, and should be none. */
  #judge(path: string): Judgement | undefined {
    const gate = this.#gate;
    const version = versionAt(gate.site, path);
    if (!version && ["unverified", "recorded"].includes(gate.standing(path, version).kind)) return undefined;
    const judgement = judge(gate, path, version, readToday(this.#options.today));
    return "passed" in judgement && this.#catalogue.isSuperseded(path) ? { reason: "superseded_live" } : judgement;
  }

  #marker(path: string, reason: Reason): Withheld {
    return marker(reason === "scope_leak" || isHostile(path, this.#gate.policy) ? 1 : path, reason);
  }

  #handOver({ passed, step }: Extract<Judgement, { passed: Passed }>): Passed {
    if (!step) return passed;
    this.#seen.delete(step.entry.seq);
    this.#seen.add(step.entry.seq);
    return passed;
  }

  #origin(): Pick<Draft, "actor" | "derivedFrom"> {
    return {
      actor: this.#options.actor ?? "agent",
      derivedFrom: this.#seen.size > 0 ? [...this.#seen].slice(-MAX_PARENTS) : undefined,
    };
  }

  /** `plan` runs under the lock, on the history as it then stands. Returns the number of the one entry. */
  #append(plan: () => Plan): number {
    this.#writer ??= automaticWriter(this.#gate, this.#options.key);
    const [step] = this.#writer.append(() => {
      this.#gate.refresh();
      return plan();
    });
    this.#gate.refresh();
    return step?.entry.seq as number;
  }
}
