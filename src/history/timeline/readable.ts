import { decode } from "../../base/fs/decode.ts";
import { isMarkdown } from "../../base/paths.ts";

const CONTROL = /[^\P{Cc}\t\n]/gu;
const SAMPLE = 1 << 16;

/** A file's text; undefined if it is binary. A stray zero byte must not be enough to hide what a note says. */
export function readable(path: string, bytes: Buffer): string | undefined {
  const text = decode(bytes);
  if (!text.includes("\0")) return text;
  const sample = text.slice(0, SAMPLE);
  const controls = sample.match(CONTROL)?.length ?? 0;
  return isMarkdown(path) && controls <= Math.max(2, sample.length / 20) ? text : undefined;
}
