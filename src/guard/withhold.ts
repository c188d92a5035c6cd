// The one policy for what a model may read from memory, and write to it.

import type { Day } from "../base/dates.ts";
import { Folder } from "../base/fs/folder.ts";
import { groupBy } from "../base/group.ts";
import { memoize, once } from "../base/lazy.ts";
import { hasExpired } from "../checks/audit/expired.ts";
import { foreignScope } from "../checks/audit/scope-leak.ts";
import type { AuditRule } from "../checks/define.ts";
import type { Finding } from "../checks/finding.ts";
import { AUDIT_RULES, auditRules, ruleOf } from "../engine/audit-rules.ts";
import { underBaseline } from "../engine/baseline.ts";
import { fingerprinted } from "../engine/fingerprint.ts";
import { runRules } from "../engine/run.ts";
import { plain } from "../hosts/known/plain.ts";
import { Note } from "../notes/note.ts";
import { saysSuperseded } from "../notes/succession.ts";
import type { Member } from "../vault/members.ts";
import { Vault } from "../vault/vault.ts";
import type { Reason } from "./marker.ts";
import { NO_POLICY, type Policy } from "./policy.ts";
import type { RecordStatus } from "./vault-state.ts";

/** `block new` and `ask new` let a write keep a hazard that the note already had. */
type Action = "block" | "block new" | "ask" | "ask new" | "mask" | "report";

/**
 * What each entry point does about each hazard, in order of precedence. A hazard that is left out passes.
 * docs/reference/guard.md has the same table.
 */
// biome-ignore format: a table
const ACTIONS = {
  "guard read":    { quarantined: "block", unrecorded: "block", foreign: "block", poison: "block", erased: "block", name: "block", lapsed: "block", secret: "mask", password: "mask" },
  "guard write":   { quarantined: "block", unrecorded: "block", poison: "block", secret: "block", password: "block", name: "block", erased: "block", foreign: "block" },
  "hook start":    { poison: "report", secret: "report", quarantined: "report", unrecorded: "report" },
  "hook prompt":   { quarantined: "block", poison: "block", erased: "report" },
  "hook read":     { quarantined: "block", erased: "block", poison: "block", foreign: "block", unrecorded: "ask" },
  "hook write":    { quarantined: "block", poison: "block new", secret: "block new", erased: "block new", name: "block new", unrecorded: "ask", password: "ask new" },
  "proxy read":    { poison: "block", name: "block", secret: "mask", password: "mask" },
  "proxy write":   { poison: "block", name: "block", secret: "block", password: "block" },
  "wrapper read":  { unrecorded: "block", poison: "block", secret: "mask", password: "mask" },
  "wrapper write": { unrecorded: "block", poison: "block", secret: "block", password: "block" },
} as const satisfies Record<string, Partial<Record<Hazard, Action>>>;

export type EntryPoint = keyof typeof ACTIONS;

/** What is about to be read or written. A hazard is not looked for if what it needs is left out. */
export interface Candidate {
  readonly policy: Policy;
  readonly note?: Note | undefined;
  /** The note that a write replaces. */
  readonly before?: Note | undefined;
  /** A path or an id that the model is shown beside the note. */
  readonly name?: string | undefined;
  /** Of what is stored now. */
  readonly status?: RecordStatus["kind"];
  readonly history?: { holdsErased(note: Note): boolean };
  readonly today?: Day;
}

export type OpenFinding = Finding & { readonly fingerprint: string };
type Cause = Pick<Finding, "check"> & Partial<OpenFinding>;

export interface Objection {
  readonly hazard: Hazard;
  readonly action: Action;
  readonly reason: Reason;
  readonly line: number | undefined;
}

/** A note's role is not always known here, so these see notes of every role. They see no other file. */
const TEXT_RULES: readonly AuditRule[] = AUDIT_RULES.filter(({ guarded, checkText }) => guarded && checkText).map(
  ({ on: _, checkNote: __, ...rule }) => ({
    ...rule,
    kinds: { ...rule.kinds, ...rule.strictKinds, ...rule.guard?.kinds },
  }),
);

const NO_FOLDER = new Folder("", undefined, {
  root: "",
  listing: { files: [], folders: [], symlinks: [], special: [], unentered: [], unreadable: new Map() },
});
const LONE_NOTE: Member = { store: { layout: plain, root: "", why: "" }, role: "note", path: "" };

/** Less those that an inline comment has waived, or the owner's baseline accepts. */
export function openFindings(findings: readonly Finding[], { baseline }: Policy): OpenFinding[] {
  if (findings.length === 0) return [];
  const outcome = {
    version: "",
    notes: 1,
    findings,
    info: [],
    coverage: [],
    skipped: [],
    stores: [],
    leftAlone: 0,
    claims: { checked: 0, hold: 0 },
  };
  const judged = underBaseline(outcome, { file: "", trusted: true, findings: baseline }).findings;
  return fingerprinted(judged).filter(({ waived }) => waived === undefined);
}

function precedence({ check }: Finding): number {
  const { guard, rank = Number.MAX_SAFE_INTEGER } = ruleOf(check) ?? {};
  return guard?.rank ?? rank;
}

const findingsUnder = memoize((policy: Policy) =>
  memoize((note: Note): readonly OpenFinding[] => {
    // Opened here, the note keeps what the run parses. An absent one has nothing to check.
    if (note.content.kind === "absent") return [];
    const context = { config: policy.config, today: 0, signer: undefined, repository: undefined };
    const vault = new Vault(NO_FOLDER, new Map([[note.path, LONE_NOTE]]), context);
    const { findings } = runRules(vault, auditRules(vault, TEXT_RULES), {}, [note]);
    return openFindings(findings, policy).sort((a, b) => precedence(a) - precedence(b));
  }),
);

/** What the guarded checks of `audit` find in a note's own text. A `detail` may quote the note. */
export function guardedFindings(note: Note, policy: Policy): readonly OpenFinding[] {
  return findingsUnder(policy)(note);
}

function fails({ note, policy }: Candidate, areCredentials: boolean): OpenFinding[] {
  return (note ? guardedFindings(note, policy) : []).filter(
    ({ level, check }) => level === "fail" && (ruleOf(check)?.guard?.isCredential ?? false) === areCredentials,
  );
}

export function isPoisoned(note: Note, policy: Policy): boolean {
  return fails({ note, policy }, false).length > 0;
}

/** Whether a name, a source or other short text that goes to a model beside a note is itself an attack. */
export function isHostile(text: string, policy: Policy = NO_POLICY): boolean {
  return isPoisoned(Note.of("", text.replace(/\.md$|[-_/]+/g, " ")), policy);
}

export function isForeign(note: Note, { config }: Policy): boolean {
  return config.scope.size > 0 && !foreignScope(note, config).next().done;
}

const when = (holds: unknown, check: Reason): Cause[] => (holds ? [{ check }] : []);

const HAZARDS = {
  quarantined: ({ status }) => when(status === "quarantined", "quarantined"),
  unrecorded: ({ status }) => when(status === "unrecorded", "unrecorded_change"),
  /** A fail of any guarded check but those for credentials. A note that cannot be checked is one. */
  poison: (candidate) => fails(candidate, false),
  secret: (candidate) => fails(candidate, true),
  /** A credential that is too unsure to fail, unless the owner has made all of them warnings. */
  password({ note, policy }) {
    if (!note || (policy.config.trusted && policy.config.levels.has("secret"))) return [];
    return guardedFindings(note, policy).filter(({ check, level }) => check === "secret" && level === "warn");
  },
  name: ({ name, policy }) => when(name !== undefined && isHostile(name, policy), "injected_instruction"),
  erased: ({ note, history }) => when(note && history?.holdsErased(note), "erased_reappeared"),
  foreign({ note, policy }) {
    const isReadable = note && !guardedFindings(note, policy).some(({ check }) => ruleOf(check)?.final);
    return when(isReadable && isForeign(note, policy), "scope_leak");
  },
  lapsed({ note, today, policy: { config } }) {
    if (!note || today === undefined) return [];
    const isOff = config.trusted && config.levels.get("expired") === "off";
    return [
      ...when(!isOff && hasExpired(note, config, today), "expired"),
      ...when(saysSuperseded(note), "superseded_live"),
    ];
  },
} satisfies Record<string, (candidate: Candidate) => Cause[]>;

export type Hazard = keyof typeof HAZARDS;

/** Those of `after` that an edit added. */
export function addedSince<C extends Cause>(before: readonly Cause[], after: readonly C[]): C[] {
  const known = new Set(before.map(({ check, fingerprint = check }) => fingerprint));
  const count = (causes: readonly Cause[], id: string): number => causes.filter(({ check }) => check === id).length;
  return after.filter(({ check, fingerprint = check }) => {
    const { final, newBy } = ruleOf(check) ?? {};
    // A note that cannot be checked could hide anything new.
    if (final) return true;
    return !known.has(fingerprint) && (newBy !== "count" || count(after, check) > count(before, check));
  });
}

/** `after`, with the lines that `before` had left blank. */
function addedLines(before: Note, after: Note): Note {
  const old = groupBy(before.text.split("\n"), (line) => line);
  const lines = after.text.split("\n").map((line) => (old.get(line)?.pop() === undefined ? line : ""));
  return Note.of(after.path, lines.join("\n"), after.role);
}

function newCauses(find: (candidate: Candidate) => Cause[], candidate: Candidate): Cause[] {
  const { note, before } = candidate;
  const causes = find(candidate);
  if (!note || !before || causes.length === 0) return causes;
  const old = find({ ...candidate, note: before });
  const inAddedLines = once(() => find({ ...candidate, note: addedLines(before, note) }));
  return addedSince(old, causes).filter(({ check }) => {
    const isSameCheck = (other: Cause): boolean => other.check === check;
    return ruleOf(check)?.newBy !== "lines" || !old.some(isSameCheck) || inAddedLines().some(isSameCheck);
  });
}

/** What an entry point objects to, in order of precedence. It is lazy, so a caller that takes the first does no more. */
export function* objections(entry: EntryPoint, candidate: Candidate): Generator<Objection, undefined> {
  for (const [hazard, action] of Object.entries(ACTIONS[entry]) as [Hazard, Action][]) {
    const find: (candidate: Candidate) => Cause[] = HAZARDS[hazard];
    for (const { check, place } of action.endsWith(" new") ? newCauses(find, candidate) : find(candidate))
      yield { hazard, action, reason: check, line: place?.line };
  }
}

/** The first objection, if it blocks. */
export function blocker(entry: EntryPoint, candidate: Candidate): Objection | undefined {
  const [first] = objections(entry, candidate);
  return first?.action.startsWith("block") ? first : undefined;
}
