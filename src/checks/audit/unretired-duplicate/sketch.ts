import { scramble } from "../../../base/hash.ts";

/** A sketch is this many 32-bit bands, each a byte of four MinHash values. */
const BANDS = 24;
const ROWS = BANDS * 4;
/** Of the bytes of two sketches, those of sets that are 70% alike almost always share this many. */
const MIN_AGREEMENT = ROWS * 0.52;
/** In a crowded bucket an item meets only its neighbours, which keeps the time linear. */
const NEIGHBOURS = 8;
const PARTNERS = 3;

const NONE = 2 ** 31 - 1;
/** Even a single hash all but surely fills every row in fewer. */
const MAX_ROUNDS = 2047;
const least = new Int32Array(ROWS);
const sketchBytes = Buffer.alloc(ROWS);

/**
 * The sketch of a set of 32-bit hashes, in base64. In each round every hash bids for one row, and an earlier round
 * always wins, so a large set takes one or two. The method is known as fast similarity sketching.
 */
export function sketchOf(hashes: readonly number[]): string {
  least.fill(NONE);
  for (let round = 0, empty = ROWS; empty > 0 && round < MAX_ROUNDS; round++) {
    const salt = scramble(round + 1);
    for (const hash of hashes) {
      const mixed = scramble(hash ^ salt);
      const row = ((mixed >>> 20) * ROWS) >>> 12;
      const bid = (round << 20) | (mixed & 0xfffff);
      if (least[row] === NONE) empty--;
      if (bid < (least[row] as number)) least[row] = bid;
    }
  }
  sketchBytes.set(least);
  return sketchBytes.toString("base64");
}

/**
 * Items meet only within one `group`. `exact` is a hash of the whole, so that copies meet however crowded their buckets
 * are. `sketch` is empty for an item that only a copy can match.
 */
export type Sketched = readonly [group: number, exact: number, sketch: string];

/** The bands of all the items, one item after another. */
function bandsOf(items: readonly Sketched[]): Int32Array {
  const bands = new Int32Array(items.length * BANDS);
  const bytes = Buffer.from(bands.buffer);
  for (let item = 0; item < items.length; item++)
    bytes.write((items[item] as Sketched)[2], item * ROWS, ROWS, "base64");
  return bands;
}

/** For each item, the few earlier items that look most like it, best first. */
export function likelyPartners(items: readonly Sketched[]): (item: number) => number[] {
  const partners = new Int32Array(items.length * PARTNERS).fill(-1);
  const scores = new Uint8Array(items.length * PARTNERS);

  const bands = bandsOf(items);
  const groups = new Int32Array(items.map(({ 0: group }) => group));
  const exacts = new Int32Array(items.map(({ 1: exact }) => exact));
  const sketched = new Uint8Array(items.map(({ 2: sketch }) => Number(sketch !== "")));

  function agreement(a: number, b: number): number {
    if (groups[a] !== groups[b]) return 0;
    if (exacts[a] === exacts[b]) return ROWS + 1;
    if (!sketched[a] || !sketched[b]) return 0;
    let same = 0;
    for (let band = 0; band < BANDS; band++) {
      const differing = (bands[a * BANDS + band] as number) ^ (bands[b * BANDS + band] as number);
      // The top bit of each byte that is 0, and then their sum, without a branch.
      const zeros = ~(((differing & 0x7f7f7f7f) + 0x7f7f7f7f) | differing | 0x7f7f7f7f);
      same += Math.imul(zeros >>> 7, 0x01010101) >>> 24;
    }
    return same;
  }

  function offer(item: number, other: number): void {
    const from = item * PARTNERS;
    const to = from + PARTNERS;
    for (let slot = from; slot < to; slot++) if (partners[slot] === other) return;
    const score = agreement(item, other);
    if (score < MIN_AGREEMENT) return;
    let slot = from;
    while (slot < to && (scores[slot] as number) >= score) slot++;
    if (slot === to) return;
    partners.copyWithin(slot + 1, slot, to - 1)[slot] = other;
    scores.copyWithin(slot + 1, slot, to - 1)[slot] = score;
  }

  const mask = 2 ** Math.ceil(Math.log2(items.length * 4 + 1)) - 1;
  const latest = new Int32Array(mask + 1);
  const previous = new Int32Array(items.length);
  const keys = new Int32Array(items.length);
  for (let band = -1; band < BANDS; band++) {
    latest.fill(-1);
    for (let item = 0; item < items.length; item++) {
      if (band >= 0 && !sketched[item]) continue;
      const key = ((band < 0 ? exacts[item] : bands[item * BANDS + band]) as number) ^ (groups[item] as number);
      keys[item] = key;
      const bucket = scramble(key) & mask;
      let other = latest[bucket] as number;
      previous[item] = other;
      latest[bucket] = item;
      for (let met = 0; other >= 0 && met < NEIGHBOURS; met++, other = previous[other] as number)
        if (keys[other] === keys[item]) offer(item, other);
    }
  }
  return (item) =>
    partners[item * PARTNERS] === -1
      ? []
      : [...partners.subarray(item * PARTNERS, (item + 1) * PARTNERS)].filter((other) => other >= 0);
}
