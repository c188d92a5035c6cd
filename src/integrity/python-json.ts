// The ledger hashes a record as Python writes JSON, which is not JCS: 1.0 stays 1.0, and keys sort by code point.
import { sortByCodePoint } from "../base/compare.ts";

const STRING_OR_NUMBER = /"[^"\\]*(?:\\.[^"\\]*)*"?|-?(?:\d[\d.eE+-]*|Infinity)|NaN/g;
const JSON_NUMBER = /^(?:-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][+-]?\d+)?|-?Infinity|NaN)$/;

function pythonNumber(written: string): string {
  if (!JSON_NUMBER.test(written)) throw new SyntaxError(`${written} is not a number`);
  if (/^-?\d+$/.test(written)) return written === "-0" ? "0" : written;
  const value = Number(written);
  const size = Math.abs(value);
  if (!Number.isFinite(value)) return String(value);
  if (size !== 0 && (size < 1e-4 || size >= 1e16)) return value.toExponential().replace(/(e[+-])(\d)$/, "$10$2");
  return Object.is(value, -0) ? "-0.0" : Number.isInteger(value) ? `${value}.0` : String(value);
}

// `JSON.parse` forgets how a number was written, so numbers pass through it as strings, told apart by a first letter.
function tag(token: string): string {
  return token.startsWith('"') ? `"s${token.slice(1)}` : `"n${pythonNumber(token)}"`;
}

function members(tagged: object): [string, string][] {
  const values = tagged as Record<string, unknown>;
  return sortByCodePoint(Object.keys(values)).map((key) => {
    if (!key.startsWith("s")) throw new SyntaxError("a key must be a string");
    return [key.slice(1), write(values[key])];
  });
}

function write(tagged: unknown): string {
  if (typeof tagged === "string") return tagged.startsWith("s") ? JSON.stringify(tagged.slice(1)) : tagged.slice(1);
  if (Array.isArray(tagged)) return `[${tagged.map(write).join(",")}]`;
  return typeof tagged === "object" && tagged !== null ? objectJson(members(tagged)) : String(tagged);
}

export function objectJson(entries: Iterable<readonly [string, string]>): string {
  return `{${[...entries].map(([key, json]) => `${JSON.stringify(key)}:${json}`).join(",")}}`;
}

/** The sorted keys of a JSON object, each with its value as Python would write it; undefined if `line` is no object. */
export function pythonMembers(line: string): Map<string, string> | undefined {
  try {
    const tagged: unknown = JSON.parse(line.replace(STRING_OR_NUMBER, tag));
    return typeof tagged === "object" && tagged !== null && !Array.isArray(tagged)
      ? new Map(members(tagged))
      : undefined;
  } catch {
    return undefined;
  }
}
