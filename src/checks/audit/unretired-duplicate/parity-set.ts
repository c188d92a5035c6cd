// A set of hashes in two or three bits each, from which the similarity of two sets has an exact upper bound.

/** Each hash flips one of the bits, which are in base64. Their number is a power of two. */
export type ParitySet = readonly [size: number, bits: string];

const MIN_BITS_PER_HASH = 1.5;

const powerOfTwo = (least: number): number => 2 ** Math.ceil(Math.log2(least + 1));

/** The same as `new Set(hashes)`, several times faster. */
function distinct(hashes: readonly number[]): number[] {
  const seen = new Int32Array(powerOfTwo(hashes.length * 2));
  const mask = seen.length - 1;
  return hashes.filter((hash) => {
    let slot = hash & mask;
    while (seen[slot] !== 0 && seen[slot] !== hash) slot = (slot + 1) & mask;
    const isNew = seen[slot] === 0;
    seen[slot] = hash;
    return isNew;
  });
}

export function paritySetOf(hashes: readonly number[]): ParitySet {
  const members = distinct(hashes);
  const bytes = Buffer.allocUnsafe(powerOfTwo((members.length * MIN_BITS_PER_HASH) >> 3)).fill(0);
  for (const hash of members) (bytes[(hash >>> 3) & (bytes.length - 1)] as number) ^= 1 << (hash & 7);
  return [members.length, bytes.toString("base64")];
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
