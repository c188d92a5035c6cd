// Phone numbers, known again whatever their spacing, and with or without a country code.
import { type Span, spanOfMatch } from "../../base/span.ts";

const DATE_OR_TIME = /(?<![\d-])(?:\d{4}-\d\d-\d\d|\d\d?[./]\d\d?[./]\d{4}|\d\d?:\d\d)(?![\d-])/g;
const NUMBER = /(?<![\w+]|\w[.-])[+(]?\d(?:[ .()\xa0-]{0,2}\d){6,18}(?!\w)/g;
const EVIDENT = /^[+(]|^\d{3}[.-]\d{3}[.-]\d{4}$|^\d{2,5}(?: \d{2,4}){2,4}$/;
const LABEL = /(?:phone|\btel|mobile|\bcell|whatsapp|\bcall|\breach|her number|his number)[^\d\n]{0,24}$/i;
const MIN_DIGITS = 7;

export interface Phone extends Span {
  /** Whether its form or its label says that it is a phone number. */
  readonly isEvident: boolean;
}

export function phonesIn(text: string): Phone[] {
  return [...text.replace(DATE_OR_TIME, (date) => "/".repeat(date.length)).matchAll(NUMBER)].map((match) => ({
    ...spanOfMatch(match),
    isEvident: EVIDENT.test(match[0]) || LABEL.test(text.slice(Math.max(0, match.index - 40), match.index)),
  }));
}

export function isPhone(text: string): boolean {
  return phonesIn(text).some(({ start, end }) => end - start === text.length);
}

/**
 * A `known` number and a `seen` one are the same if they share a key. Two that both have a country code must agree in
 * it; otherwise one may lack it.
 */
export function phoneKeys(number: string, side: "known" | "seen"): string[] {
  const digits = number.replace(/\(0\)|\D/g, "").replace(/^0+/, "");
  if (!/^\(?(?:\+|00)/.test(number)) return [`tel:${digits}`, `tel:${side === "known" ? "seen" : "known"}+${digits}`];
  const national = [1, 2, 3].map((code) => digits.slice(code)).filter(({ length }) => length >= MIN_DIGITS);
  return [`tel:${digits}`, ...national.map((rest) => `tel:${side}+${rest}`)];
}
