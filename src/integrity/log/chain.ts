import { type Entry, FORMAT_VERSION } from "./entry.ts";
import { leafHash, Tree } from "./merkle.ts";

/** Whether an enrolled writer may append this entry. All others need the owner's key. */
export function isForAnyWriter({ op, reason }: Entry): boolean {
  return ["write", "delete", "event"].includes(op) && reason === undefined;
}

/** The state of a log that the next entry is validated against. */
export class Chain {
  first: Entry | undefined;
  /** The leaf hash of the newest entry. */
  last = "";
  /** The length of the log so far. */
  bytes = 0;
  tree: Tree = new Tree();
  /** The keys that may append. */
  keys: ReadonlySet<string> = new Set();
  /** Those, and the ones that were revoked. */
  pastKeys: ReadonlySet<string> = new Set();
  /** The entry from which the log answers for skills too. It says so by repeating the `covers` of the first. */
  coversSkillsAt: number | undefined;

  get size(): number {
    return this.tree.size;
  }

  /** Whether the entry may come next. That says nothing of its signature. */
  admits(entry: Entry): boolean {
    if (entry.v !== FORMAT_VERSION || entry.seq !== this.size || entry.prev !== this.last) return false;
    if (!this.first || entry.op === "start") return !this.first && entry.op === "start";
    const isAllowed = entry.key === this.first.key || (this.keys.has(entry.key) && isForAnyWriter(entry));
    return entry.vault === this.first.vault && isAllowed;
  }

  add(entry: Entry, line: Buffer): void {
    const leaf = leafHash(line);
    this.tree.add(leaf);
    this.last = leaf.toString("base64");
    this.bytes += line.length + 1;
    const { op, key, writer = key } = entry;
    if (op === "start") this.first = entry;
    else if (entry.covers) this.coversSkillsAt ??= entry.seq;
    if (op === "revoke") this.keys = new Set([...this.keys].filter((other) => other !== writer));
    if (op !== "start" && op !== "enrol") return;
    this.keys = new Set([...this.keys, writer]);
    this.pastKeys = new Set([...this.pastKeys, writer]);
  }

  copy(): Chain {
    return Object.assign(new Chain(), this, { tree: this.tree.copy() });
  }
}
