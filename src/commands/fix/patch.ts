import { CONTEXT_LINES, type PatchSide, patchLines } from "../../base/diff.ts";
import { editText } from "../../base/edits.ts";
import { printable, withoutInlineCommands } from "../../base/escape.ts";
import { decode, decodeCharacters } from "../../base/fs/decode.ts";
import { pathBytes } from "../../base/fs/file-names.ts";
import { maskSecrets } from "../../notes/masking/mask-secrets.ts";
import { type MaskedLines, maskedLines } from "../../notes/masking/note-mask.ts";
import { findTokens } from "../../notes/masking/tokens.ts";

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
function sideOf(bytes: Buffer, masked: MaskedLines): PatchSide {
  const characters = decodeCharacters(bytes).replace(/\r(?!\n)/g, "\n");
  const mark = bytes.toString("hex", 0, 3) === "efbbbf" ? "\ufeff" : "";
  const lines = characters.split("\n");
  return {
    text: characters,
    show(line) {
      const safe = masked(line).replace(/[^\t]+/g, printable);
      return (line === 0 ? mark : "") + safe + (lines[line]?.endsWith("\r") ? "\r" : "");
    },
  };
}

/** A masked line does not apply, so the context shrinks if that leaves out every line with a token. */
function contextFor(before: string, after: string): number {
  const lines = before.split("\n");
  const hasToken = (index: number): boolean => findTokens(maskSecrets(lines[index] ?? "")).length > 0;
  const [old, now] = [
    { text: before, show: (index: number) => (hasToken(index) ? "token" : "") },
    { text: after, show: () => "" },
  ];
  for (let context = CONTEXT_LINES; context >= 0; context--)
    if (!patchLines(old, now, { context }).some((line) => line.endsWith("token"))) return context;
  return CONTEXT_LINES;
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
  const body = patchLines(old, now, { context: contextFor(old.text, now.text), alwaysCount: true });
  return `${[`--- ${fileName("a", file)}`, `+++ ${fileName("b", file)}`, ...body].join("\n")}\n`;
}
