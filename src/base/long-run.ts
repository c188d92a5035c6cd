import { codeAt } from "./code-at.ts";

/** For each ASCII character, 1 if it matches `pattern`. */
export function asciiTable(pattern: RegExp): Uint8Array {
  return Uint8Array.from({ length: 128 }, (_, code) => Number(pattern.test(String.fromCharCode(code))));
}

/** Where the first run of `least` characters of the table starts, at or after `from`; -1 if none. It looks at few. */
export function nextLongRun(text: string, from: number, table: Uint8Array, least: number): number {
  for (let start = from, { length } = text; start + least <= length; ) {
    let probe = start + least - 1;
    for (; probe >= start; probe--) {
      const code = codeAt(text, probe);
      if (code > 127 || table[code] === 0) break;
    }
    if (probe < start) return start;
    start = probe + 1;
  }
  return -1;
}
