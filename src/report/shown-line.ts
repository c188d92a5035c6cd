import { printable } from "../base/escape.ts";

// An emoji's own selector and joiners are matched first, and left alone.
const EMOJI_OR_INVISIBLE =
  /(\p{Extended_Pictographic}[\ufe0f\p{Emoji_Modifier}]?(?:\u200d(?=\p{Extended_Pictographic}))?|[\d#*]\ufe0f\u20e3)|\p{Default_Ignorable_Code_Point}/gu;

/** A line of a note, for one who must see all that it holds. Unlike `printable`, it keeps tabs and shows every joiner. */
export function shownLine(line: string): string {
  return line
    .replace(/[^\t]+/g, printable)
    .replace(EMOJI_OR_INVISIBLE, (mark, emoji) => emoji ?? `\\u{${mark.codePointAt(0)?.toString(16)}}`);
}
