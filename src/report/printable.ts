// Makes what a vault holds safe to print: secrets are masked, and control characters escaped.
import { printable, printableJson } from "../base/escape.ts";
import { maskSecrets, maskTokens } from "../notes/masking/mask-secrets.ts";

// An emoji's own selector and joiners are matched first, and left alone.
const EMOJI_OR_INVISIBLE =
  /(\p{Extended_Pictographic}[\ufe0f\p{Emoji_Modifier}]?(?:\u200d(?=\p{Extended_Pictographic}))?|[\d#*]\ufe0f\u20e3)|\p{Default_Ignorable_Code_Point}/gu;

/** The JSON keys whose values quote a note or a writer. The others hold names, and hashes of our own. */
const QUOTING_KEYS = new Set(["text", "source", "sources", "action", "subject"]);

/** The engine masks what a finding says. It leaves paths whole, because waivers and the score go by them. */
export function shownPath(path: string): string {
  return printable(maskSecrets(path));
}

/** Part of an excerpt, which the engine has masked. Tabs become spaces, so that an underline lines up. */
export function shownExcerpt(text: string): string {
  return printable(text.replaceAll("\t", "  "));
}

/** A line of a note with nothing hidden. Unlike `printable`, this keeps tabs and shows every joiner. */
export function shownLine(line: string): string {
  return line
    .replace(/[^\t]+/g, printable)
    .replace(EMOJI_OR_INVISIBLE, (mark, emoji) => emoji ?? `\\u{${mark.codePointAt(0)?.toString(16)}}`);
}

function masked(key: string, value: unknown): unknown {
  if (typeof value === "string") return QUOTING_KEYS.has(key) ? maskTokens(value) : maskSecrets(value);
  return Array.isArray(value) ? value.map((item) => masked(key, item)) : value;
}

/** A report as JSON, with secrets masked in every string of it, and random tokens in all that it quotes. */
export function maskedJson(report: object): string {
  return `${printableJson(JSON.parse(JSON.stringify(report, masked)), 2)}\n`;
}
