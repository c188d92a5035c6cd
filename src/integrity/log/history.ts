import { addTo } from "../../base/group.ts";
import { Chain } from "./chain.ts";
import type { Checkpoint } from "./checkpoint.ts";
import { type DataDir, FILES } from "./data-dir.ts";
import type { Entry } from "./entry.ts";
import { contentHashOf, pathHashOf } from "./marks.ts";
import { type PendingStep, readCheckpoint, readNewEntries, type Step } from "./new-entries.ts";

/** A log that matches its own checkpoint. inspect.ts checks who owns it, and whether it is the newest. */
export class History {
  readonly dataDir: DataDir;
  /** Indexed by entry number. */
  readonly steps: Step[] = [];
  pending: readonly PendingStep[] = [];
  /** Whether the log ends in a part of a line. */
  torn = false;
  chain: Chain = new Chain();
  checkpoint: Checkpoint | undefined;
  /** The Merkle roots by tree size: at each checkpoint seen, and at the sizes passed to `catchUp`. */
  readonly roots: Map<number, string> = new Map();
  /** For the number of each erased entry, the entry that erased it. */
  readonly erasedBy: Map<number, Entry> = new Map();
  readonly #versions: Map<string, Step[]> = new Map();

  constructor(dataDir: DataDir) {
    this.dataDir = dataDir;
  }

  get vault(): string {
    return this.chain.first?.vault ?? "";
  }

  get owner(): string {
    return this.chain.first?.key ?? "";
  }

  /** The steps of each file, oldest first, by the hash of its path. */
  get versions(): ReadonlyMap<string, readonly Step[]> {
    return this.#versions;
  }

  pathHash(path: string): string {
    return pathHashOf(this.vault, path);
  }

  contentHash(digest: string | undefined): string | undefined {
    return digest === undefined ? undefined : contentHashOf(this.vault, digest);
  }

  stepsOf(path: string): readonly Step[] {
    return this.#versions.get(this.pathHash(path)) ?? [];
  }

  /** Only the owner's own later entry lifts a quarantine. */
  isQuarantined(path: string): boolean {
    return this.stepsOf(path).findLast(({ entry }) => entry.key === this.owner)?.entry.reason === "quarantine";
  }

  /** The step that vouches for this content of a file; `digest` is undefined for one that is gone. */
  vouching(path: string, digest: string | undefined): Step | undefined {
    const [pathHash, contentHash] = [this.pathHash(path), this.contentHash(digest)];
    return [this.#versions.get(pathHash)?.at(-1), ...this.pending].find(
      (step) => step?.mark?.pathHash === pathHash && step.mark.contentHash === contentHash,
    );
  }

  /** Adds steps that were verified, or that this process has just written. */
  advance(steps: readonly Step[], chain: Chain, checkpoint: Checkpoint): void {
    for (const step of steps) {
      this.steps.push(step);
      if (step.mark) addTo(this.#versions, step.mark.pathHash, step);
      for (const seq of step.entry.erases ?? []) this.#erase(seq, step.entry);
    }
    this.roots.set(checkpoint.size, checkpoint.root);
    Object.assign(this, { chain, checkpoint, pending: [], torn: false });
  }

  #erase(seq: number, by: Entry): void {
    this.erasedBy.set(seq, by);
    const step = this.steps[seq];
    if (!step?.mark) return;
    this.steps[seq] = { entry: step.entry, mark: undefined };
    const others = this.#versions.get(step.mark.pathHash)?.filter((other) => other !== step) ?? [];
    if (others.length > 0) this.#versions.set(step.mark.pathHash, others);
    else this.#versions.delete(step.mark.pathHash);
  }

  /** Verifies and adds what was appended since the last call. Returns false, and changes nothing, if it is damaged. */
  catchUp(sizes: ReadonlySet<number>): boolean {
    const { dataDir } = this;
    // Read the size before the checkpoint. Even with a concurrent writer, it then covers at most one batch past it.
    const logBytes = dataDir.stats(FILES.log)?.size ?? 0;
    const checkpoint = readCheckpoint(dataDir);
    if (!checkpoint || logBytes < this.chain.bytes) return false;
    const isSame = checkpoint.text === this.checkpoint?.text && logBytes === this.chain.bytes;
    const added = isSame ? undefined : readNewEntries(dataDir, this.chain, checkpoint, sizes, logBytes);
    if (!isSame && !added) return false;
    for (const [size, root] of added?.roots ?? []) this.roots.set(size, root);
    this.advance(added?.steps ?? [], added?.chain ?? this.chain, checkpoint);
    Object.assign(this, { pending: added?.pending ?? [], torn: added?.torn ?? false });
    return true;
  }
}
