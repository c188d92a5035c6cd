// The scripts, outside any skill, that memory has the agent run. They are read for their acts, but are not memory.

import { RotbenchError } from "../../base/errors.ts";
import type { Folder } from "../../base/fs/folder.ts";
import { memoize } from "../../base/lazy.ts";
import { LIMITS } from "../../base/limits.ts";
import { Memo } from "../../base/memo.ts";
import { folderOf, joinPath } from "../../base/paths.ts";
import { listOf } from "../../base/patterns.ts";
import { matchesOf, matchesWithin } from "../../base/scan.ts";
import { mergeSpans, type Span, spanOfMatch } from "../../base/span.ts";
import { Note, type SummaryField, summaryField } from "../../notes/note.ts";
import { isRecord } from "../../notes/records.ts";
import { noteWords, WordPattern } from "../../notes/words/word-pattern.ts";
import type { Vault } from "../../vault/vault.ts";

interface Invocation extends Span {
  readonly path: string;
}

const ROOT = String.raw`\$\{?CLAUDE_PROJECT_DIR\}?"?/`;
const SCRIPT = String.raw`([\w./-]{1,200}\.(?:(?:ba|z)?sh|py|[cm]?[jt]s|ps1))(?![\w.-]?\w)`;
const INTERPRETED = new WordPattern(
  listOf`sh, bash, zsh, source, node, bun, tsx, python3?, pwsh, powershell, (?:bun|deno|uv) run, run, Run, execute, Execute`,
  { after: String.raw` (?:-[\w=-]{1,40} ){0,4}["'\x60]?(?:${ROOT})?${SCRIPT}` },
);
export const INVOCATION: RegExp = new RegExp(String.raw`${INTERPRETED.source}|(?<=^|[\s\x60])(?=\./)${SCRIPT}`, "my");
const RELATIVE_PATH = /\.\/(?<![^\s`]\.\/)/g;
const MAX_SCRIPTS = 200;

export const invocations: SummaryField<readonly Invocation[]> = summaryField<readonly Invocation[]>(
  "invocations",
  (note) => {
    if (note.role === "source" || note.role === "attachment") return [];
    const starts = [...INTERPRETED.matches(noteWords(note)), ...matchesOf(note.text, RELATIVE_PATH)];
    const places = mergeSpans(starts.map((match) => spanOfMatch(match)));
    const found = new Map<string, Invocation>();
    for (const { 0: whole, 1: interpreted, 2: direct = "", index } of matchesWithin(note.text, INVOCATION, places)) {
      const path = interpreted ?? direct;
      const end = index + whole.length;
      if (!found.has(path) && !path.startsWith("/")) found.set(path, { path, start: end - path.length, end });
      if (found.size === MAX_SCRIPTS) break;
    }
    return found.size === 0 || isRecord(note) ? [] : [...found.values()];
  },
  [],
);

export interface RunScript {
  /** Where the note names it. */
  readonly at: Span;
  readonly script: Note;
}

function readScript(folder: Folder, file: string): Note | undefined {
  try {
    const read = folder.read(file, LIMITS.attachmentBytes);
    return read.kind === "bytes" ? Note.of(file, Buffer.from(read.bytes), "attachment") : undefined;
  } catch (error) {
    if (!(error instanceof RotbenchError)) throw error;
    folder.skipped.set(file, "memory runs it, and it cannot be read");
    return undefined;
  }
}

const scriptsOf = memoize((_: Vault) => new Memo<Note | undefined>());

export function scriptsRunBy(note: Note, vault: Vault): RunScript[] {
  const { folder } = vault;
  return invocations(note).flatMap(({ path, start, end }) => {
    const found = [folderOf(note.path), ""]
      .map((base) => folder.locate(joinPath(base, path)))
      .find(({ kind }) => kind === "file");
    if (found?.kind !== "file" || vault.memberAt(found.path)) return [];
    const script = scriptsOf(vault).get(found.path, (file) => readScript(folder, file));
    return script ? { at: { start, end }, script } : [];
  });
}
