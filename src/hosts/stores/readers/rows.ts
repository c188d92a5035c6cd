// Any JSON Lines, JSON list or CSV with a text column.
import { hash } from "node:crypto";
import { looseKey } from "../../../base/compare.ts";
import { type Fields, type Found, type Item, idOf, type Reader, without } from "../record.ts";

/** Names in the order of preference, without case or separators. */
const TEXT_NAMES = `text memory content pagecontent memorytext body fact note observation message document summary
  value description`.split(/\s+/);
const COLUMNS = Object.entries({
  id: "id memoryid recordid uuid key",
  created: "createdat created timestamp date",
  updated: "updatedat updated modified lastupdated",
  source: "source origin url",
  user_id: "userid user",
  tenant: "tenant tenantid orgid",
  project: "project projectid",
  agent_id: "agentid",
  run_id: "runid",
  namespace: "namespace",
  scope: "scope",
}).map(([meaning, names]) => [meaning, names.split(" ")] as const);

/** Looks among `keys` for the first of some names. */
function finder(keys: readonly string[]): (names: readonly string[]) => string | undefined {
  const byName = new Map(keys.toReversed().map((key) => [looseKey(key), key]));
  return (names) => byName.get(names.find((name) => byName.has(name)) as string);
}

/** Which of `keys` holds the text. `column` names it, where it has none of the usual names. */
export function textColumn(keys: readonly string[], column: string | undefined): string | undefined {
  if (column === undefined) return finder(keys)(TEXT_NAMES);
  return keys.includes(column) ? column : finder(keys)([looseKey(column)]);
}

export function hasText(value: Fields, column: string | undefined): boolean {
  return textColumn(Object.keys(value), column) !== undefined;
}

export function readRow({ value, line }: Item, column: string | undefined): Found {
  // An empty text is a bad record, and no reason to take another column for the text.
  const textKey = textColumn(Object.keys(value), column);
  const find = finder(Object.keys(value).filter((key) => key !== textKey && value[key] !== null && value[key] !== ""));
  const keys = COLUMNS.map(([meaning, names]) => [meaning, find(names)] as const);
  const cell = (key: string | undefined): unknown => (key === undefined ? undefined : value[key]);
  const known = Object.fromEntries(keys.map(([meaning, key]) => [meaning, cell(key)]));
  const { id: ownId, created, updated, source, ...scope } = known;
  const [id, written] = [idOf(ownId), cell(textKey) ?? ""];
  if (typeof written !== "string" && typeof written !== "number") return { id, line, why: "its text is not a string" };
  const text = String(written);
  if (text.trim() === "") return { id, line, why: "it has no text" };
  if (id === undefined && typeof (ownId ?? "") !== "string")
    return { line, why: "its id is neither text nor a number" };
  const rest = without(value, textKey, ...keys.map(([, key]) => key));
  const record = { text, scope, created, updated, source, rest, line };
  if (id !== undefined) return { id, ...record };
  // Unlike its line, this stays the same when the file is sorted or a row is put above it.
  return { id: `row-${hash("sha256", JSON.stringify([text, scope, created])).slice(0, 10)}`, hasNoId: true, ...record };
}

export const rows: Reader = {
  name: "rows",
  items: { fits: () => true, read: readRow },
};
