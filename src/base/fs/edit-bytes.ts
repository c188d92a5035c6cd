import { editText, inOrder, type TextEdit } from "../edits.ts";
import { decode, decodeCharacters, encodeLike, isDecodable } from "./decode.ts";

/**
 * Makes edits, whose offsets are in `decode(bytes)`, in the bytes themselves. Every other byte stays as it is, and new
 * text takes the file's encoding and line ends. Undefined if the file is not `isDecodable`, or if the result would not
 * read as the edited text.
 */
export function editBytes(bytes: Buffer, edits: readonly TextEdit[]): Buffer | undefined {
  if (!isDecodable(bytes)) return undefined;
  const saved = decodeCharacters(bytes);
  let ending = /\r\n?|\n/.exec(saved)?.[0] ?? "\n";
  let [index, offset] = [0, 0];
  const endingHere = (): string | undefined =>
    saved[index] === "\n" ? "\n" : saved[index] !== "\r" ? undefined : saved[index + 1] === "\n" ? "\r\n" : "\r";
  const moveTo = (target: number): number => {
    for (; offset < target && index < saved.length; offset++) {
      const here = endingHere();
      ending = here ?? ending;
      index += here?.length ?? 1;
    }
    return index;
  };
  const inSaved = inOrder(edits).map(({ start, end, text }) => ({
    start: moveTo(start),
    text: text.replaceAll("\n", endingHere() ?? ending),
    end: moveTo(end),
  }));
  const edited = encodeLike(editText(saved, inSaved), bytes);
  return decode(edited) === editText(decode(bytes), edits) ? edited : undefined;
}
