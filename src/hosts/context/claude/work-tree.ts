// What git's own files say of a work tree. Git itself is not run.
import { readBytes } from "../../../base/fs/read.ts";
import { LIMITS } from "../../../base/limits.ts";
import { folderOf, nameOf } from "../../../base/paths.ts";
import type { Session } from "../agent.ts";
import { below, isWithin, resolve } from "../paths.ts";

function gitFolder(session: Session): string {
  const dotGit = below(session.root, ".git");
  const named = /^gitdir: (.+)/.exec(session.text(dotGit) ?? "")?.[1];
  return named ? resolve(session.root, named.trim()) : dotGit;
}

/** The repository must name the work tree in turn, or a project could claim another's memory. */
export function mainWorkTree(session: Session): string {
  const own = gitFolder(session);
  const [common, back] = ["commondir", "gitdir"].map((name) => {
    const written = session.text(below(own, name), true)?.trim();
    return written && session.realPath(resolve(own, written));
  });
  if (!common || back !== below(session.root, ".git") || !isWithin(common, session.realPath(own))) return session.root;
  return nameOf(common) === ".git" ? folderOf(common) : common;
}

/** Whether local settings came with the repository. Git's index spells out the name of every file that did. */
export function isCheckedIn(session: Session, path: string): boolean {
  if (session.realPath(path) !== path || session.kind(below(folderOf(path), ".git"))) return true;
  const main = mainWorkTree(session);
  const git =
    path === below(main, ".claude/settings.local.json") && main !== session.root
      ? below(main, ".git")
      : gitFolder(session);
  return session.names(git).some((name) => {
    if (name !== "index" && !name.startsWith("sharedindex.")) return false;
    const index = readBytes(below(git, name), LIMITS.dataFileBytes);
    return index.kind !== "bytes" || /settings\.local\.json\0/i.test(index.bytes.toString("latin1"));
  });
}
