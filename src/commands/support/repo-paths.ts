import fs from "node:fs";
import path from "node:path";
import { pathWithin, plannedRealPath, realFolder } from "../../base/fs/real-path.ts";
import { Memo } from "../../base/memo.ts";
import { isStoreFile } from "../../integrity/log/vault-dir.ts";
import { repositoryRootAround } from "../../repo/repository.ts";
import type { RepoPaths } from "../../report/result.ts";

/** CI wants paths from the repository's root, with symlinks resolved. A checkout with no `.git` is the working folder. */
export function repoPathsOf(dir: string): RepoPaths {
  if (isStoreFile(dir)) {
    const real = plannedRealPath(dir);
    const file = path.posix.join(repoPathsOf(path.dirname(real)).prefix, path.basename(real));
    return { prefix: file, fileOf: () => file };
  }
  const [vault, working] = [realFolder(dir), plannedRealPath(".")];
  const root = repositoryRootAround(vault) ?? (pathWithin(working, vault) === undefined ? vault : working);
  const prefix = pathWithin(root, vault) ?? "";
  const files = new Memo<string | undefined>();

  function resolve(note: string): string | undefined {
    const written = path.join(vault, note);
    // What is gone may have been a note, but a label such as `(retrieval)` never was.
    if (/^~?\//.test(note) || !(path.extname(note) !== "" || fs.existsSync(written))) return undefined;
    return pathWithin(root, plannedRealPath(written)) ?? pathWithin(root, written);
  }

  return { prefix, fileOf: (note) => files.get(note, resolve) };
}
