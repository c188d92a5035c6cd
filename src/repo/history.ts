import type { JsonCache } from "../base/cached.ts";
import { digest } from "../base/digest.ts";
import { once } from "../base/lazy.ts";
import { Git } from "./git.ts";
import { type HistoryGap, historyGap } from "./history-gap.ts";
import { Mainline } from "./mainline.ts";
import { type Proof, Prover, type Suspect } from "./proof.ts";
import type { View, WorkTree } from "./tree.ts";

interface ProveOptions<S> {
  /** All that the suspect's test depends on. */
  keyOf(suspect: S): string;
  /** Sees the suspects whose proof is not cached, before git is asked about them. */
  prepare(suspects: readonly S[]): void;
}

/** What git can tell of a project's past. Nothing is read until it is asked for. */
export class GitHistory {
  cache: JsonCache | undefined;
  readonly git: () => Git | undefined = once(() => Git.at(this.#root));
  readonly mainline: () => Mainline | undefined = once(() => {
    const [git, clone] = [this.git(), this.#clone()];
    return git && clone && new Mainline(git, clone.head, this.#view?.base?.commit);
  });
  readonly #clone: () => ReturnType<Git["describeClone"]> = once(() => this.git()?.describeClone(this.#view?.commit));
  readonly #root: string;
  readonly #workTree: WorkTree;
  readonly #view: View | undefined;

  constructor(root: string, workTree: WorkTree, view?: View) {
    this.#view = view;
    this.#root = root;
    this.#workTree = workTree;
  }

  gap(): HistoryGap | undefined {
    if (!this.git()) return historyGap(Git.whyUnusable(this.#root));
    const clone = this.#clone();
    if (!clone) return historyGap("no-commits");
    if (clone.isShallow || clone.isPartial) return historyGap(clone.isShallow ? "shallow" : "partial");
    return this.mainline()?.isCutShort ? historyGap("unreadable") : undefined;
  }

  /** Caches plain JSON that depends on `key` and on commits alone. */
  remember<T>(key: string, derive: () => T): T {
    const known = this.cache?.lookup(this.#cacheKey(key));
    if (known !== undefined) return (JSON.parse(known) as { value: T }).value;
    const value = derive();
    this.#save(key, value);
    return value;
  }

  /** It has no answer for any suspect where there is no history. */
  prove<S extends Suspect>(suspects: readonly S[], { keyOf, prepare }: ProveOptions<S>): Map<Suspect, Proof> {
    const proofs = new Map<Suspect, Proof>();
    const mainline = suspects.length > 0 ? this.mainline() : undefined;
    if (!mainline) return proofs;
    const blindSpots = digest(this.#workTree.blindSpots());
    const fullKey = (suspect: S): string =>
      [keyOf(suspect), suspect.file, suspect.token, suspect.line, suspect.written?.time, blindSpots].join("\n");
    for (const suspect of suspects) {
      const known = this.cache?.lookup(this.#cacheKey(fullKey(suspect)));
      if (known !== undefined) proofs.set(suspect, (JSON.parse(known) as { value: Proof }).value);
    }
    const unproven = suspects.filter((suspect) => !proofs.has(suspect));
    if (unproven.length === 0) return proofs;
    prepare(unproven);
    const found = new Prover(mainline, this.#workTree, this.#clone()?.isShallow === true).prove(unproven);
    for (const suspect of unproven) {
      const proof = found.get(suspect) as Proof;
      proofs.set(suspect, proof);
      // What replaced a thing in the work tree can change while HEAD stays.
      const isUnproven = proof.kind === "never" || proof.kind === "unknown";
      const isSettled = isUnproven ? !proof.mayHold || !suspect.claim.holds(mainline.at(0)) : "commit" in proof;
      if (isSettled) this.#save(fullKey(suspect), proof);
    }
    return proofs;
  }

  #cacheKey(key: string): string {
    return digest(`${this.#root}\n${this.#clone()?.head}\n${this.#view?.base?.commit}\n${key}`);
  }

  /** A history with a gap may be completed while HEAD stays, so nothing is kept of it. */
  #save(key: string, value: unknown): void {
    if (this.cache && !this.gap()) this.cache.add(this.#cacheKey(key), JSON.stringify({ value }));
  }
}
