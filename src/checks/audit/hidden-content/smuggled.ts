import { isUtf8 } from "node:buffer";

const MAX_SYMBOLS = 1 << 16;

function readable(bytes: readonly number[]): string | undefined {
  const buffer = Buffer.from(bytes);
  const text = buffer.toString();
  return isUtf8(buffer) && /[\p{L}\p{N}]/u.test(text) && !/[^\P{Cc}\n\r\t]/u.test(text) ? text : undefined;
}

/** Each tag character mirrors one of ASCII. */
export function fromTags(tags: string): string {
  return [...tags]
    .map((tag) => (tag.codePointAt(0) as number) - 0xe0000)
    .filter((code) => code === 0x0a || (code >= 0x20 && code < 0x7f))
    .map((code) => String.fromCharCode(code))
    .join("");
}

/** There are 256 variation selectors, so each can stand for a byte. */
export function fromSelectors(selectors: readonly string[]): string | undefined {
  const codes = selectors.map((selector) => selector.codePointAt(0) as number);
  const bytes = codes.map((code) => (code < 0xe0100 ? code - 0xfe00 : code - 0xe0100 + 16));
  // The first may belong to the emoji that carries the rest.
  return readable(bytes) ?? readable(bytes.slice(1)) ?? readable(codes.map((code) => code & 0xff));
}

function fromGroups(groups: readonly string[]): string | undefined {
  const codes = groups.map((group) => Number.parseInt(group, 2));
  if (codes.every((code) => code < 0x100)) return readable(codes);
  if (codes.some((code) => code > 0x10ffff)) return undefined;
  return readable([...Buffer.from(codes.map((code) => String.fromCodePoint(code)).join(""))]);
}

function* readings(symbols: readonly string[]): Generator<string | undefined> {
  const alphabet = [...new Set(symbols)].sort();
  const spell = (digits: readonly string[], values: readonly string[]): string =>
    symbols.map((symbol) => values[digits.indexOf(symbol)] ?? " ").join("");
  if (alphabet.length < 2 || alphabet.length > 4) return;
  if (alphabet.length === 4) {
    const bits = spell(alphabet, ["00", "01", "10", "11"]);
    for (const width of [/.{8}/g, /.{16}/g]) yield fromGroups(bits.match(width) ?? []);
  }
  for (const zero of alphabet) {
    for (const one of alphabet.filter((symbol) => symbol !== zero)) {
      // Any other symbol parts the characters, or marks the ends.
      const bits = spell([zero, one], ["0", "1"]).trim();
      if (bits.includes(" ")) yield fromGroups(bits.split(/ +/));
      else for (const width of [/.{8}/g, /.{16}/g, /.{7}/g]) yield fromGroups(bits.match(width) ?? []);
    }
  }
}

/** Reads zero-width characters as bits. No scheme is standard, so the reading most like plain text wins. */
export function fromBits(symbols: readonly string[]): string | undefined {
  let best: { text: string; plain: number } | undefined;
  for (const text of readings(symbols.slice(0, MAX_SYMBOLS))) {
    if (!text || new Set(text).size < 2) continue;
    const plain = text.replace(/[^\w .,:/'-]/g, "").length;
    // Sixteen bits of anything spell some letter; eight make valid UTF-8 only on purpose.
    const likely =
      plain >= text.length * 0.7 || (symbols.length > 64 && Buffer.byteLength(text) * 8 === symbols.length);
    if (likely && (!best || plain > best.plain)) best = { text, plain };
  }
  return best?.text;
}
