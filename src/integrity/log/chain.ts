import { type Entry, FORMAT_VERSION } from "./entry.ts";
import { leafHash, Tree } from "./merkle.ts";

/** Whether an enrolled writer may append this entry. All others need the owner's key. */
export function isForAnyWriter({ op, reason }: Entry): boolean {
  return ["write", "delete", "event"].includes(op) && reason === undefined;
}

/** The state of a log that the next entry is validated against. */
export class Chain {
  /** "" for the history's first log. */
  readonly log: string;
  /** The history's entry 0, and its leaf hash, by which a later log is bound to it. */
  start: Entry | undefined;
  startLeaf = "";
  /** The leaf hash of the newest entry. */
  last = "";
  /** The length of the log so far. */
  bytes = 0;
  tree: Tree = new Tree();
  /** The keys that may append. A later log has one, and roles.ts decides whether it counts. */
  keys: ReadonlySet<string> = new Set();
  /** Those, and the ones that were revoked. */
  pastKeys: ReadonlySet<string> = new Set();

  /** A later log needs the chain of the `first`. */
  constructor(log = "", first?: Chain) {
    this.log = log;
    if (first) [this.start, this.startLeaf, this.last] = [first.start, first.startLeaf, first.startLeaf];
  }

  get size(): number {
    return this.tree.size;
  }

  /** Whether the entry may come next. That says nothing of its signature. */
  admits(entry: Entry): boolean {
    const { v, seq, prev, log = "", op, key } = entry;
    if (v < 1 || v > FORMAT_VERSION || seq !== this.size || prev !== this.last || log !== this.log) return false;
    if (!this.start || op === "start") return !this.start && op === "start";
    if (entry.vault !== this.start.vault) return false;
    if (log !== "") return seq === 0 || (this.keys.has(key) && op !== "takeover");
    return op !== "takeover" && (key === this.start.key || (this.keys.has(key) && isForAnyWriter(entry)));
  }

  add(entry: Entry, line: Buffer): void {
    const leaf = leafHash(line);
    this.tree.add(leaf);
    this.last = leaf.toString("base64");
    this.bytes += line.length + 1;
    const { op, seq, key, writer = key, role } = entry;
    if (op === "start") [this.start, this.startLeaf] = [entry, this.last];
    if (seq === 0) this.#admit(key);
    else if (this.log !== "") return;
    else if (op === "revoke") this.keys = new Set([...this.keys].filter((other) => other !== writer));
    else if (op === "enrol" && !role) this.#admit(writer);
  }

  #admit(key: string): void {
    this.keys = new Set([...this.keys, key]);
    this.pastKeys = new Set([...this.pastKeys, key]);
  }

  copy(): Chain {
    return Object.assign(new Chain(), this, { tree: this.tree.copy() });
  }
}
