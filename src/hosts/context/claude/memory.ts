// Claude Code's auto memory: where it lies, and how much of its index is sent.
import { isFolder } from "../../../base/fs/real-path.ts";
import { isAbsolutePath } from "../../../base/paths.ts";
import type { Span } from "../../../base/span.ts";
import type { ContextFile, Session } from "../agent.ts";
import { shown, wholeFile } from "../files.ts";
import { below, isWithin, resolve } from "../paths.ts";
import { openSession } from "../session.ts";
import { without } from "../text.ts";
import { CLAUDE_IMPORTS } from "./markdown.ts";
import { claudeFolder, type Settings, settingsOf } from "./settings.ts";
import { isCheckedIn, mainWorkTree } from "./work-tree.ts";

export const INDEX_LINES = 200;
export const INDEX_CHARACTERS = 25_000;
const KEY_LENGTH = 200;
const PATH_LENGTH = 4_096;

function keyOf(project: string): string {
  const key = project.replace(/[^a-zA-Z0-9]/g, "-");
  if (key.length <= KEY_LENGTH) return key;
  let hash = 0;
  for (let i = 0; i < project.length; i++) hash = (hash * 31 + project.charCodeAt(i)) | 0;
  return `${key.slice(0, KEY_LENGTH)}-${Math.abs(hash).toString(36)}`;
}

/** A project may not choose what we read outside it. Local settings are the user's, and may name a folder with an index. */
function mayFollow(session: Session, { owner, path }: Settings, folder: string): boolean {
  const real = session.realPath(folder);
  if (session.home !== undefined && isWithin(real, session.home)) return false;
  if (owner === "user" || isWithin(session.root, real)) return true;
  if (owner === "project" || session.home === undefined || isWithin(real, session.root)) return false;
  if (session.kind(below(folder, "MEMORY.md")) !== "file") return false;
  // Without git, nothing tells the user's own settings from those that came with a download.
  return session.anywhere || (session.kind(below(session.root, ".git")) !== undefined && !isCheckedIn(session, path));
}

function usualFolder(session: Session): string | undefined {
  const own = claudeFolder(session);
  return own && below(own, `projects/${keyOf(mainWorkTree(session))}/memory`);
}

/** The host ignores a relative path. */
function movedFolder(session: Session): { readonly folder: string; readonly by: Settings } | undefined {
  for (const by of settingsOf(session)) {
    const written = by.values.autoMemoryDirectory;
    if (typeof written !== "string" || written.includes("\0") || written.length > PATH_LENGTH) continue;
    if (isAbsolutePath(written)) return { folder: resolve(session.cwd, written), by };
    if (session.home !== undefined && written.startsWith("~/"))
      return { folder: resolve(session.home, `.${written.slice(1)}`), by };
  }
  return undefined;
}

export function projectMemory(project: string, anywhere = false): string | undefined {
  if (!isFolder(project)) return undefined;
  const session = openSession(project, { home: true, anywhere });
  const moved = movedFolder(session);
  return moved && mayFollow(session, moved.by, moved.folder) ? moved.folder : usualFolder(session);
}

/** The offset in `text` of the character that is at `offset` once the holes are taken out. */
function offsetWith(holes: readonly Span[], offset: number): number {
  return holes.reduce((at, { start, end }) => (start <= at ? at + end - start : at), offset);
}

function cutIndex(file: ContextFile): ContextFile {
  const text = file.sent;
  const { sent: whole, stripped } = CLAUDE_IMPORTS.prepare(text);
  let sent = whole.split("\n", INDEX_LINES).join("\n");
  if (sent.length > INDEX_CHARACTERS) {
    const lineEnd = sent.lastIndexOf("\n", INDEX_CHARACTERS);
    sent = sent.slice(0, lineEnd > 0 ? lineEnd : INDEX_CHARACTERS);
  }
  if (sent === whole) return { ...file, sent, stripped };
  const kept = without(text, stripped).search(/\S/) + sent.length + Number(whole[sent.length] === "\n");
  return { ...file, sent, stripped, cut: [{ start: offsetWith(stripped, kept), end: text.trimEnd().length }] };
}

/** The index of a folder of memory, as it is sent, and the notes that the model may then open. */
export function memoryIn(session: Session, folder: string, why: string): ContextFile[] {
  const index = below(folder, "MEMORY.md");
  const notes = session.filesUnder(folder).filter((path) => path.endsWith(".md") && path !== index);
  const later = { kind: "memory", when: "on-demand", why: "the model may open it from the index", sent: "" } as const;
  return [...wholeFile(session, index, "memory", why).map(cutIndex), ...notes.map((path) => ({ ...later, path }))];
}

export function autoMemory(session: Session): ContextFile[] {
  const moved = movedFolder(session);
  if (moved && !mayFollow(session, moved.by, moved.folder)) {
    const why = `${shown(session, moved.by.path)} moves auto memory outside the project, where it was not read`;
    return [{ path: below(moved.folder, "MEMORY.md"), kind: "memory", when: "start", why, sent: "" }];
  }
  const folder = moved?.folder ?? usualFolder(session);
  const files = folder === undefined ? [] : memoryIn(session, folder, "it is the index of auto memory");
  const enabled = settingsOf(session).find(({ values }) => typeof values.autoMemoryEnabled === "boolean");
  const isOff =
    enabled?.values.autoMemoryEnabled === false ||
    /^(?:1|true)$/i.test(session.env.CLAUDE_CODE_DISABLE_AUTO_MEMORY ?? "");
  return isOff
    ? files.map(({ path, kind }) => ({ path, kind, when: "never", why: "auto memory is switched off", sent: "" }))
    : files;
}
