import { RotbenchError } from "../../base/errors.ts";
import { Chain, isForAnyWriter } from "./chain.ts";
import type { Checkpoint } from "./checkpoint.ts";
import type { DataDir } from "./data-dir.ts";
import type { Entry } from "./entry.ts";
import { Tree } from "./merkle.ts";
import { type PendingRow, type Row, readCheckpoint, readNewEntries } from "./new-entries.ts";

/** A verified log without its rows, as JSON. */
export interface SavedLog
  extends Pick<Log, "id" | "folder" | "opening" | "ownersEntries" | "checkpoint">,
    Pick<Chain, "startLeaf" | "last" | "bytes">,
    Record<"peaks" | "keys" | "pastKeys", readonly string[]> {}

export function erasuresIn(logs: readonly Log[]): Entry[] {
  return logs.flatMap(({ ownersEntries }) => ownersEntries.filter(({ op }) => op === "erase"));
}

/** One log of a history, as far as it matches its own checkpoint. */
export class Log {
  readonly dataDir: DataDir;
  /** "" for the first log. */
  readonly id: string;
  /** Its path from `.rotbench`. */
  readonly folder: string;
  /** Its entry 0. */
  opening: Entry | undefined;
  /** Its entries that need an owner's key. */
  readonly ownersEntries: Entry[] = [];
  pending: readonly PendingRow[] = [];
  /** Whether it ends in a part of a line. */
  torn = false;
  chain: Chain;
  checkpoint: Checkpoint | undefined;
  readonly #first: Log | undefined;
  readonly #roots: Map<number, string> = new Map();
  #sizes: ReadonlySet<number> = new Set();
  /** Of a log that was resumed, only those added since. */
  #rows: Row[] = [];

  constructor(dataDir: DataDir, id: string, folder: string, first: Log | undefined) {
    [this.dataDir, this.id, this.folder, this.#first] = [dataDir, id, folder, first];
    this.chain = this.emptyChain();
  }

  static resume(dataDir: DataDir, saved: SavedLog, first: Log | undefined): Log {
    const { id, folder, opening, ownersEntries, checkpoint, startLeaf, last, bytes } = saved;
    const log = Object.assign(new Log(dataDir, id, folder, first), { opening, ownersEntries, checkpoint });
    const peaks = saved.peaks.map((peak) => Buffer.from(peak, "base64"));
    const [tree, keys, pastKeys] = [new Tree(checkpoint?.size, peaks), new Set(saved.keys), new Set(saved.pastKeys)];
    Object.assign(log.chain, { start: first?.opening ?? opening, startLeaf, last, bytes, tree, keys, pastKeys });
    return log;
  }

  saved(): SavedLog {
    const { id, folder, opening, ownersEntries, checkpoint } = this;
    const { startLeaf, last, bytes, tree } = this.chain;
    const [keys, pastKeys] = [[...this.chain.keys], [...this.chain.pastKeys]];
    const peaks = tree.peaks.map((peak) => peak.toString("base64"));
    return { id, folder, opening, ownersEntries, checkpoint, startLeaf, last, bytes, peaks, keys, pastKeys };
  }

  /** The key that began it. */
  get key(): string {
    return (this.opening ?? this.pending[0]?.entry)?.key ?? "";
  }

  get size(): number {
    return this.chain.size;
  }

  get rows(): readonly Row[] {
    this.#readAll();
    return this.#rows;
  }

  /** The Merkle roots by tree size: at each checkpoint seen, and at the sizes passed to `catchUp`. */
  get roots(): ReadonlyMap<number, string> {
    this.#readAll();
    return this.#roots;
  }

  rowsFrom(seq: number): readonly Row[] {
    const skipped = this.size - this.#rows.length;
    return seq < skipped ? this.rows.slice(seq) : this.#rows.slice(seq - skipped);
  }

  #readAll(): void {
    const { dataDir, folder, checkpoint } = this;
    if (!checkpoint || this.#rows.length === this.size) return;
    const all = readNewEntries(dataDir.real(folder), this.emptyChain(), checkpoint, this.#sizes, 0);
    if (!all)
      throw new RotbenchError(`${dataDir.shown(folder)} changed while it was read; \`rotbench audit\` says how`);
    this.#rows = [...all.rows];
    for (const [size, root] of all.roots) this.#roots.set(size, root);
  }

  emptyChain(): Chain {
    return new Chain(this.id, this.#first?.chain);
  }

  /** Adds rows that were verified, or that this process has just written. */
  advance(rows: readonly Row[], chain: Chain, checkpoint: Checkpoint): void {
    for (const row of rows) {
      this.opening ??= row.entry;
      this.#rows.push(row);
      if (!isForAnyWriter(row.entry)) this.ownersEntries.push(row.entry);
    }
    this.#roots.set(checkpoint.size, checkpoint.root);
    Object.assign(this, { chain, checkpoint, pending: [], torn: false });
  }

  /** Verifies and adds what was appended since the last call. Returns false, and changes nothing, if it is damaged. */
  catchUp(sizes: ReadonlySet<number>): boolean {
    const { dataDir, folder } = this;
    this.#sizes = sizes;
    // Read the size before the checkpoint. Even with a concurrent writer, it then covers at most one batch past it.
    const bytes = dataDir.stats(`${folder}/log.jsonl`)?.size ?? 0;
    const checkpoint = readCheckpoint(dataDir, folder);
    if (!checkpoint || bytes < this.chain.bytes) return false;
    const isSame = checkpoint.text === this.checkpoint?.text && bytes === this.chain.bytes;
    const added = isSame ? undefined : readNewEntries(dataDir.real(folder), this.chain, checkpoint, sizes, bytes);
    if (!isSame && !added) return false;
    for (const [size, root] of added?.roots ?? []) this.#roots.set(size, root);
    this.advance(added?.rows ?? [], added?.chain ?? this.chain, checkpoint);
    Object.assign(this, { pending: added?.pending ?? [], torn: added?.torn ?? false });
    return true;
  }
}
