// A keyboard types "é" as one character, and macOS often stores it as two. Both spell the same name.
import fs from "node:fs";
import { isAscii } from "../compare.ts";
import { errorCode } from "../errors.ts";

/** The one of `names` that is `typed`, or else one that differs only in its Unicode normal form. */
export function sameName(typed: string, names: readonly string[]): string | undefined {
  return names.includes(typed) ? typed : names.find((name) => name.normalize() === typed.normalize());
}

function namesIn(folder: string): string[] {
  try {
    return fs.readdirSync(folder).sort();
  } catch (error) {
    if (errorCode(error) === undefined) throw error;
    return [];
  }
}

/** A path below `root`, with each part that exists spelt as it is on disk. */
export function spellingOnDisk(root: string, path: string): string {
  if (isAscii(path)) return path;
  const parts: string[] = [];
  for (const part of path.split("/")) parts.push(sameName(part, namesIn([root, ...parts].join("/"))) ?? part);
  return parts.join("/");
}
