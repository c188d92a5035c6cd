import { codeAt } from "../../base/code-at.ts";
import type { OutlineBuilder } from "./outline-builder.ts";

const MARK = /[`[\]\\<]/g;
const PLAIN_DESTINATION = /\(((?:(?![\s()<>\\`;\x7f])[!-\uffff]){0,2000})\)/y;
/** A `<` that hides no code and no link, whether or not it opens a tag. */
const HARMLESS_ANGLE = /<(?:=? |[^`[\]<>"'!?\\]{0,200}>)/y;
const BARE_URL = /:\/\/|www\./i;
const MAX_WORD_LENGTH = 300;
const MAX_UNCLOSED = 20;

/** Finds the inline code and the links of one block after another. */
export class InlineScanner {
  readonly #text: string;
  readonly #built: OutlineBuilder;
  /** The mark last found. Most blocks end before it, and so need no search. */
  #mark = -1;

  constructor(text: string, built: OutlineBuilder) {
    this.#text = text;
    this.#built = built;
  }

  /** Returns false if only a parser could tell. */
  scan(start: number, end: number): boolean {
    if (this.#next(start) >= end) return true;
    const text = this.#text;
    const { codeSpans, links } = this.#built;
    const openers: number[] = [];
    let [plainFrom, escaped, unclosed] = [start, -1, 0];
    for (let at = this.#next(start), after = 0; at < end; at = this.#next(after)) {
      const mark = text[at];
      after = at + 1;
      if (mark === "\\") {
        escaped = after++;
        if (this.#followsUrl(plainFrom, at)) return false;
      } else if (mark === "<") {
        HARMLESS_ANGLE.lastIndex = at;
        if (!HARMLESS_ANGLE.test(text) && (++unclosed > MAX_UNCLOSED || text.slice(at, end).includes(">")))
          return false;
      } else if (mark === "]") {
        const opener = openers.pop();
        if (text[after] === "[" && /^[ xX]\]/.test(text.slice(after + 1, after + 3))) return false;
        if (opener === undefined || text[after] !== "(") continue;
        PLAIN_DESTINATION.lastIndex = after;
        const url = PLAIN_DESTINATION.exec(text)?.[1];
        after = plainFrom = PLAIN_DESTINATION.lastIndex;
        if (url === undefined || after > end || (links.at(-1)?.start ?? -1) > opener) return false;
        const isImage = text[opener] === "!";
        if (isImage && (codeSpans.at(-1)?.start ?? -1) > opener) return false;
        links.push({ start: opener, end: after, kind: isImage ? "image" : "link", url });
      } else if (this.#followsUrl(plainFrom, at)) return false;
      else if (mark === "[") {
        if (text[after] === "^") return false;
        openers.push(at > start && text[at - 1] === "!" && escaped !== at - 1 ? at - 1 : at);
        plainFrom = at;
      } else {
        if (escaped === at - 1 && text[escaped] === "`") return false;
        while (text[after] === "`") after++;
        const close = this.#closing(after, after - at, end);
        if (close < 0 && ++unclosed > MAX_UNCLOSED) return false;
        if (close >= 0) codeSpans.push({ start: at, end: close });
        after = plainFrom = Math.max(after, close);
      }
    }
    return true;
  }

  #next(from: number): number {
    if (this.#mark < from) {
      MARK.lastIndex = from;
      this.#mark = MARK.test(this.#text) ? MARK.lastIndex - 1 : this.#text.length;
    }
    return this.#mark;
  }

  /** A bare URL may swallow the mark at `at`. */
  #followsUrl(from: number, at: number): boolean {
    let start = at;
    while (start > from && codeAt(this.#text, start - 1) > 32) if (at - --start > MAX_WORD_LENGTH) return true;
    return at - start > 3 && BARE_URL.test(this.#text.slice(start, at));
  }

  /** The end of the next run of exactly `length` backticks, or -1. */
  #closing(from: number, length: number, end: number): number {
    const text = this.#text;
    for (let at = from; at < end; at++) {
      const start = at;
      while (codeAt(text, at) === 0x60) at++;
      if (at - start === length) return at;
    }
    return -1;
  }
}
