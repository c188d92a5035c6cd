import { editText, inOrder, type TextEdit } from "../text/edits.ts";
import { decode, decodeCharacters, type Encoding, encodingOf, WINDOWS_1252 } from "./decode.ts";

function encode(text: string, encoding: Encoding): Buffer {
  if (encoding === "utf-16le") return Buffer.from(text, "utf16le");
  if (encoding === "utf-16be") return Buffer.from(text, "utf16le").swap16();
  if (encoding !== "windows-1252") return Buffer.from(text);
  const toByte = (character: string): string => {
    const index = WINDOWS_1252.indexOf(character);
    return index < 0 ? "?" : String.fromCharCode(0x80 + index);
  };
  return Buffer.from(text.replace(/[^\0-\xff]/gu, toByte), "latin1");
}

/** Walks a file's decoded text and its bytes in step. */
class Cursor {
  readonly encoding: Encoding;
  byte: number;
  readonly #bytes: Buffer;
  readonly #characters: string;
  #index = 0;
  #offset = 0;
  #ending: string;

  constructor(bytes: Buffer) {
    ({ encoding: this.encoding, start: this.byte } = encodingOf(bytes));
    this.#bytes = bytes;
    this.#characters = decodeCharacters(bytes);
    this.#ending = /\r\n?|\n/.exec(this.#characters)?.[0] ?? "\n";
  }

  /** The line end that the cursor stands at, or else the last one before it. */
  get ending(): string {
    return /^(?:\r\n?|\n)/.exec(this.#characters.slice(this.#index, this.#index + 2))?.[0] ?? this.#ending;
  }

  /** Goes forward to an offset in the decoded text. */
  moveTo(offset: number): void {
    while (this.#offset < offset && this.#index < this.#characters.length) {
      let character = String.fromCodePoint(this.#characters.codePointAt(this.#index) as number);
      this.#offset += character.length;
      if (character === "\r" || character === "\n") character = this.#ending = this.ending;
      this.#index += character.length;
      this.byte += this.#sizeOf(character);
    }
  }

  #sizeOf(character: string): number {
    if (this.encoding.startsWith("utf-16")) return 2 * character.length;
    if (this.encoding === "windows-1252" || character < "\x80") return character.length;
    const utf8 = Buffer.from(character);
    return utf8.equals(this.#bytes.subarray(this.byte, this.byte + utf8.length)) ? utf8.length : 1;
  }
}

/**
 * Makes edits, whose offsets are in `decode(bytes)`, in the bytes themselves. Every other byte stays as it is, and new
 * text takes the file's encoding and line ends. Undefined if the result would not read as the edited text, as when
 * the encoding lacks a character.
 */
export function editBytes(bytes: Buffer, edits: readonly TextEdit[]): Buffer | undefined {
  const cursor = new Cursor(bytes);
  const pieces: Buffer[] = [];
  let from = 0;
  for (const { start, end, text } of inOrder(edits)) {
    cursor.moveTo(start);
    pieces.push(bytes.subarray(from, cursor.byte), encode(text.replaceAll("\n", cursor.ending), cursor.encoding));
    cursor.moveTo(end);
    from = cursor.byte;
  }
  const edited = Buffer.concat([...pieces, bytes.subarray(from)]);
  return decode(edited) === editText(decode(bytes), edits) ? edited : undefined;
}
