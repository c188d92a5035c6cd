// The Merkle tree of RFC 9162, section 2.1.
import { hash } from "node:crypto";

const LEAF = Buffer.of(0);
const NODE = Buffer.of(1);

export function leafHash(data: Buffer): Buffer {
  return hash("sha256", Buffer.concat([LEAF, data]), "buffer");
}

function nodeHash(left: Buffer, right: Buffer): Buffer {
  return hash("sha256", Buffer.concat([NODE, left, right]), "buffer");
}

/** A tree that only grows. It keeps the roots of its perfect subtrees, so a leaf costs the same at any size. */
export class Tree {
  size: number;
  readonly peaks: Buffer[];

  constructor(size = 0, peaks: Buffer[] = []) {
    [this.size, this.peaks] = [size, peaks];
  }

  add(leaf: Buffer): void {
    let peak = leaf;
    for (let merges = this.size++; merges % 2 === 1; merges = Math.floor(merges / 2))
      peak = nodeHash(this.peaks.pop() as Buffer, peak);
    this.peaks.push(peak);
  }

  /** In base64, as a checkpoint has it. */
  root(): string {
    if (this.size === 0) return hash("sha256", "", "base64");
    return this.peaks.reduceRight((right, left) => nodeHash(left, right)).toString("base64");
  }

  copy(): Tree {
    return new Tree(this.size, [...this.peaks]);
  }
}
