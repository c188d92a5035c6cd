import fs from "node:fs";
import path from "node:path";
import { errorCode, ioError } from "../../base/errors.ts";
import { plannedRealPath, realFolder } from "../../base/fs/real-path.ts";
import { walk } from "../../base/fs/walk.ts";
import { isWorthEntering } from "../../repo/tree.ts";
import { tell } from "../support/output.ts";

/** An editor's save is several events, and so is a checkout. */
const SETTLE_MS = 120;
const NOISE = /(?:^\.git$|^\.rotbench-|~$|\.sw[a-z]$|^\.#|^\.DS_Store$|^workspace(?:-mobile)?\.json$)/;

/** Whether an event is our own output being written, which would otherwise start run after run. */
function isOwnOutput(file: string): boolean {
  try {
    const { dev, ino } = fs.statSync(file);
    return [1, 2].map((descriptor) => fs.fstatSync(descriptor)).some((own) => own.dev === dev && own.ino === ino);
  } catch {
    return false;
  }
}

/** Calls `run` now and after each change, until the process is stopped. */
export async function watch(
  dirs: readonly string[],
  run: () => Promise<void>,
  outputs: readonly string[],
): Promise<never> {
  const roots = dirs.map(realFolder);
  const reports = outputs.map((output) => plannedRealPath(output));
  const isOurs = (file: string): boolean => isOwnOutput(file) || reports.includes(file);
  let changed = (): void => undefined;

  // One watcher a folder: Node's recursive one would enter node_modules, and on Linux holds one for each file.
  function watchFolder(folder: string): fs.FSWatcher[] {
    try {
      const watcher = fs.watch(
        folder,
        (_, name) => NOISE.test(name ?? "") || isOurs(path.join(folder, name ?? "")) || changed(),
      );
      return [watcher.on("error", () => changed())];
    } catch (error) {
      if (errorCode(error) === "ENOENT" || errorCode(error) === "EACCES") return [];
      throw ioError("watch", folder, error);
    }
  }

  for (;;) {
    const change = new Promise<void>((resolve) => {
      changed = resolve;
    });
    const watchers = roots.flatMap((root) =>
      ["", ...walk(realFolder(root), isWorthEntering).folders.filter(isWorthEntering)].flatMap((folder) =>
        watchFolder(path.join(root, folder)),
      ),
    );
    await run();
    tell("watching for changes; Ctrl-C stops");
    await change;
    await new Promise((resolve) => setTimeout(resolve, SETTLE_MS));
    for (const watcher of watchers) watcher.close();
    // Each run has its own verdict, and a report must not seem to go on from the last.
    process.exitCode = undefined;
    process.stderr.write("\n");
    tell("a file changed; auditing again");
  }
}
