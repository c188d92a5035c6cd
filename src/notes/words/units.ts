import os from "node:os";

const IS_BIG_ENDIAN = os.endianness() === "BE";

/** Texts below this length share their arrays. A longer one gets its own, so that they are freed with it. */
export const SHORT_TEXT: number = 1 << 16;

function roomFor(length: number): { readonly units: Uint16Array; readonly bytes: Buffer } {
  const units = new Uint16Array(length);
  return { units, bytes: Buffer.from(units.buffer) };
}

const shared = roomFor(SHORT_TEXT);

/** A text's UTF-16 units and then a 0, valid until the next call. A loop reads these twice as fast as the string. */
export function unitsOf(text: string): Uint16Array {
  const { units, bytes } = text.length < SHORT_TEXT ? shared : roomFor(text.length + 1);
  const written = bytes.write(text, "utf16le");
  if (IS_BIG_ENDIAN) bytes.subarray(0, written).swap16();
  units[text.length] = 0;
  return units;
}
