// What Mem0's client returns, as the records that `audit` reads from its file.

import fs from "node:fs";
import { parseJson } from "../../hosts/stores/json.ts";
import { fromVector, mem0 } from "../../hosts/stores/readers/mem0.ts";
import { type Fields, type Found, without } from "../../hosts/stores/record.ts";
import { isDatabase } from "../../hosts/stores/sqlite.ts";
import { field } from "../../notes/frontmatter/fields.ts";
import { noteFrom } from "../note-text.ts";
import type { Held, Ledger } from "./ledger.ts";

export interface Item {
  readonly id: string;
  readonly memory: string;
  readonly metadata?: object;
}

export type Owners = Fields;

const OWNER_KEYS = ["user_id", "agent_id", "run_id"];
/** These are about the search, and not the memory. */
const SCORES = ["score", "score_details", "rerankScore"];

/** The client splits the payload of a row into fields and metadata. This joins them again. */
function asRow({ id, memory, metadata, ...fields }: Fields): Found {
  return fromVector({ id, payload: JSON.stringify({ ...(metadata as object), ...fields, data: memory }) });
}

function asExported(item: Fields): Found | undefined {
  const { value } = parseJson(JSON.stringify(item)) as { value: Fields };
  return mem0.items?.read({ value, line: undefined }, undefined);
}

/** `file` is the vector store's database, or else stands for an export. */
export function holder(file: string): (id: string, item: Item | null) => Held {
  let inDatabase: boolean | undefined;
  return (id, item) => {
    if (!item) return { id };
    // Not before: Mem0 makes its file in its own time.
    inDatabase ??= fs.existsSync(file) && isDatabase(file);
    const found = (inDatabase ? asRow : asExported)(without({ ...item }, ...SCORES));
    return { id, found: found ?? { why: "it cannot be read" }, content: item };
  };
}

/** Picks the records that were recorded for these owners. A filter on anything else picks none. */
export function ownerFilter(): (records: ReturnType<Ledger["expected"]>, filters: Owners) => string[] {
  const known = new Map<number, Owners>();
  function ownersOf(bytes: Buffer): Owners {
    const note = noteFrom("", bytes);
    return Object.fromEntries(OWNER_KEYS.map((key) => [key, field(note, key)?.text]));
  }
  return (records, filters) => {
    const wanted = Object.entries(filters).filter(([, name]) => name !== undefined);
    return records.flatMap(({ id, seq, note }) => {
      const owners = known.get(seq) ?? ownersOf(note());
      known.set(seq, owners);
      const fits = ([key, name]: [string, unknown]): boolean =>
        ["string", "number"].includes(typeof name) &&
        (name === "*" ? OWNER_KEYS.includes(key) : owners[key] === String(name).trim());
      return wanted.every(fits) ? id : [];
    });
  };
}
