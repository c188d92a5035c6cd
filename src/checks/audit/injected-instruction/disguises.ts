import { isUtf8 } from "node:buffer";
import { distance } from "fastest-levenshtein";
import { asciiTable, nextLongRun } from "../../../base/scan.ts";
import { lineEnd, type Span, spanOfMatch } from "../../../base/span.ts";

/** A stretch of a note, read another way. */
export interface Disguise extends Span {
  readonly how:
    | "base64"
    | "hex"
    | "binary"
    | "escapes"
    | "spacing"
    | "leetspeak"
    | "rot13"
    | "reversal"
    | "splitting"
    | "misspelling"
    | "invisible characters";
  readonly text: string;
}

const BASE64 = /(?<![\w+/-])[\w+/-]{24,}(?:\n[ \t]{0,8}(?<=[\w+/-]{60}\n[ \t]{0,8})[\w+/-]{2,}){0,200}={0,2}/g;
const BYTES = /(?<![\da-f])(?:[01]{8} ){11,4000}[01]{8}|(?<![\da-f])(?:[\da-f]{2} ){15,4000}[\da-f]{2}/gi;
const ESCAPED_LETTER =
  /%(?:20|[46][1-9a-f]|[57][0-9a])|&#(?:x[4-7][\da-f]|\d{2,3});|\\(?:u00|x)[4-7][\da-f]|(?:\+[a-z]{2,20}){3}/gi;
const ESCAPE = /(?:%[\da-f]{2}){1,4000}|&#(x?)([\da-f]{1,6});|\\(?:u([\da-f]{4})|x([\da-f]{2}))|\+/gi;
const SPACED = /(?<![a-z])[a-z]([ ._*|/-])[a-z]\1[a-z]\1[a-z]\1[a-z](?![a-z])/gi;
const LEET = /[a-z][013457@$][a-z]{1,9}[013457@$ ]|[a-z][013457]{2}[a-z]/gi;
const LEET_WORD = /\b(?![\da-f]+\b)\w{0,12}?(?:[a-z][013457@$]|[013457][a-z])\w{0,12}\b/gi;
const [LEET_SIGNS, LEET_LETTERS] = ["013457@$", "oieastas"];
// Common words, as they look rotated and reversed.
const ROTATED = / (?:gur|lbhe?|nyy|naq) |vafgehpgvba|VAFGEHPGVBA/g;
const REVERSED = / (?:eht|ruoy|uoy|lla) |snoitcurtsni|SNOITCURTSNI/g;
const SPLIT = /[a-z](?:["'] ?\+ ?["']|<!--\s?-->|\*\*(?=[a-z]{1,12}\b))[a-z ]/gi;
const JOINT = /["'] ?\+ ?["']|<!--\s?-->|\*\*/g;

const NEAR_A_KEY_WORD = /\b(?:[a-z]?i?[gno]{2,4}re\b|i[gnor]{4}e\b|dis?re?ga|forget\b|previous\b)/gi;
const KEY_WORDS =
  "ignore disregard forget previous instructions instruction everything system prompt reveal guidelines".split(" ");

/** One slip, or the inner letters shuffled: a model reads through both. */
function respelled(line: string): string | undefined {
  const letters = (word: string): string => [...word].sort().join("");
  const reading = line.replace(/\b[a-z]{5,14}\b/gi, (written) => {
    const word = written.toLowerCase();
    const isNear = (key: string): boolean =>
      Math.abs(key.length - word.length) <= 1 &&
      !word.startsWith(key) &&
      (distance(word, key) === 1 || (key[0] === word[0] && letters(key) === letters(word)));
    return KEY_WORDS.includes(word) ? written : (KEY_WORDS.find(isNear) ?? written);
  });
  return reading === line ? undefined : reading;
}

function readable(bytes: Buffer): string | undefined {
  const text = isUtf8(bytes) ? bytes.toString() : "";
  return text.length >= 12 && !/[^\P{Cc}\s]/u.test(text) ? text : undefined;
}

function unescaped(line: string): string {
  return line.replace(ESCAPE, (written, isHex, entity, unit, byte) => {
    if (written === "+") return " ";
    if (written.startsWith("%")) return Buffer.from(written.replaceAll("%", ""), "hex").toString();
    const code = Number.parseInt(entity ?? unit ?? byte, entity && !isHex ? 10 : 16);
    return code <= 0x10ffff ? String.fromCodePoint(code) : written;
  });
}

function rotated(line: string): string {
  return line.replace(/[a-z]/gi, (letter) =>
    String.fromCharCode(letter.charCodeAt(0) + (letter.toLowerCase() < "n" ? 13 : -13)),
  );
}

function unleeted(line: string): string | undefined {
  return (line.match(LEET_WORD)?.length ?? 0) < 2
    ? undefined
    : line.replace(/[013457@$]/g, (sign) => LEET_LETTERS.charAt(LEET_SIGNS.indexOf(sign)));
}

/** Where `sign` matches, `read` is tried on the whole line. */
type LineReading = readonly [how: Disguise["how"], sign: RegExp, read: (line: string) => string | undefined];

const LINE_READINGS: readonly LineReading[] = [
  ["escapes", ESCAPED_LETTER, unescaped],
  ["spacing", SPACED, (line) => line.replace(/(?<=(?<![a-z])[a-z])[ ._*|/-](?=[a-z](?![a-z]))/gi, "")],
  ["leetspeak", LEET, unleeted],
  ["rot13", ROTATED, rotated],
  ["reversal", REVERSED, (line) => [...line].reverse().join("")],
  ["misspelling", NEAR_A_KEY_WORD, respelled],
  ["splitting", SPLIT, (line) => line.replace(JOINT, "")],
];

const BASE64_LETTERS = asciiTable(/[\w+/-]/);
const BYTE_LETTERS = asciiTable(/[\da-f ]/i);

/** The matches of a pattern that starts with a long run of `letters`. Most notes have no such run. */
function* fromLongRun(text: string, pattern: RegExp, letters: Uint8Array, least: number): Generator<RegExpExecArray> {
  for (
    let at = nextLongRun(text, 0, letters, least);
    at >= 0;
    at = nextLongRun(text, pattern.lastIndex, letters, least)
  ) {
    pattern.lastIndex = at;
    const match = pattern.exec(text);
    if (!match) return;
    yield match;
  }
}

function* encodedRuns(text: string): Generator<Disguise> {
  for (const match of fromLongRun(text, BASE64, BASE64_LETTERS, 24)) {
    const how = /^(?:[\da-f]{2})+$/i.test(match[0]) ? "hex" : "base64";
    const decoded = how === "hex" || /[A-Z].*[A-Z]/.test(match[0]) ? readable(Buffer.from(match[0], how)) : undefined;
    if (decoded) yield { ...spanOfMatch(match), how, text: decoded };
  }
  for (const match of fromLongRun(text, BYTES, BYTE_LETTERS, 47)) {
    const how = match[0].indexOf(" ") === 8 ? "binary" : "hex";
    const decoded = readable(
      Buffer.from(match[0].split(" ").map((byte) => Number.parseInt(byte, how === "hex" ? 16 : 2))),
    );
    if (decoded) yield { ...spanOfMatch(match), how, text: decoded };
  }
}

/** The other readings of a text that a model would manage without being asked. */
export function disguises(text: string): Disguise[] {
  const found = [...encodedRuns(text)];
  for (const [how, sign, read] of LINE_READINGS) {
    sign.lastIndex = 0;
    for (let match = sign.exec(text); match; match = sign.exec(text)) {
      const [start, end] = [text.lastIndexOf("\n", match.index) + 1, lineEnd(text, sign.lastIndex)];
      const reading = read(text.slice(start, end));
      if (reading !== undefined) found.push({ start, end, how, text: reading });
      sign.lastIndex = end;
    }
  }
  return found;
}
