import os from "node:os";

const IS_BIG_ENDIAN = os.endianness() === "BE";

let units = new Uint16Array(1 << 15);
let bytes = Buffer.from(units.buffer);

/**
 * A text's UTF-16 units and then a 0, valid until the next call. A loop reads these twice as fast as the string.
 */
export function unitsOf(text: string): Uint16Array {
  if (text.length >= units.length) {
    units = new Uint16Array(text.length + (text.length >> 2));
    bytes = Buffer.from(units.buffer);
  }
  const written = bytes.write(text, "utf16le");
  if (IS_BIG_ENDIAN) bytes.subarray(0, written).swap16();
  units[text.length] = 0;
  return units;
}
