// Any JSON Lines, JSON list or CSV with a text column.
import { looseKey } from "../../text/compare.ts";
import { type Fields, type Found, type Item, idOf, type Reader, without } from "../record.ts";

/** Names in the order of preference, without case or separators. */
const COLUMNS = {
  text: "text memory content pagecontent body fact note observation message document summary value description",
  id: "id memoryid recordid uuid key",
  created: "createdat created timestamp date",
  updated: "updatedat updated modified lastupdated",
  source: "source origin url",
} as const;
const SCOPES = {
  user_id: "userid user",
  tenant: "tenant tenantid orgid",
  project: "project projectid",
  agent_id: "agentid",
  run_id: "runid",
  namespace: "namespace",
  scope: "scope",
} as const;

function keyFor(value: Fields, names: string): string | undefined {
  const keys = Object.keys(value);
  return names
    .split(" ")
    .map((name) => keys.find((key) => looseKey(key) === name && value[key] !== null && value[key] !== ""))
    .find((key) => key !== undefined);
}

export function namesText(name: string, column: string | undefined): boolean {
  return (column === undefined ? COLUMNS.text.split(" ") : [looseKey(column)]).includes(looseKey(name));
}

/** `column` names the text, where it has none of the usual names. */
export function readRow({ value, line }: Item, column: string | undefined): Found {
  const keys = Object.entries({ ...COLUMNS, ...SCOPES, ...(column !== undefined && { text: looseKey(column) }) }).map(
    ([meaning, names]) => [meaning, keyFor(value, names)] as const,
  );
  const known = Object.fromEntries(keys.map(([meaning, key]) => [meaning, key === undefined ? undefined : value[key]]));
  const { text, id: ownId, created, updated, source, ...scope } = known;
  const id = idOf(ownId);
  const written = typeof text === "number" ? String(text) : text;
  if (typeof written !== "string" || written.trim() === "") return { id, line, why: "it has no text" };
  if (ownId !== undefined && id === undefined) return { line, why: "its id is neither text nor a number" };
  const rest = without(value, ...keys.map(([, key]) => key));
  return { id: id ?? `line-${line}`, text: written, scope, created, updated, source, rest, line };
}

export const rows: Reader = {
  name: "rows",
  items: { fits: () => true, read: readRow },
};
