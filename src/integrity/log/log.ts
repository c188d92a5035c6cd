import { Chain, isForAnyWriter } from "./chain.ts";
import type { Checkpoint } from "./checkpoint.ts";
import type { DataDir } from "./data-dir.ts";
import type { Entry } from "./entry.ts";
import { type PendingRow, type Row, readCheckpoint, readNewEntries } from "./new-entries.ts";

/** One log of a history, as far as it matches its own checkpoint. */
export class Log {
  readonly dataDir: DataDir;
  /** "" for the first log. */
  readonly id: string;
  /** Its path from `.rotbench`. */
  readonly folder: string;
  readonly rows: Row[] = [];
  /** Its entries that need an owner's key. */
  readonly ownersEntries: Entry[] = [];
  pending: readonly PendingRow[] = [];
  /** Whether it ends in a part of a line. */
  torn = false;
  chain: Chain;
  checkpoint: Checkpoint | undefined;
  /** The Merkle roots by tree size: at each checkpoint seen, and at the sizes passed to `catchUp`. */
  readonly roots: Map<number, string> = new Map();
  readonly #first: Log | undefined;

  constructor(dataDir: DataDir, id: string, folder: string, first: Log | undefined) {
    [this.dataDir, this.id, this.folder, this.#first] = [dataDir, id, folder, first];
    this.chain = this.emptyChain();
  }

  /** The key that began it. */
  get key(): string {
    return (this.rows[0] ?? this.pending[0])?.entry.key ?? "";
  }

  emptyChain(): Chain {
    return new Chain(this.id, this.#first?.chain);
  }

  /** Adds rows that were verified, or that this process has just written. */
  advance(rows: readonly Row[], chain: Chain, checkpoint: Checkpoint): void {
    for (const row of rows) {
      this.rows.push(row);
      if (!isForAnyWriter(row.entry)) this.ownersEntries.push(row.entry);
    }
    this.roots.set(checkpoint.size, checkpoint.root);
    Object.assign(this, { chain, checkpoint, pending: [], torn: false });
  }

  /** Verifies and adds what was appended since the last call. Returns false, and changes nothing, if it is damaged. */
  catchUp(sizes: ReadonlySet<number>): boolean {
    const { dataDir, folder } = this;
    // Read the size before the checkpoint. Even with a concurrent writer, it then covers at most one batch past it.
    const bytes = dataDir.stats(`${folder}/log.jsonl`)?.size ?? 0;
    const checkpoint = readCheckpoint(dataDir, folder);
    if (!checkpoint || bytes < this.chain.bytes) return false;
    const isSame = checkpoint.text === this.checkpoint?.text && bytes === this.chain.bytes;
    const added = isSame ? undefined : readNewEntries(dataDir.real(folder), this.chain, checkpoint, sizes, bytes);
    if (!isSame && !added) return false;
    for (const [size, root] of added?.roots ?? []) this.roots.set(size, root);
    this.advance(added?.rows ?? [], added?.chain ?? this.chain, checkpoint);
    Object.assign(this, { pending: added?.pending ?? [], torn: added?.torn ?? false });
    return true;
  }
}
