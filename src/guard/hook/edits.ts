// The file that a call of a writing tool would leave.
import { RotbenchError } from "../../base/errors.ts";
import { decode } from "../../base/fs/decode.ts";
import { readBytes } from "../../base/fs/read.ts";
import { LIMITS } from "../../base/limits.ts";
import type { Change, Edit } from "./call.ts";
import { addedText, type FilePatch, updated } from "./patch.ts";
import { targetsOf } from "./target.ts";

export interface Result {
  /**
   * None if the file is deleted. The host takes the line break after a deleted text with it, or in some releases does
   * not; so there may be two.
   */
  readonly texts: readonly string[];
  /** False if a text to replace is not there. What it would add then stands at the end, to be checked all the same. */
  readonly applies: boolean;
}

const withLineFeeds = (text: string): string => text.replace(/\r\n?/g, "\n");
const withPlainQuotes = (text: string): string => text.replace(/[‘’]/g, "'").replace(/[“”]/g, '"');

function edited(text: string, edit: Edit, takesLineBreak: boolean): string | undefined {
  const [typed, added] = [withLineFeeds(edit.old), withLineFeeds(edit.added)];
  if (typed === "") return text.trim() === "" ? added : undefined;
  // The host matches straight quotes against curly ones.
  const at = text.includes(typed) ? text.indexOf(typed) : withPlainQuotes(text).indexOf(withPlainQuotes(typed));
  if (at < 0) return undefined;
  let old = text.slice(at, at + typed.length);
  if (takesLineBreak && added === "" && !old.endsWith("\n") && text.includes(`${old}\n`)) old += "\n";
  return edit.everywhere ? text.replaceAll(old, () => added) : text.replace(old, () => added);
}

function afterEdits(edits: readonly Edit[], before: string): Result {
  let applies = true;
  const texts = [false, true].map((takesLineBreak) =>
    edits.reduce((text, edit) => {
      const next = edited(text, edit, takesLineBreak);
      applies &&= next !== undefined || takesLineBreak;
      return next ?? `${text}\n\n${edit.added}`;
    }, before),
  );
  return { texts: [...new Set(texts)], applies };
}

/** Plays the whole patch, since it may build a text in another file and then move that into the note. */
function afterPatches(patches: readonly FilePatch[], cwd: string, real: string, before: string | undefined): Result {
  const files = new Map([[real, { text: before, applies: true }]]);
  const realOf = (file: string): string => {
    const reals = targetsOf(file, cwd).map((target) => target.real);
    return reals.includes(real) ? real : (reals[0] as string);
  };
  const onDisk = (file: string): { text: string | undefined; applies: boolean } => {
    const read = readBytes(file, LIMITS.noteBytes);
    if (read.kind === "too-large" && patches.some(({ movedTo }) => movedTo && realOf(movedTo) === real))
      throw new RotbenchError("unreadable_note: the patch moves a file into memory, and one of its files is too large");
    return { text: read.kind === "bytes" ? decode(read.bytes) : undefined, applies: true };
  };
  for (const patch of patches) {
    const [from, to] = [realOf(patch.file), realOf(patch.movedTo ?? patch.file)];
    const old = files.get(from) ?? onDisk(from);
    files.set(from, { text: undefined, applies: true });
    if (patch.kind === "Add") files.set(to, { text: addedText(patch), applies: true });
    if (patch.kind !== "Update") continue;
    const next = old.text === undefined ? undefined : updated(old.text, patch);
    files.set(to, {
      text: next ?? `${old.text ?? ""}\n\n${addedText(patch)}`,
      applies: old.applies && next !== undefined,
    });
  }
  const { text, applies = false } = files.get(real) ?? {};
  return { texts: text === undefined ? [] : [decode(Buffer.from(text))], applies };
}

/** `real` is the note, and `before` its bytes. */
export function resultOf(change: Change, cwd: string, real: string, before: Buffer | undefined): Result {
  if (change.kind === "write") return { texts: [decode(Buffer.from(change.content))], applies: true };
  const text = before && decode(before);
  if (change.kind === "edit") return afterEdits(change.edits, text ?? "");
  return change.kind === "patch" ? afterPatches(change.patches, cwd, real, text) : { texts: [], applies: false };
}
