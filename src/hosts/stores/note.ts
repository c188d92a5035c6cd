// A record as a note: what `import` writes, and what `audit` and `record` read.

import { isRecord } from "../../base/fs/data-file.ts";
import { STANDARD_STATUSES } from "../../notes/frontmatter/fields.ts";
import { isRetiredStatus } from "../../notes/retired.ts";
import type { Fields, StoreRecord } from "./record.ts";

/** YAML would take anything else for a number, a date, a boolean or a piece of syntax. */
const PLAIN = /^(?!(?:true|false|null|yes|no|on|off|y|n)$)[a-z](?:[\w./ -]*[\w./-])?$/i;
/** JSON leaves these raw, and YAML does not allow them. */
const NOT_YAML = /[\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff]/g;

function sorted(_: string, value: unknown): unknown {
  if (typeof value === "bigint") return String(value);
  return isRecord(value) ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1))) : value;
}

/** JSON is YAML too, and keeps any value on one line. */
function yamlOf(value: unknown): string {
  if (typeof value === "string" && PLAIN.test(value)) return value;
  const escaped = (unit: string): string => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return JSON.stringify(value, sorted).replace(NOT_YAML, escaped);
}

function hasValue(value: unknown): boolean {
  return value !== undefined && value !== null && !(isRecord(value) && !Object.values(value).some(hasValue));
}

/** A store's own `metadata` joins its other fields, where `expires` and `user_id` are looked for. */
function metadataOf({ metadata, ...others }: Fields): Fields {
  const given = Object.fromEntries(Object.entries(others).filter(([, value]) => hasValue(value)));
  const canJoin = isRecord(metadata) && Object.keys(metadata).every((key) => !(key in given));
  return canJoin ? { ...metadata, ...given } : { ...given, ...(hasValue(metadata) && { metadata }) };
}

/** The standard knows few statuses. An application's own is kept under another key, and still retires its record. */
function withKnownStatus(metadata: Fields): Fields {
  const { status, ...others } = metadata;
  const word = String(typeof status === "string" && status).toLowerCase();
  if (!hasValue(status) || STANDARD_STATUSES.includes(word) || "own_status" in others) return metadata;
  return { ...others, own_status: status, ...(isRetiredStatus(word) && { status: "done" }) };
}

/** The same record always gives the same text. */
export function noteOfRecord(
  { id, text, scope, created, updated, source, isPast, rest = {} }: StoreRecord,
  format: string,
): string {
  const metadata = withKnownStatus(metadataOf(rest));
  const fields = {
    name: id,
    id,
    source: source ?? metadata.source ?? format,
    status: isPast ? "done" : undefined,
    ...scope,
    created_at: created,
    updated_at: updated,
    metadata,
  };
  const lines = Object.entries(fields).flatMap(([key, value]) => (hasValue(value) ? `${key}: ${yamlOf(value)}\n` : []));
  return `---\n${lines.join("")}---\n\n${text.toWellFormed()}${text.endsWith("\n") || text === "" ? "" : "\n"}`;
}
