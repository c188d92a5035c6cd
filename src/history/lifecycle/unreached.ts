import path from "node:path";
import { pathWithin } from "../../base/fs/real-path.ts";
import { Git } from "../../repo/git.ts";
import { repositoryRootAround } from "../../repo/repository.ts";
import type { Erasure } from "./erasure.ts";

/** A place that `forget` cannot clear. Its words are fixed, so that they can go into a receipt. */
export interface Unreached {
  readonly place: "git history" | "backups" | "clones" | "transcripts" | "export" | "links";
  /** Whether it has a copy; null where that cannot be known from here. */
  readonly holds: boolean | null;
  readonly detail: string;
}

function inGit(root: string, notes: readonly string[]): Omit<Unreached, "place"> {
  const top = repositoryRootAround(root);
  if (top === undefined) return { holds: false, detail: "the vault is in no git repository" };
  const files = notes.map((note) => path.posix.join(pathWithin(top, root) ?? "", note));
  const git = Git.at(top);
  const isCommitted = files.length > 0 ? git?.everHeld(files) : undefined;
  if (isCommitted) return { holds: true, detail: "git holds what was erased; rewrite its history to be rid of it" };
  if (git?.tracked()?.some((file) => files.includes(file)))
    return { holds: true, detail: "git holds what was erased, staged and not committed" };
  if (isCommitted === undefined) return { holds: null, detail: "git could not be asked, and may hold a copy" };
  return { holds: false, detail: "no commit has a file at an erased path; one may still quote it" };
}

export function unreachedBy({ stores, targets }: Erasure, isExported: boolean): Unreached[] {
  const hasLinks = targets.some(({ file }) => file && (file.kind === "link" || file.names > 1));
  const links: Unreached = { place: "links", holds: true, detail: "a note was a link, and its file has another name" };
  const exported: Unreached = { place: "export", holds: true, detail: "hand the export over, then delete it" };
  return [
    { place: "git history", ...inGit(stores.vault.folder.root, [...new Set(targets.map((target) => target.path))]) },
    { place: "backups", holds: null, detail: "backups, snapshots, sync services and the disk's free space" },
    { place: "clones", holds: null, detail: "other copies of the vault, with their own payloads and search indexes" },
    { place: "transcripts", holds: null, detail: "sessions and logs of the agents that read it, and saved reports" },
    ...(hasLinks ? [links] : []),
    ...(isExported ? [exported] : []),
  ];
}
