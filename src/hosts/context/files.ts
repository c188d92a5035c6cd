import type { ContextFile, Kind, Session } from "./agent.ts";
import { from, isWithin } from "./paths.ts";

/** A file that the host would load, and that we leave alone. */
export function unread(session: Session, file: Omit<ContextFile, "sent">): ContextFile {
  const isOutside = file.path.startsWith("~") || !isWithin(session.root, session.realPath(file.path));
  const reason = isOutside ? "it leads outside the project" : "it is too large or cannot be opened";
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
