import { type MaskedLines, maskedLines } from "../facts/masked-lines.ts";
import { load, once } from "../lazy.ts";
import { printable, withoutInlineCommands } from "../text/escape.ts";
import { maskSecrets } from "../text/secrets/mask.ts";
import { decode, decodeCharacters } from "../vault/decode.ts";
import { pathBytes } from "../vault/file-names.ts";

const CONTEXT = 3;
const diff = once(() => load<typeof import("diff")>("diff"));

/** A name as git writes it: in C's quotes if it must be, and else with a tab to end one that holds a space. */
function fileName(side: string, file: string): string {
  const name = `${side}/${maskSecrets(file)}`;
  const isPlain = withoutInlineCommands(printable(name)) === name && !/["\\]/.test(name);
  if (isPlain) return name.includes(" ") ? `${name}\t` : name;
  const octal = (byte: string): string => `\\${byte.charCodeAt(0).toString(8).padStart(3, "0")}`;
  return `"${Buffer.from(pathBytes(name))
    .toString("latin1")
    .replace(/[^ -~]|["\\[]/g, octal)}"`;
}

/** A file's text to compare, and its lines to show. Tabs, CRLF and UTF-8's mark stay, or the patch would not apply. */
function sideOf(bytes: Buffer, masked: MaskedLines): { text: string; shown(line: number): string } {
  const characters = decodeCharacters(bytes).replace(/\r(?!\n)/g, "\n");
  const mark = bytes.toString("hex", 0, 3) === "efbbbf" ? "\ufeff" : "";
  const lines = characters.split("\n");
  return {
    text: characters,
    shown(line) {
      const safe = masked(line).replace(/[^\t]+/g, printable);
      return (line === 0 ? mark : "") + safe + (lines[line]?.endsWith("\r") ? "\r" : "");
    },
  };
}

/** A unified diff of one file, safe to print: secrets are masked and control characters escaped in every line. */
export function patchOf(file: string, before: Buffer, after: Buffer): string {
  const [oldMasked, newMasked] = maskedLines(decode(before), decode(after));
  const [old, now] = [sideOf(before, oldMasked), sideOf(after, newMasked)];
  const { hunks } = diff().structuredPatch("", "", old.text, now.text, "", "", { context: CONTEXT });
  const range = (start: number, lines: number): string => `${lines === 0 ? start - 1 : start},${lines}`;
  const body = hunks.flatMap(({ oldStart, oldLines, newStart, newLines, lines }) => {
    let [inOld, inNew] = [oldStart - 1, newStart - 1];
    const shown = lines.map((line) => {
      if (line.startsWith("\\")) return line;
      if (line.startsWith("+")) return `+${now.shown(inNew++)}`;
      if (line.startsWith(" ")) inNew++;
      return line.charAt(0) + old.shown(inOld++);
    });
    return [`@@ -${range(oldStart, oldLines)} +${range(newStart, newLines)} @@`, ...shown];
  });
  return `${[`--- ${fileName("a", file)}`, `+++ ${fileName("b", file)}`, ...body].join("\n")}\n`;
}
