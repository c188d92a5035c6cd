import fs from "node:fs";
import { ioError, RotbenchError } from "../errors.ts";
import { load } from "../lazy.ts";
import { isMarkdown } from "../text/paths.ts";

/** Writes a report atomically. The file often lies in a project, which may have planted a symlink under that name. */
export function save(file: string, text: string): void {
  try {
    const existing = fs.lstatSync(file, { throwIfNoEntry: false });
    if (existing && !existing.isFile()) throw new RotbenchError("it is not a regular file");
    // `--register CLAUDE.md` is more likely a slip than a wish.
    if (existing && isMarkdown(file)) throw new RotbenchError("it is a Markdown file, and may be a note");
    load<typeof import("write-file-atomic")>("write-file-atomic").sync(file, text);
  } catch (error) {
    throw ioError("write", file, error);
  }
}
