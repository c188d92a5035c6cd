/**
 * `text.charCodeAt(at)`, for loops over every character, which also read `length` only once. V8 has many kinds of
 * string, and once a loop has seen five it looks each property up afresh, at three times the cost.
 */
export function codeAt(text: string, at: number): number {
  return String.prototype.charCodeAt.call(text, at);
}

export function pastSpaces(text: string, from: number): number {
  let at = from;
  while (codeAt(text, at) === 32) at++;
  return at;
}
