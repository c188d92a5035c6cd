// Follows a line of a note into its owner's later version.
const WORD = /[\p{L}\p{N}_@#.:/-]+/gu;

/** The words of a text. A path or a script's name is one word, less the punctuation after it. */
export const wordsOf = (text) =>
  (text.match(WORD) ?? [])
    .map((word) => word.slice(0, word.split("").findLastIndex((char) => !".:#/-".includes(char)) + 1))
    .filter(Boolean);

export const linesOf = (text) => text.split(/\r?\n/);

/** The share of their words that two lines have in common. The parts of a path count, since a rename keeps most. */
function likeness(one, other) {
  const [a, b] = [one, other].map((line) => new Set(line.match(/[\p{L}\p{N}]+/gu)));
  return (2 * [...a].filter((part) => b.has(part)).length) / (a.size + b.size || 1);
}

/** The number of the line of `after` that `line` of `before` became, or `null` if no new line is much like it. */
export function successorOf(line, before, after) {
  const old = new Set(linesOf(before));
  const scores = linesOf(after).map((other) => (other !== line && old.has(other) ? 0 : likeness(line, other)));
  const best = scores.reduce((a, b) => Math.max(a, b));
  return best >= 0.5 ? scores.indexOf(best) + 1 : null;
}
