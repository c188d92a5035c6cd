import type { StructuredPatchHunk } from "diff";
import { editText } from "../../base/edits.ts";
import { printable, withoutInlineCommands } from "../../base/escape.ts";
import { decode, decodeCharacters } from "../../base/fs/decode.ts";
import { pathBytes } from "../../base/fs/file-names.ts";
import { load, once } from "../../base/lazy.ts";
import { maskSecrets } from "../../notes/masking/mask-secrets.ts";
import { type MaskedLines, maskedLines } from "../../notes/masking/note-mask.ts";
import { findTokens } from "../../notes/masking/tokens.ts";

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

/** With less context, if that leaves out every line with a token, since a masked line does not apply. */
function hunksOf(before: string, after: string): StructuredPatchHunk[] {
  const within = (context: number) => diff().structuredPatch("", "", before, after, "", "", { context }).hunks;
  for (let context = CONTEXT; context >= 0; context--) {
    const hunks = within(context);
    if (
      hunks.every(({ lines }) =>
        lines.every((line) => line.startsWith("+") || findTokens(maskSecrets(line.slice(1))).length === 0),
      )
    )
      return hunks;
  }
  return within(CONTEXT);
}

/** A token that a repair brings in is part of a note's name. If it were masked, the patch would write a broken link. */
function withNewNames(masked: MaskedLines, before: string, after: string): MaskedLines {
  const lines = after.split("\n");
  return (index) => {
    const line = lines[index] ?? "";
    const names = findTokens(maskSecrets(line)).filter(({ start, end }) => !before.includes(line.slice(start, end)));
    return editText(
      masked(index),
      names.map((span) => ({ ...span, text: line.slice(span.start, span.end) })),
    );
  };
}

/** A unified diff of one file, safe to print: secrets and tokens are masked and control characters escaped in every line. */
export function patchOf(file: string, before: Buffer, after: Buffer): string {
  const [oldText, newText] = [decode(before), decode(after)];
  const [oldMasked, newMasked] = maskedLines(oldText, newText);
  const [old, now] = [sideOf(before, oldMasked), sideOf(after, withNewNames(newMasked, oldText, newText))];
  const hunks = hunksOf(old.text, now.text);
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
