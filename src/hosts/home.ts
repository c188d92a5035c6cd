// How a host's file says where it keeps memory for an account. docs/reference/inventory.md lists the same places.
import os from "node:os";
import { tableAt } from "../base/data.ts";
import { isRecord } from "../base/fs/data-file.ts";
import type { FolderRules, Layout } from "./define.ts";

export const under = (bases: readonly string[], ...paths: string[]): string[] =>
  bases.flatMap((base) => paths.map((path) => `${base}/${path}`));

/** Instructions for every project, and so about none. */
export function globalInstructions(layout: Layout, files: RegExp, only: readonly string[] = []): FolderRules {
  const role: Layout["role"] = (path) => (files.test(path) ? "instructions" : undefined);
  return { layout: { ...layout, role, aboutRepository: false }, only };
}

/** The paths in a table whose entries are each a path, or have one. */
export function pathsIn(data: unknown, key: string): unknown[] {
  return Object.values(tableAt(data, key)).map((entry) => (isRecord(entry) ? entry.path : entry));
}

export function expandTilde(file: string): string {
  return file.replace(/^~(?=[\\/]|$)/, () => os.homedir());
}
