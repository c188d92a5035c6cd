const SURROGATE = /[\ud800-\udfff]/;
const NON_ASCII = /[^\0-\x7f]/;

/** Orders by code point, as the standard does. JavaScript's own order puts emoji before U+E000 to U+FFFF. */
export function byCodePoint(a: string, b: string): number {
  const shared = Math.min(a.length, b.length);
  for (let i = 0; i < shared; i++) {
    if (a.charCodeAt(i) !== b.charCodeAt(i)) return (a.codePointAt(i) as number) - (b.codePointAt(i) as number);
  }
  return a.length - b.length;
}

export function sortByCodePoint(texts: readonly string[]): string[] {
  return texts.some((text) => SURROGATE.test(text)) ? texts.toSorted(byCodePoint) : texts.toSorted();
}

export function isAscii(text: string): boolean {
  return !NON_ASCII.test(text);
}

/** Greek writes a small sigma in two ways, by whether it ends a word, and `toLowerCase` chooses by the next letter. */
export function foldSigma(text: string): string {
  return text.replaceAll("ς", "σ");
}

/**
 * Folds whole words, and spells a final sigma as Greek does. Tombstones and baselines hash this form, so it cannot
 * change. The trip through upper case makes "ß" equal "ss".
 */
export function foldWords(text: string): string {
  return isAscii(text) ? text.toLowerCase() : text.toLowerCase().toUpperCase().toLowerCase().normalize("NFC");
}

/** Case-folds to NFC. A name folds alike by itself and inside a longer text. */
export function foldCase(text: string): string {
  return isAscii(text) ? text.toLowerCase() : foldSigma(foldWords(text));
}

export function collapseSpace(text: string): string {
  return text.replace(/\s{2,}|[^\S ]/g, " ").trim();
}

/** The form in which two values are compared. */
export function comparable(value: string): string {
  return foldCase(collapseSpace(value));
}

/** A name without its case, spaces and punctuation. */
export function looseKey(name: string): string {
  if (isAscii(name)) return name.toLowerCase().replace(/[^a-z\d]+/g, "");
  return foldCase(name).replace(/[^\p{L}\p{M}\p{N}]+/gu, "");
}

/** The order of `localeCompare` in English. That takes long to set up, and orders plain names as code points do. */
export function byEnglishOrder(a = "", b = ""): number {
  return /^[a-z\d-]*$/.test(a + b) ? byCodePoint(a, b) : a.localeCompare(b, "en");
}
