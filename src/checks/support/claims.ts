// What the checks against the repository share: each takes claims from notes, and says what a false one means.
import { MS_A_DAY } from "../../base/dates.ts";
import { groupBy } from "../../base/group.ts";
import { memoize } from "../../base/lazy.ts";
import { LIMITS } from "../../base/limits.ts";
import { detached, lineEnd, type Span } from "../../base/span.ts";
import { dateFields, lastWritten } from "../../notes/date-fields.ts";
import { closingNotes, type Note } from "../../notes/note.ts";
import { isInChange, type Proof, type Suspect, type Testable } from "../../repo/proof.ts";
import type { Repository } from "../../repo/repository.ts";
import { fileInRepository, whyNotApplicable } from "../../vault/project.ts";
import type { Vault } from "../../vault/vault.ts";
import { type AuditRule, alsoAt, type Evidence, type VaultEvidence } from "../define.ts";
import { isAdviceAt, type Subject, subjectAt } from "./subject.ts";

/** How much of a long line, on each side of a claim, must be unchanged. */
const LINE_CONTEXT = 300;
const SHORT_ID = 9;

/** Something that a note says and the repository can settle. Its span is the words that name it. */
export interface Claim extends Span, Testable {
  /** Within one note, claims with the same key have the same test, and give one finding. It is that finding's identity. */
  readonly key: string;
  /** What its test took from the work tree, beyond the key. A cached proof lasts while this is the same. */
  readonly basis?: string;
}

interface ClaimCheck<C extends Claim>
  extends Omit<AuditRule, "level" | "notApplicable" | "appliesTo" | "checkText" | "checkNote" | "checkVault"> {
  appliesTo(note: Note, vault: Vault): boolean;
  claims(note: Note, vault: Vault, repository: Repository): Iterable<C>;
  /** Sees all the claims before any is tested, and then all that fail before history is asked. For work in batches. */
  prepare?(claims: readonly C[], repository: Repository): void;
  prepareProof?(claims: readonly C[], repository: Repository): void;
  /**
   * What to say of a claim that does not hold, if anything. Evidence for a `broken` claim has the kind "proven", and
   * fails, unless it names another kind or its note does not describe the project. The rest warns.
   */
  report(claim: C, proof: Proof, context: { note: Note; vault: Vault; repository: Repository }): Evidence | undefined;
}

/** A claim that neither holds nor gives a finding is taken for none, such as an example. */
export interface ClaimCounts {
  readonly checked: number;
  readonly hold: number;
}

const countsByNote = memoize((_: Vault) => new Map<string, ClaimCounts>());

export function addCounts(vault: Vault, { path }: Note, checked: number, hold: number): void {
  const before = claimCounts(vault, path);
  if (checked > 0) countsByNote(vault).set(path, { checked: before.checked + checked, hold: before.hold + hold });
}

/** The claims that were tested in one note, or else in all. */
export function claimCounts(vault: Vault, file?: string): ClaimCounts {
  const none = { checked: 0, hold: 0 };
  if (file !== undefined) return countsByNote(vault).get(file) ?? none;
  return [...countsByNote(vault).values()].reduce(
    (a, b) => ({ checked: a.checked + b.checked, hold: a.hold + b.hold }),
    none,
  );
}

/** "commit 1a2b3c4d5", as the subject of a sentence. */
export function breaker({ commit }: { readonly commit?: string }): string {
  return commit === undefined ? "an uncommitted change" : `commit ${commit.slice(0, SHORT_ID)}`;
}

function writtenAt(note: Note, vault: Vault): Suspect["written"] {
  const day = lastWritten(dateFields(note))?.day;
  if (day !== undefined) return { time: (day + 1) * MS_A_DAY, isExact: true };
  const time = vault.folder.modified(note.path);
  return time === undefined ? undefined : { time, isExact: false };
}

const proofKey = (check: string, { path }: Note, { key, basis }: Claim): string => [check, path, key, basis].join("\n");

interface Placed<C> {
  readonly note: Note;
  readonly claim: C;
}

type Failing<C> = Suspect & Placed<C> & { readonly subject: Subject };

function suspectsIn<C extends Claim>(note: Note, claims: readonly C[], vault: Vault): (Suspect & Placed<C>)[] {
  const { text } = note;
  const [file, written] = [fileInRepository(note, vault), writtenAt(note, vault)];
  return claims.map((claim) => {
    const from = Math.max(0, claim.start - LINE_CONTEXT);
    const start = from + text.slice(from, claim.start).lastIndexOf("\n") + 1;
    const stop = claim.end + lineEnd(text.slice(claim.end, claim.end + LINE_CONTEXT), 0);
    // A word that the limit cuts in two would match nothing.
    const whole = text.slice(start, stop).replace(start === from && from > 0 ? /^\S{0,80}\s/ : /^/, "");
    const line = stop === claim.end + LINE_CONTEXT ? whole.slice(0, whole.lastIndexOf(" ")) : whole;
    return { note, claim, file, written, token: detached(text.slice(claim.start, claim.end)), line: detached(line) };
  });
}

export function claimCheck<C extends Claim>(check: ClaimCheck<C>): AuditRule {
  const { claims, prepare, prepareProof, report, ...rule } = check;

  /** Opens each note once, for all that the proof and the report need of it. */
  function failingClaims(vault: Vault, notes: readonly Note[], repository: Repository): Failing<C>[] {
    const all = new Map(notes.map((note) => [note, closingNotes(() => [...claims(note, vault, repository)])]));
    prepare?.([...all.values()].flat(), repository);
    return [...all].flatMap(([note, own]) => {
      const tested = [...groupBy(own, ({ key }) => key).values()].map((same) => ({
        same,
        holds: same[0]?.holds(repository),
      }));
      const holding = tested.filter(({ holds }) => holds).length;
      addCounts(vault, note, holding, holding);
      const failed = tested.flatMap(({ same, holds }) => (holds === false ? same : []));
      return closingNotes(() => {
        const subjects = new Map(failed.map((claim) => [claim, subjectAt(note, claim)]));
        const judged = failed.filter((claim) => subjects.get(claim) !== "task").slice(0, LIMITS.findings);
        const suspects = judged.length > 0 ? suspectsIn(note, judged, vault) : [];
        return suspects.map((suspect) => ({ ...suspect, subject: subjects.get(suspect.claim) as Subject }));
      });
    });
  }

  function* checkVault(vault: Vault, notes: readonly Note[]): Iterable<VaultEvidence> {
    const { repository } = vault;
    if (!repository) return;
    const suspects = failingClaims(vault, notes, repository);
    const proofs = repository.history.prove(suspects, {
      keyOf: ({ note, claim }) => proofKey(rule.id, note, claim),
      prepare(unproven) {
        prepareProof?.(
          unproven.map(({ claim }) => claim),
          repository,
        );
      },
    });
    const reported = [...groupBy(suspects, ({ note }) => note)].flatMap(([note, own]) =>
      closingNotes(() =>
        [...groupBy(own, ({ claim }) => claim.key).values()].map((same) =>
          same.flatMap((suspect) => {
            const proof = proofs.get(suspect) ?? { kind: "unknown" };
            if ("mayHold" in proof) return [];
            const { subject } = suspect;
            const isPast = subject === "report" && !(isInChange(proof) && isAdviceAt(note, suspect.claim));
            if (isPast && proof.kind !== "unknown") return [];
            const said = report(suspect.claim, proof, { note, vault, repository });
            if (!said) return [];
            const isSure = subject === "project" || isInChange(proof);
            const evidence = { ...withProof(said, proof), ...(!isSure && { kind: "unsure" }) };
            return [{ note, claim: suspect.claim, evidence }];
          }),
        ),
      ),
    );
    for (const found of reported) {
      const main = found.find(({ evidence }) => evidence.kind === "proven") ?? found[0];
      if (!main) continue;
      const { note, claim, evidence } = main;
      const others = found.filter((other) => other !== main).map((other) => other.claim);
      addCounts(vault, note, 1, 0);
      yield {
        note,
        at: { start: claim.start, end: claim.end },
        identity: claim.key,
        ...evidence,
        related: [...(evidence.related ?? []), ...alsoAt(others, "named here too")],
      };
    }
  }

  return {
    ...rule,
    level: "warn",
    kinds: { proven: "fail", ...rule.kinds },
    notApplicable: whyNotApplicable,
    judgesEachNote: true,
    checkVault,
  };
}

/** For a check that also runs without a repository, and so tests its own claims: the proofs of those that fail. */
export function proveClaims<C extends Claim>(
  id: string,
  byNote: Iterable<readonly [Note, readonly C[]]>,
  vault: Vault,
): Map<C, Proof> {
  const suspects = [...byNote].flatMap(([note, claims]) =>
    claims.length > 0 ? closingNotes(() => suspectsIn(note, claims, vault)) : [],
  );
  const proofs = vault.repository?.history.prove(suspects, {
    keyOf: ({ note, claim }) => proofKey(id, note, claim),
    prepare: () => undefined,
  });
  return new Map(suspects.map((suspect) => [suspect.claim, proofs?.get(suspect) ?? { kind: "unknown" }]));
}

export function withProof(evidence: Evidence, proof: Proof): Evidence {
  if (proof.kind !== "broken" && proof.kind !== "reworded") return evidence;
  const { kind, inChange: _, ...rest } = proof;
  return { ...(kind === "broken" && { kind: "proven" }), proof: rest, ...evidence };
}
