/** Undefined if the text is not JSON. The parser's message is dropped, since it would quote the text. */
export function tryParseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** Whether parsing `json` into `value` lost no string. Of a repeated key a parser keeps one, but a model sees both. */
export function hasUniqueKeys(value: unknown, json: string): boolean {
  const quotes = (text: string): number => text.replace(/\\.|[^"\\]+/g, "").length;
  try {
    return quotes(JSON.stringify(value)) === quotes(json);
  } catch {
    // It is nested too deep to be written again.
    return false;
  }
}
