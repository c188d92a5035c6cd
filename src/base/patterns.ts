// Builds a long pattern from named lists of words.

/** One of the patterns in a list, which commas part. A comma with no space after it belongs to its pattern. */
export function anyOf(list: TemplateStringsArray, ...parts: string[]): string {
  const patterns = String.raw(list, ...parts)
    .trim()
    .split(/,\s+/);
  return `(?:${patterns.join("|")})`;
}

/** Like `anyOf`, for whole words. */
export function anyWord(list: TemplateStringsArray, ...parts: string[]): string {
  return `\\b${anyOf(list, ...parts)}\\b`;
}

/** Matches where any of these does, in either case. */
export function matcher(...patterns: readonly (string | RegExp)[]): RegExp {
  return new RegExp(patterns.map((part) => (typeof part === "string" ? part : part.source)).join("|"), "i");
}
