import fs from "node:fs";
import { plannedRealPath, realFolder } from "../../base/fs/real-path.ts";
import { FolderWatcher, foldersUnder, SETTLE_MS } from "../../base/fs/watch.ts";
import { isWorthEntering } from "../../repo/tree.ts";
import { tell } from "../support/output.ts";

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
  const watcher = new FolderWatcher((file) => isOurs(file) || changed());

  for (;;) {
    const change = new Promise<void>((resolve) => {
      changed = resolve;
    });
    watcher.follow(roots.flatMap((root) => foldersUnder(realFolder(root), isWorthEntering)));
    await run();
    tell("watching for changes; Ctrl-C stops");
    await change;
    await new Promise((resolve) => setTimeout(resolve, SETTLE_MS));
    watcher.close();
    // Each run has its own verdict, and a report must not seem to go on from the last.
    process.exitCode = undefined;
    process.stderr.write("\n");
    tell("a file changed; auditing again");
  }
}
