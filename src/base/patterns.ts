// Builds a long pattern from named lists of words.

/** The patterns in a list, which commas part. A comma with no space after it belongs to its pattern. */
export function listOf(list: TemplateStringsArray, ...parts: string[]): string[] {
  return String.raw(list, ...parts)
    .trim()
    .split(/,\s+/);
}

/** One of the patterns in such a list. */
export function anyOf(list: TemplateStringsArray, ...parts: string[]): string {
  return `(?:${listOf(list, ...parts).join("|")})`;
}

/** Like `anyOf`, for whole words. */
export function anyWord(list: TemplateStringsArray, ...parts: string[]): string {
  return `\\b${anyOf(list, ...parts)}\\b`;
}

/** Matches where any of these does, in either case. */
export function matcher(...patterns: readonly (string | RegExp)[]): RegExp {
  return new RegExp(patterns.map((part) => (typeof part === "string" ? part : part.source)).join("|"), "i");
}
