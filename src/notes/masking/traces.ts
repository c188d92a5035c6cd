// Knows a private value again after it was cut, lower-cased, split into words or made a slug.

const SIZE = 8;
/** Text is cut at its end, so the rest of a longer value never stands without its opening. */
const MAX_LENGTH = 512;

const folded = (text: string): string => text.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, "");

/** Every short stretch of some values' letters and digits. */
export type Traces = ReadonlySet<string>;

export function tracesOf(values: readonly string[]): Traces {
  const traces = new Set<string>();
  for (const value of values) {
    const plain = folded(value.slice(0, MAX_LENGTH));
    for (let i = 0; i + SIZE <= plain.length; i++) traces.add(plain.slice(i, i + SIZE));
  }
  return traces;
}

export function holdsTrace(text: string, traces: Traces): boolean {
  if (traces.size === 0) return false;
  const plain = folded(text);
  for (let i = 0; i + SIZE <= plain.length; i++) if (traces.has(plain.slice(i, i + SIZE))) return true;
  return false;
}
