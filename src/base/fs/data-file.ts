import { LIMITS } from "../limits.ts";
import { number } from "../numbers.ts";
import { decode, isDecodable, UNDECODABLE_REASON } from "./decode.ts";
import type { Folder } from "./folder.ts";

/** A file that sits beside the notes, such as those under `.hsm`. */
export type DataFile<T> =
  | { readonly kind: "absent" }
  | { readonly kind: "malformed"; readonly why: string }
  | { readonly kind: "read"; readonly value: T };

function readFile(folder: Folder, path: string): DataFile<Buffer> {
  const { kind } = folder.locate(path);
  if (kind === "missing") return { kind: "absent" };
  if (kind === "outside") return { kind: "malformed", why: "it lies outside the vault, behind a symlink" };
  if (kind !== "file") return { kind: "malformed", why: "it is not a regular file" };
  const file = folder.read(path, LIMITS.dataFileBytes);
  if (file.kind === "bytes") return { kind: "read", value: file.bytes };
  if (file.kind === "absent") return { kind: "absent" };
  return { kind: "malformed", why: `it is past the limit of ${number(LIMITS.dataFileBytes)} bytes` };
}

export function readTextFile(folder: Folder, path: string): DataFile<string> {
  const file = readFile(folder, path);
  return file.kind === "read" ? { kind: "read", value: decode(file.value) } : file;
}

export function readJsonFile(folder: Folder, path: string): DataFile<unknown> {
  const file = readFile(folder, path);
  if (file.kind !== "read") return file;
  if (!isDecodable(file.value)) return { kind: "malformed", why: UNDECODABLE_REASON };
  try {
    return { kind: "read", value: JSON.parse(decode(file.value)) };
  } catch {
    return { kind: "malformed", why: "it is not valid JSON" };
  }
}

export function isRecord(value: unknown): value is Readonly<Record<string, unknown>> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}
