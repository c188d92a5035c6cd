import fs from "node:fs";
import { RotbenchError } from "../errors.ts";
import { MARKDOWN_MARK } from "../report/formats/markdown.ts";
import { isMarkdown } from "../text/paths.ts";
import { pathWithin, plannedRealPath } from "../vault/real-path.ts";
import { writeWhole } from "../vault/write-whole.ts";
import { print } from "./output.ts";

/** Where a report goes. */
export interface Destination {
  write(text: string): Promise<void> | void;
  close(): void;
}

function isSomeonesNote(file: string, dirs: readonly string[]): boolean {
  const real = plannedRealPath(file);
  if (!isMarkdown(real) || !dirs.some((dir) => pathWithin(plannedRealPath(dir), real) !== undefined)) return false;
  if (!fs.statSync(real, { throwIfNoEntry: false })?.isFile()) return false;
  const text = fs.readFileSync(real, "utf8");
  return text !== "" && !text.startsWith(MARKDOWN_MARK);
}

/** Stdout, or a file that is replaced whole once the report is complete. It is never a note of one of `dirs`. */
export function destination(file: string | undefined, dirs: readonly string[]): Destination {
  if (file === undefined || file === "-" || file === "/dev/stdout") return { write: print, close: () => undefined };
  if (isSomeonesNote(file, dirs)) throw new RotbenchError(`${file} may be a note, so no report is written over it`);
  const parts: string[] = [];
  return {
    write: (text) => void parts.push(text),
    close: () => (parts.length > 0 ? writeWhole(file, parts.join("")) : undefined),
  };
}
