import { isDecodable } from "../base/fs/decode.ts";
import type { Folder } from "../base/fs/folder.ts";
import { LIMITS } from "../base/limits.ts";
import { number } from "../base/numbers.ts";

const BINARY =
  /\.(?:png|jpe?g|gif|webp|ico|pdf|[ot]tf|woff2?|zip|gz|tgz|mp[34]|wav|(?:doc|xls|ppt)x|wasm|sqlite3?|db)$/i;
/** A stray byte does not stop these from being run or read. */
const TEXT = /\.(?:sh|bash|zsh|ps1|py|[cm]?[jt]s|rb|pl|toml|txt|rst)$/i;

/** Whether a file that is not Markdown is text, and small enough to check. One that is too large is listed as skipped. */
export function isAttachable(folder: Folder, file: string): boolean {
  if (BINARY.test(file)) return false;
  const read = folder.read(file, LIMITS.attachmentBytes);
  if (read.kind === "too-large")
    folder.skipped.set(file, `it is not Markdown, and is past the limit of ${number(LIMITS.attachmentBytes)} bytes`);
  if (read.kind !== "bytes") return false;
  return TEXT.test(file) || (isDecodable(read.bytes) && !read.bytes.includes("\0\0"));
}
