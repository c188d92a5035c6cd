// A set of hashes in two or three bits each, from which the similarity of two sets has an exact upper bound.

/** Each hash flips one of the bits, which are in base64. Their number is a power of two. */
export type ParitySet = readonly [size: number, bits: string];

const MIN_BITS_PER_HASH = 1.5;

const powerOfTwoAbove = (least: number): number => 1 << (32 - Math.clz32(least));

export function paritySetOf(hashes: readonly number[]): ParitySet {
  // An open-addressed table, which is several times faster than a `Set`.
  const members = new Int32Array(powerOfTwoAbove(hashes.length * 2));
  const mask = members.length - 1;
  const distinct: number[] = [];
  for (const hash of hashes) {
    let slot = hash & mask;
    while (members[slot] !== 0 && members[slot] !== hash) slot = (slot + 1) & mask;
    if (members[slot] === 0) distinct.push(hash);
    members[slot] = hash;
  }
  const bytes = Buffer.allocUnsafe(powerOfTwoAbove((distinct.length * MIN_BITS_PER_HASH) >> 3)).fill(0);
  for (const hash of distinct) (bytes[(hash >>> 3) & (bytes.length - 1)] as number) ^= 1 << (hash & 7);
  return [distinct.length, bytes.toString("base64")];
}

/** The highest Jaccard index that two sets can have. Each bit that differs proves a hash that only one of them holds. */
export function maxJaccard([sizeA, bitsA]: ParitySet, [sizeB, bitsB]: ParitySet): number {
  const [a, b] = [Buffer.from(bitsA, "base64"), Buffer.from(bitsB, "base64")];
  const [shorter, longer] = a.length < b.length ? [a, b] : [b, a];
  for (let i = 0; i < longer.length; i++) (shorter[i & (shorter.length - 1)] as number) ^= longer[i] as number;
  let unshared = 0;
  for (const byte of shorter) for (let bits = byte; bits !== 0; bits &= bits - 1) unshared++;
  return (sizeA + sizeB - unshared) / (sizeA + sizeB + unshared);
}
