import { folderOf, joinPath } from "../paths.ts";

const WILDCARD_PART = /\[!?\]?[^\]]{0,200}\]|./gsu;

function literal(character: string): string {
  return `\\u{${(character.codePointAt(0) as number).toString(16)}}`;
}

function characterClass(part: string): string {
  const negated = part[1] === "!";
  const members = part.slice(negated ? 2 : 1, -1).replace(/(.)-(.)|./gsu, (whole, low?: string, high?: string) => {
    if (low === undefined || high === undefined) return literal(whole);
    return (low.codePointAt(0) ?? 0) <= (high.codePointAt(0) ?? 0) ? `${literal(low)}-${literal(high)}` : "";
  });
  return `[${negated ? "^" : ""}${members}]`;
}

/** A shell wildcard in which `*` also crosses `/`. No glob library has that rule. */
function wildcard(pattern: string): RegExp {
  const pieces = [""];
  for (const part of pattern.normalize("NFC").match(WILDCARD_PART) ?? []) {
    if (part === "*") pieces.push("");
    else pieces[pieces.length - 1] += part === "?" ? "." : part.length > 2 ? characterClass(part) : literal(part);
  }
  const [first, ...rest] = pieces;
  const last = rest.pop();
  // Each middle piece keeps its first match, so that a pattern with many stars cannot backtrack for ever.
  const middle = rest.map((piece, i) => `(?=(.*?${piece}))\\${i + 1}`).join("");
  return new RegExp(`^${first}${middle}${last === undefined ? "" : `.*${last}`}$`, "su");
}

/** Builds the test for the standard's ignore patterns: `dir/` from the root, or a wildcard on a path or a folder above it. */
export function ignoreMatcher(patterns: readonly string[]): (path: string) => boolean {
  if (patterns.length === 0) return () => false;
  const folders = patterns.filter((pattern) => pattern.endsWith("/")).map((pattern) => pattern.normalize("NFC"));
  const wildcards = patterns.filter((pattern) => !pattern.endsWith("/")).map(wildcard);
  return (written) => {
    const path = written.normalize("NFC");
    if (folders.some((folder) => path.startsWith(folder))) return true;
    for (let part = path; part !== ""; part = folderOf(part)) {
      if (wildcards.some((pattern) => pattern.test(part))) return true;
    }
    return false;
  };
}

/** The test for globs from the root, in which `*` stays within a name. A folder stands for all that is in it. */
export function pathMatcher(globs: readonly string[]): (path: string) => boolean {
  const patterns = globs.map((glob) =>
    joinPath("", glob)
      .split("/")
      .map((name) => (name === "**" ? undefined : wildcard(name))),
  );
  return (path) => {
    const names = path.normalize("NFC").split("/");
    return patterns.some((pattern) => {
      // How many names the pattern may have used up so far.
      let used = [0];
      for (const part of pattern) {
        const [least = names.length] = used;
        used = part
          ? used.filter((i) => i < names.length && part.test(names[i] as string)).map((i) => i + 1)
          : [...names.keys()].slice(least);
      }
      return used.length > 0;
    });
  };
}

export function ignorePatterns(text: string): string[] {
  const lines = text.split("\n").map((line) => line.trim());
  return lines.filter((line) => line !== "" && !line.startsWith("#"));
}
