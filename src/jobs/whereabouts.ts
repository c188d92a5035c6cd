import path from "node:path";
import { repositoryRootAround } from "../memory/repository.ts";
import type { Whereabouts } from "../report/sheet.ts";
import { Memo } from "../text/memo.ts";
import { pathWithin, plannedRealPath, realFolder } from "../vault/real-path.ts";

/** A label such as `(retrieval)`, or a note under the home folder. */
const NO_FILE = /^\([a-z\d ]+\)$|^~?\//;

/** CI wants paths from the repository's root, with symlinks resolved. A checkout with no `.git` is the working folder. */
export function whereaboutsOf(dir: string): Whereabouts {
  const [vault, working] = [realFolder(dir), plannedRealPath(".")];
  const root = repositoryRootAround(vault) ?? (pathWithin(working, vault) === undefined ? vault : working);
  const prefix = pathWithin(root, vault) ?? "";
  const files = new Memo<string | undefined>();
  const resolve = (note: string): string | undefined =>
    NO_FILE.test(note)
      ? undefined
      : (pathWithin(root, plannedRealPath(path.join(vault, note))) ?? path.posix.join(prefix, note));
  return { prefix, fileOf: (note) => files.get(note, resolve) };
}
