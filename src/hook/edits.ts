// The file that a call of Write, Edit or MultiEdit would leave.
import { RotbenchError } from "../errors.ts";
import { isRecord } from "../vault/data-file.ts";
import { decode } from "../vault/decode.ts";
import { type HookEvent, textField } from "./event.ts";

export interface Result {
  /** The host takes the line break after a deleted text with it, or in some releases does not; so there may be two. */
  readonly texts: readonly string[];
  /** False if a text to replace is not there. What it would add then stands at the end, to be checked all the same. */
  readonly applies: boolean;
}

const withLineFeeds = (text: string): string => text.replace(/\r\n?/g, "\n");
const withPlainQuotes = (text: string): string => text.replace(/[‘’]/g, "'").replace(/[“”]/g, '"');

function edited(text: string, edit: unknown, takesLineBreak: boolean): string | undefined {
  const [typed, added] = [withLineFeeds(textField(edit, "old_string")), withLineFeeds(textField(edit, "new_string"))];
  if (typed === "") return text.trim() === "" ? added : undefined;
  // The host matches straight quotes against curly ones.
  const at = text.includes(typed) ? text.indexOf(typed) : withPlainQuotes(text).indexOf(withPlainQuotes(typed));
  if (at < 0) return undefined;
  let old = text.slice(at, at + typed.length);
  if (takesLineBreak && added === "" && !old.endsWith("\n") && text.includes(`${old}\n`)) old += "\n";
  return isRecord(edit) && edit.replace_all ? text.replaceAll(old, () => added) : text.replace(old, () => added);
}

export function resultOf({ tool, input }: HookEvent, before: Buffer | undefined): Result {
  if (tool === "Write") return { texts: [decode(Buffer.from(textField(input, "content")))], applies: true };
  const edits: unknown = tool === "Edit" ? [input] : input.edits;
  if (!Array.isArray(edits)) throw new RotbenchError("the event's tool_input has no edits");
  let applies = true;
  const texts = [false, true].map((takesLineBreak) =>
    edits.reduce(
      (text: string, edit: unknown) => {
        const next = edited(text, edit, takesLineBreak);
        applies &&= next !== undefined || takesLineBreak;
        return next ?? `${text}\n\n${textField(edit, "new_string")}`;
      },
      before ? decode(before) : "",
    ),
  );
  return { texts: [...new Set(texts)], applies };
}
