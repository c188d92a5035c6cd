import os from "node:os";

const IS_BIG_ENDIAN = os.endianness() === "BE";
/** Texts below this length share one array. A longer one gets its own, which is freed with it. */
const SHORT_TEXT = 1 << 16;
const shared = new Uint16Array(SHORT_TEXT);
const sharedBytes = Buffer.from(shared.buffer);

const bytesOf = (units: Uint16Array): Buffer => (units === shared ? sharedBytes : Buffer.from(units.buffer));

/** A text's UTF-16 units and then a 0, valid until the next call. A loop reads these twice as fast as the string. */
export function unitsOf(text: string): Uint16Array {
  const units = text.length < SHORT_TEXT ? shared : new Uint16Array(text.length + 1);
  const written = bytesOf(units).write(text, "utf16le");
  if (IS_BIG_ENDIAN) bytesOf(units).subarray(0, written).swap16();
  units[text.length] = 0;
  return units;
}

export function textOf(units: Uint16Array, start: number, end: number): string {
  if (!IS_BIG_ENDIAN) return bytesOf(units).toString("utf16le", start * 2, end * 2);
  return Buffer.from(units.slice(start, end).buffer).swap16().toString("utf16le");
}

const [KEPT, DROPPED] = [1, 2];
/** What becomes of each UTF-16 unit that has been met; 0 for the others, and for surrogates. */
const FATES = new Uint8Array(0x10000);

/** The runs of `[\p{L}\p{N}]` in a text, joined by `gap`. A pattern with that class is several times slower. */
export function lettersAndDigits(text: string, gap: "" | " "): string {
  const units = unitsOf(text);
  let [end, isAfterGap] = [0, false];
  for (let at = 0, { length } = text; at < length; at++) {
    const unit = units[at] as number;
    let fate = FATES[unit];
    let isPair = false;
    if (fate === 0) {
      const character = String.fromCodePoint(text.codePointAt(at) as number);
      fate = /[\p{L}\p{N}]/u.test(character) ? KEPT : DROPPED;
      isPair = character.length > 1;
      if (unit < 0xd800 || unit > 0xdfff) FATES[unit] = fate;
    }
    if (fate === KEPT) {
      if (isAfterGap) units[end++] = 32;
      units[end++] = unit;
      if (isPair) units[end++] = units[++at] as number;
    }
    isAfterGap = fate === DROPPED && end > 0 && gap !== "";
  }
  return textOf(units, 0, end);
}
