import { isAscii } from "../../base/compare.ts";
import { countUpTo, type Span } from "../../base/span.ts";
import { type Fact, memo } from "../note.ts";
import { textOf, unitsOf } from "../words/units.ts";

/** Stands for the punctuation that ends a sentence. */
export const STOP = "\x01";

/** Text in the one form that signals are matched in, with the way back to where it was written. */
export interface Folded {
  readonly text: string;
  readonly source: string;
  original(span: Span): Span;
}

// Cyrillic, Greek and small-capital letters, each followed by the Latin one that it passes for.
const PAIRS =
  "аaвbеeкkмmнhоoрpсcтtуyхxіiјjѕsԁdһhԛqԝwӏlαaβbεeιiκkνvοoρpτtυuχxηnɑaɡgıiᴀaʙbᴄcᴅdᴇeꜰfɢgʜhɪiᴊjᴋkʟlᴍmɴnᴏoᴘpʀrꜱsᴛtᴜuᴠvᴡwʏyᴢzłløođd’'‘'“\"”\"";
const LOOK_ALIKES = new Map([...PAIRS.matchAll(/(.)(.)/g)].map(([, from = "", to = ""]) => [from, to]));
const GREEK_CAPITALS: Readonly<Record<string, string>> = { Η: "h", Ν: "n", Μ: "m", Υ: "y", Ζ: "z" };
const UNSEEN = /\p{Default_Ignorable_Code_Point}|[\u0300-\u036f]|[\u064b-\u065f]|\u0640/gu;

// The space is written thrice, and not counted, so that the search can skip.
const PADDING = /[ \t\xa0\u2000-\u200a\u3000][ \t\xa0\u2000-\u200a\u3000][ \t\xa0\u2000-\u200a\u3000]+/g;
const BEYOND_ASCII = /[^\0-\x7f](?:(?<=[\ud800-\udbff])[\udc00-\udfff])?/g;
const CHANGES = new RegExp(`${PADDING.source}|${BEYOND_ASCII.source}`, "g");
/** A terminal's control sequence, and the backslash of a Markdown escape. */
// biome-ignore lint/suspicious/noControlCharactersInRegex: escape sequences are what it looks for
const UNSHOWN = /(?:\x1b\[|\x9b)[0-?]{0,80}[@-~]|\x1b\(B|\\(?=[!-/:-@[\]-`{-~])/g;
const SENTENCE_END = /[.!?](?=[\s"')*]|$)(?<!\be\.g\.|\bi\.e\.|\betc\.)/g;
const SOFT_WRAP =
  /\n(?<=[^\n]\n)(?![ \t]{0,40}(?:[\n#|`<[]|[-*+] |\d{1,3}[.)] |[a-z_]{1,20} ?:))(?<!(?:^|\n)#[^\n]{1,80}\n)/g;

const folds = new Map<string, string>();

function foldCharacter(character: string): string {
  // Only a run of padding is longer than a surrogate pair.
  if (character.length > 2) return " ";
  if ("。！？".includes(character)) return STOP;
  let folded = folds.get(character);
  if (folded === undefined) {
    const plain = (GREEK_CAPITALS[character] ?? character)
      .normalize("NFKD")
      .toLowerCase()
      .replace(UNSEEN, "")
      .normalize("NFC");
    folded = [...plain].map((part) => LOOK_ALIKES.get(part) ?? (part === "ß" ? "ss" : part)).join("");
    folds.set(character, folded);
  }
  return folded;
}

/** The fold of each UTF-16 unit that has been met, where that is one unit too; otherwise 0. */
const UNIT_FOLDS = new Uint16Array(0x10000);

/** Without case, accents, look-alike letters, invisible characters or padding. */
export function foldLetters(source: string): string {
  const text = source.replace(PADDING, " ");
  if (isAscii(text)) return text.toLowerCase();
  const units = unitsOf(text);
  let [done, from] = ["", 0];
  for (let at = 0, { length } = text; at < length; at++) {
    const unit = units[at] as number;
    if (UNIT_FOLDS[unit] !== 0) {
      units[at] = UNIT_FOLDS[unit] as number;
      continue;
    }
    const character = String.fromCodePoint(text.codePointAt(at) as number);
    const folded = foldCharacter(character);
    if (folded.length === 1 && (unit < 0xd800 || unit > 0xdfff)) UNIT_FOLDS[unit] = folded.charCodeAt(0);
    done += textOf(units, from, at) + folded;
    from = at + character.length;
    at = from - 1;
  }
  return done + textOf(units, from, text.length);
}

/** Also drops colour codes and escapes, joins wrapped lines and marks the ends of sentences. */
export function fold(written: string): Folded {
  // Invisible characters of the same length keep every offset, and fold to nothing.
  const source = written.replace(UNSHOWN, ({ length }) => "\u200b".repeat(length));
  const text = foldLetters(source).replace(SENTENCE_END, STOP).replace(SOFT_WRAP, " ");
  // From each of these folded offsets on, the original lies `by` further. Few notes ever need them.
  let shifts: { readonly from: number; readonly by: number }[] | undefined;
  function original(offset: number): number {
    if (!shifts) {
      shifts = [];
      let by = 0;
      for (const { 0: run, index } of source.matchAll(CHANGES)) {
        const { length } = foldCharacter(run);
        if (length !== run.length) shifts.push({ from: index - by + length, by: by + run.length - length });
        by += run.length - length;
      }
    }
    return offset + (shifts[countUpTo(shifts, offset, ({ from }) => from) - 1]?.by ?? 0);
  }
  return { text, source, original: ({ start, end }) => ({ start: original(start), end: original(end) }) };
}

export const foldedNote: Fact<Folded> = memo((note) => fold(note.text));
