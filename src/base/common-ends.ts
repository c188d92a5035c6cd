/** The largest length up to `max` that is the same throughout. The ranges that it compares add up to `max`. */
function longest(max: number, isSame: (from: number, to: number) => boolean): number {
  let [low, high] = [0, max];
  while (low < high) {
    const middle = Math.ceil((low + high) / 2);
    if (isSame(low, middle)) low = middle;
    else high = middle - 1;
  }
  return low;
}

/** The lengths of the start and of the end that two versions share. The two never overlap. */
export function commonEnds<T extends string | Buffer>(a: T, b: T): [start: number, end: number] {
  const isSame = (inA: number, inB: number, length: number): boolean =>
    typeof a === "string"
      ? a.slice(inA, inA + length) === b.slice(inB, inB + length)
      : a.compare(b as Buffer, inB, inB + length, inA, inA + length) === 0;
  const max = Math.min(a.length, b.length);
  const start = longest(max, (from, to) => isSame(from, from, to - from));
  return [start, longest(max - start, (from, to) => isSame(a.length - to, b.length - to, to - from))];
}
