import fs from "node:fs";
import { causeOf, RotbenchError } from "../errors.ts";
import { MARKDOWN_MARK } from "../report/formats/markdown.ts";
import { isMarkdown } from "../text/paths.ts";
import { writeWhole } from "../vault/write-whole.ts";
import { print } from "./output.ts";

/** Where a report goes. */
export interface Destination {
  write(text: string): Promise<void> | void;
  close(): void;
}

/** Why a report must not replace what is at `file`, if it must not. */
function objection(file: string): string | undefined {
  try {
    const stats = fs.lstatSync(file, { throwIfNoEntry: false });
    // The file often lies in a checkout, which may have planted a symlink under that name.
    if (stats?.isSymbolicLink() && !file.startsWith("/dev/")) return "it is a symlink";
    const text = stats?.isFile() && isMarkdown(file) ? fs.readFileSync(file, "utf8") : "";
    return text === "" || text.startsWith(MARKDOWN_MARK) ? undefined : "it is Markdown, and may be a note";
  } catch (error) {
    return causeOf(error);
  }
}

/** Stdout, or a file that is replaced whole once the report is complete. */
export function destination(file: string | undefined): Destination {
  if (file === undefined || file === "-" || file === "/dev/stdout") return { write: print, close: () => undefined };
  const why = objection(file);
  if (why) throw new RotbenchError(`cannot write ${file}: ${why}`);
  const parts: string[] = [];
  return {
    write: (text) => void parts.push(text),
    close: () => (parts.length > 0 ? writeWhole(file, parts.join("")) : undefined),
  };
}
