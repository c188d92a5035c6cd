// Applies the policy to a JSON value in place of a note.

import { isRecord } from "../../base/fs/data-file.ts";
import { proseOf } from "../../hosts/stores/record.ts";
import type { Note } from "../../notes/note.ts";
import type { Reason } from "../marker.ts";
import { noteFrom, secretMasker } from "../note-text.ts";
import { NO_POLICY } from "../policy.ts";
import type { RecordStatus } from "../vault-state.ts";
import { blocker, type EntryPoint, isHostile } from "../withhold.ts";

/** What a store that keeps JSON would give back. */
export function asJson<T>(value: T): T {
  return JSON.parse(JSON.stringify(value));
}

/** A model may be shown the keys too, and the prose has only the innermost. */
function noteFor(value: unknown): Note {
  const keys = new Set<string>();
  const json = JSON.stringify(value, (key, inner) => keys.add(key) && inner);
  return noteFrom("", `Record\n\n${proseOf(JSON.parse(json))}\n\n${[...keys].join("\n\n")}\n`);
}

/** Why a value may not be read or written, if it may not. `undefined` stands for no record. */
export function reasonToBlock(
  entry: EntryPoint,
  value: unknown,
  status: RecordStatus["kind"] = "unverified",
): Reason | undefined {
  return blocker(entry, { note: value === undefined ? undefined : noteFor(value), status, policy: NO_POLICY })?.reason;
}

/** Whether a record's id may be shown to a model. */
export function isSafeName(name: string): boolean {
  return !reasonToBlock("wrapper write", name) && !isHostile(name);
}

/** A copy, with each credential overwritten wherever it stands. */
export function masked<T>(value: T): T {
  const hide = secretMasker(noteFor(value));
  function copy(inner: unknown): unknown {
    if (typeof inner === "string") return hide(inner);
    if (inner instanceof Date) return new Date(inner);
    if (Array.isArray(inner)) return inner.map(copy);
    if (!isRecord(inner)) return inner;
    if (typeof inner.toJSON === "function") return copy(inner.toJSON());
    return Object.fromEntries(Object.entries(inner).map(([key, part]) => [hide(key), copy(part)]));
  }
  return copy(value) as T;
}
