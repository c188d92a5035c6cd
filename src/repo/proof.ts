// A claim that held when its note made it, and does not hold now, is rot. This finds out which claims those are.
import { groupBy } from "../base/group.ts";
import { memoize } from "../base/lazy.ts";
import { Memo } from "../base/memo.ts";
import { bareWords, evenly, type FileAt, NoteVersions } from "./dating.ts";
import type { Commit, Mainline } from "./mainline.ts";
import type { Snapshot } from "./snapshot.ts";
import type { FileTree, WorkTree } from "./tree.ts";

/** A note is often written a little ahead of its code, so a claim is tried at several of the note's versions. */
const MAX_TRIES = 6;
const MAX_MOVES = 3;
/** Their old versions are held in memory together. */
const NOTES_AT_ONCE = 500;

/** The change that made a claim false. */
export interface Break {
  /** Undefined if the change is not committed yet. `after` is then the work tree. */
  readonly commit: Commit | undefined;
  readonly before: Snapshot;
  readonly after: FileTree;
}

/** Both methods depend on their arguments and on commits alone, since what they lead to is cached until HEAD moves. */
export interface Testable {
  /** Undefined where the tree cannot settle it. */
  holds(tree: FileTree): boolean | undefined;
  /** The file whose text `holds` reads, if there is one. Those of many claims are fetched together. */
  readonly reads?: string;
  /** What took the place of the thing that the claim names. */
  replacement?(change: Break): string | undefined;
  /** Whether a limit on its work kept `holds` from answering at some commit. */
  gaveUp?(): boolean;
}

/** What history says of a claim that does not hold now. */
export type Proof =
  /**
   * `broken`: it held while the note had this line. `reworded`: it held while the note named the thing, but the line
   * may have been edited after the break. `commit` is missing if the change is not committed yet. With
   * `inChange`, it held just before the change under audit, which left the line alone.
   */
  | {
      readonly kind: "broken" | "reworded";
      readonly commit?: string;
      readonly replacement?: string;
      readonly inChange?: true;
    }
  /**
   * `never`: it did not hold when it was written. `unknown`: the history that would tell is missing. With
   * `mayHold`, only the work tree's view of the claim changed, or it failed before the change under audit, so there
   * is nothing to report.
   */
  | { readonly kind: "never" | "unknown"; readonly gaveUp?: true; readonly mayHold?: true };

const MAY_HOLD: Proof = { kind: "never", mayHold: true };

export const isInChange = (proof: Proof | undefined): boolean => proof !== undefined && "inChange" in proof;

const withoutNames = (line: string): string =>
  bareWords(line.replace(/`[^`]{1,300}`|(?<!\S)\S{0,300}[/_.]\w\S{0,300}/g, " "));

/** A claim, and where it was made. */
export interface Suspect {
  readonly claim: Testable;
  /** The note's path in the repository, if it lies there. */
  readonly file: string | undefined;
  /** The claim's own words, and its whole line. */
  readonly token: string;
  readonly line: string;
  /** When the note was last written, in case git does not track it. A file's time is not exact: a copy changes it. */
  readonly written: { readonly time: number; readonly isExact: boolean } | undefined;
}

interface Evidence {
  /** An age at which the claim held. */
  readonly age: number;
  readonly kind: "broken" | "reworded";
}

/** Where to look next for the origin of a suspect's line. */
interface Trail {
  readonly suspect: Suspect;
  readonly files: readonly FileAt[];
}

/** Bisects between an age at which a claim held and the work tree, whose age is -1. */
export function lastHeld(mainline: Mainline, claim: Testable, age: number): number {
  let [held, failed] = claim.holds(mainline.at(0)) ? [0, -1] : [age, 0];
  while (held - failed > 1) {
    const middle = (held + failed) >>> 1;
    if (claim.holds(mainline.at(middle))) held = middle;
    else failed = middle;
  }
  return held;
}

export class Prover {
  readonly #mainline: Mainline;
  readonly #workTree: WorkTree;
  readonly #isShallow: boolean;
  readonly #atBase: Memo<string> = new Memo();
  readonly #inSight: (snapshot: Snapshot) => Snapshot = memoize((snapshot: Snapshot) =>
    snapshot.without((file) => this.#workTree.isOutOfSight(file)),
  );

  constructor(mainline: Mainline, workTree: WorkTree, isShallow: boolean) {
    this.#mainline = mainline;
    this.#workTree = workTree;
    this.#isShallow = isShallow;
  }

  prove(suspects: readonly Suspect[]): Map<Suspect, Proof> {
    const proofs = new Map<Suspect, Proof>();
    const tracked: Trail[] = [];
    for (const suspect of suspects) {
      const { file } = suspect;
      const ofChange = this.#byChange(suspect);
      if (ofChange) proofs.set(suspect, ofChange);
      else if (file === undefined || this.#mainline.at(0).blob(file) === undefined)
        proofs.set(suspect, this.#byDate(suspect));
      else tracked.push({ suspect, files: [{ path: file, age: 0 }] });
    }
    const byNote = [...groupBy(tracked, ({ suspect }) => suspect.file).values()];
    for (let i = 0; i < byNote.length; i += NOTES_AT_ONCE) {
      const versions = new NoteVersions(this.#mainline);
      let trails = byNote.slice(i, i + NOTES_AT_ONCE).flat();
      for (let moves = 0; moves <= MAX_MOVES && trails.length > 0; moves++) {
        versions.load(trails.flatMap(({ files }) => files));
        this.#mainline.at(0).readAhead(trails.flatMap(({ suspect }) => suspect.claim.reads ?? []));
        trails = trails.flatMap((trail) => this.#follow(trail, versions, proofs) ?? []);
      }
    }
    for (const suspect of suspects)
      if (suspect.claim.gaveUp?.()) proofs.set(suspect, { kind: "unknown", gaveUp: true });
    return proofs;
  }

  /** Where a change is audited, a line that it left alone needs no more history than its base. */
  #byChange(suspect: Suspect): Proof | undefined {
    const [{ claim }, age] = [suspect, this.#mainline.baseAge];
    if (age === undefined || !this.#wasSaidAtBase(suspect)) return undefined;
    const held = claim.holds(this.#mainline.at(age));
    if (held === undefined) return undefined;
    const proof = held ? this.#broken(suspect, { age, kind: "broken" }) : MAY_HOLD;
    return proof.kind === "broken" ? { ...proof, inChange: true } : proof;
  }

  /** To mend one name in a line does not change what the line says of another. */
  #wasSaidAtBase({ file, line, token }: Suspect): boolean {
    if (file === undefined) return true;
    const text = this.#workTree.base?.text(file) ?? "";
    if (this.#atBase.get(file, () => bareWords(text)).includes(bareWords(line))) return true;
    return text.split("\n").some((old) => old.includes(token) && withoutNames(old) === withoutNames(line));
  }

  /** Records the best proof so far. Returns where the line may have come from, if that could give a better one. */
  #follow({ suspect, files }: Trail, versions: NoteVersions, proofs: Map<Suspect, Proof>): Trail | undefined {
    const [line, token] = [bareWords(suspect.line), bareWords(suspect.token)];
    const isFirst = !proofs.has(suspect);
    const file = isFirst ? files[0] : files.find((source) => versions.agesWith(source, line).ages.length > 0);
    if (!file) return undefined;
    const [said, named] = [versions.agesWith(file, line), versions.agesWith(file, token)];
    const earlier = named.ages.filter((age) => age > (said.ages[0] ?? -1));
    const evidence =
      this.#heldAt(suspect, said.ages, "broken") ??
      this.#heldAt(suspect, earlier, "reworded") ??
      // A merge, or a paste from an old copy, brings back a name that had been taken out.
      this.#heldAt(suspect, versions.agesBefore(file, token, named.ages[0] ?? Number.POSITIVE_INFINITY), "reworded");
    const born = said.ages[0];
    const isCut = !said.isWhole || (born !== undefined && this.#isPastWhatIsKnown(born + 1));
    if (evidence) proofs.set(suspect, this.#broken(suspect, evidence));
    else if (proofs.get(suspect)?.kind !== "reworded" && proofs.get(suspect) !== MAY_HOLD)
      proofs.set(suspect, { kind: isCut ? "unknown" : "never" });
    if (evidence?.kind === "broken" || born === undefined) return undefined;
    return { suspect, files: versions.sourcesOf({ path: file.path, age: born }) };
  }

  #heldAt({ claim }: Suspect, ages: readonly number[], kind: Evidence["kind"]): Evidence | undefined {
    const age = evenly(ages, MAX_TRIES).find((each) => claim.holds(this.#mainline.at(each)));
    return age === undefined ? undefined : { age, kind };
  }

  #isPastWhatIsKnown(age: number): boolean {
    return this.#mainline.commit(age) === undefined && (this.#isShallow || this.#mainline.isCutShort);
  }

  #byDate(suspect: Suspect): Proof {
    const { written, claim } = suspect;
    const commit = written && this.#mainline.commitBy(written.time);
    if (!commit) return { kind: "unknown" };
    // An uncommitted change has no date, so a note that is newer than HEAD may have come after it.
    const kind = commit.age === 0 ? "reworded" : "broken";
    if (claim.holds(this.#mainline.at(commit.age))) return this.#broken(suspect, { age: commit.age, kind });
    return { kind: written.isExact ? "never" : "unknown" };
  }

  #broken({ claim }: Suspect, { age, kind }: Evidence): Proof {
    const mainline = this.#mainline;
    const held = lastHeld(mainline, claim, age);
    const failed = held - 1;
    // It rested on a file that the owner may still have, or it fails only because a disk is read unlike a commit.
    if (!claim.holds(this.#inSight(mainline.at(held)))) return MAY_HOLD;
    if (failed < 0 && !this.#workTree.hasUncommittedChanges()) return MAY_HOLD;
    const commit = failed < 0 ? undefined : mainline.commit(failed);
    const after = commit ? mainline.at(failed) : this.#workTree;
    const replacement = claim.replacement?.({ commit, before: mainline.at(held), after });
    return { kind, ...(commit && { commit: commit.id }), ...(replacement !== undefined && { replacement }) };
  }
}
