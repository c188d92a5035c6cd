import { type DataFormat, parseData, type Table, tableAt } from "../../base/data.ts";
import { isHiddenPath } from "../../base/paths.ts";
import { Survey } from "../survey.ts";
import type { ContextFile, Kind, Session } from "./agent.ts";
import { holdsCredentials } from "./credentials.ts";
import { below, foldersDown, from, isWithin } from "./paths.ts";

/** A file that the host would load, and that we leave alone. */
export function unread(session: Session, file: Omit<ContextFile, "sent">): ContextFile {
  const isOutside = file.path.startsWith("~") || !isWithin(session.root, session.realPath(file.path));
  const inside = holdsCredentials(session.realPath(file.path))
    ? "by its name it holds credentials"
    : "it is too large or cannot be opened";
  const reason = isOutside ? "it leads outside the project" : inside;
  return { ...file, sent: "", why: `${file.why}; ${reason}, and was not read` };
}

/** The file at `path`, sent whole at the start, if there is one. A path that the host itself names is trusted. */
export function wholeFile(session: Session, path: string, kind: Kind, why: string): ContextFile[] {
  if (session.kind(path) !== "file") return [];
  const file = { path, kind, when: "start", why } as const;
  const sent = session.text(path, true);
  return [sent === undefined ? unread(session, file) : { ...file, sent }];
}

/** A path as a `why` names it: from the project's root, or from `~`. */
export function shown({ root, home }: Session, path: string): string {
  if (isWithin(root, path)) return from(root, path) || ".";
  return home !== undefined && isWithin(home, path) ? `~/${from(home, path)}` : path;
}

const RANKS = ["start", "listed", "on-demand", "never"];

/** The order that `Agent.load` promises. Of two entries for a file, the one that loads it sooner stays. */
export function inLoadOrder(files: readonly ContextFile[]): ContextFile[] {
  const first = new Map<string, ContextFile>();
  for (const file of files.toSorted((a, b) => RANKS.indexOf(a.when) - RANKS.indexOf(b.when)))
    if (!first.has(file.path)) first.set(file.path, file);
  return [...first.values()];
}

/** A settings file, or an empty table if it is absent or not valid. */
export function settingsIn(session: Session, path: string, format: DataFormat): Table {
  const text = session.text(path, true);
  return text === undefined ? {} : tableAt(parseData(text.replace(/^\ufeff/, ""), format));
}

/** The texts in a setting that should be a list of them. */
export function textsIn(setting: unknown): string[] {
  return Array.isArray(setting) ? setting.filter((item) => typeof item === "string") : [];
}

/** The first of `names` that the root, the working folder or one between them holds, as an agent's `sign`. */
export function signAmong(session: Session, names: readonly string[]): string | undefined {
  const paths = foldersDown(session).flatMap((folder) => names.map((name) => below(folder, name)));
  const found = paths.find((path) => session.kind(path));
  return found && `it has ${shown(session, found)}${session.kind(found) === "folder" ? "/" : ""}`;
}

/** The folders below the working folder that hold a match of `marker`, but for vendored code and copies of the project. */
export function subfoldersWith(session: Session, marker: RegExp): string[] {
  const folders = session.filesUnder(session.cwd).flatMap((path) => {
    const inner = from(session.cwd, path);
    const folder = inner.slice(0, Math.max(0, inner.search(marker)));
    return folder === "" || Survey.isForeign(`${folder}/`) || isHiddenPath(folder) ? [] : below(session.cwd, folder);
  });
  return [...new Set(folders)];
}
