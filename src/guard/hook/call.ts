// What a call of a tool does, whichever host's field names it comes in.
import { isRecord } from "../../base/fs/data-file.ts";
import { type HookEvent, OTHER_TOOLS, WRITING_TOOLS } from "./event.ts";
import { type FilePatch, parsePatch } from "./patch.ts";

export interface Edit {
  readonly old: string;
  readonly added: string;
  readonly everywhere: boolean;
}

export type Change =
  | { readonly kind: "write"; readonly content: string }
  | { readonly kind: "edit"; readonly edits: readonly Edit[] }
  | { readonly kind: "patch"; readonly patches: readonly FilePatch[] }
  | { readonly kind: "unknown" };

const PATH_FIELDS = ["file_path", "notebook_path", "path"];
/** With one of these, a path is that of a file on a forge or in a bucket, and not on this disk. */
const REMOTE_FIELDS = ["owner", "project_id", "branch", "bucket"];
const NAMED_LIKE_PATH = /path|file(?:_?name)?s?$|target|uri/i;

const firstText = (...values: unknown[]): string | undefined => values.find((value) => typeof value === "string");

/** Every string in a value, with the name of the field that holds it. */
export function stringsIn(value: unknown): { field: string; text: string }[] {
  const queue: [string, unknown][] = [["", value]];
  for (const [field, next] of queue) {
    if (Array.isArray(next)) for (const item of next) queue.push([field, item]);
    else if (isRecord(next)) for (const entry of Object.entries(next)) queue.push(entry);
  }
  return queue.flatMap(([field, text]) => (typeof text === "string" ? { field, text } : []));
}

function editOf(input: unknown): Edit | undefined {
  if (!isRecord(input)) return undefined;
  const [old, added] = [firstText(input.old_string, input.old_str), firstText(input.new_string, input.new_str)];
  return old === undefined || added === undefined ? undefined : { old, added, everywhere: Boolean(input.replace_all) };
}

/** Undefined for a call that writes nothing. */
export function changeOf({ tool, input }: HookEvent): Change | undefined {
  // Copilot reports its `str_replace_editor` as Edit, even when that only views.
  if (input.command === "view" || OTHER_TOOLS.includes(tool)) return undefined;
  const change = changeIn(tool, input);
  // A tool that has no name may be one that writes.
  if (tool === "" || WRITING_TOOLS.includes(tool)) return change;
  // Any other is taken to write if it has both a file and a text for it.
  const hasFile = change.kind === "patch" || PATH_FIELDS.some((field) => field in input);
  const isRemote = REMOTE_FIELDS.some((field) => field in input);
  return hasFile && !isRemote && change.kind !== "unknown" ? change : undefined;
}

function changeIn(tool: string, input: HookEvent["input"]): Change {
  const content = firstText(tool === "Edit" || tool === "MultiEdit" ? undefined : input.content, input.file_text);
  if (content !== undefined) return { kind: "write", content };
  const edits = (tool !== "Write" && Array.isArray(input.edits) ? input.edits : [input]).map(editOf);
  if (edits.every((edit) => edit !== undefined)) return { kind: "edit", edits };
  const patches = stringsIn(input).flatMap(({ text }) => parsePatch(text));
  return patches.length > 0 ? { kind: "patch", patches } : { kind: "unknown" };
}

/** The files that a call opens. In a shape that we do not know, these are whatever could be a path. */
export function filesOf({ input }: HookEvent, change: Change | undefined): string[] {
  if (change?.kind === "patch") return change.patches.flatMap(({ file, movedTo }) => [file, movedTo ?? []].flat());
  const known = firstText(...PATH_FIELDS.map((field) => input[field]));
  if (known !== undefined) return [known];
  const lines = stringsIn(input).filter(({ text }) => /^[^\n\0]{1,4096}$/.test(text));
  const likely = lines.filter(({ field }) => NAMED_LIKE_PATH.test(field));
  return (likely.length > 0 ? likely : lines).map(({ text }) => text.replace(/^file:\/\//, ""));
}
