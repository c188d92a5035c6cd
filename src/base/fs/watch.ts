import fs from "node:fs";
import path from "node:path";
import { errorCode, ioError } from "../errors.ts";
import { walk } from "./walk.ts";

/** An editor's save is several events, and so is a checkout. */
export const SETTLE_MS = 120;
const NOISE = /(?:^\.git$|^\.rotbench-|~$|\.sw[a-z]$|^\.#|^\.DS_Store$|^workspace(?:-mobile)?\.json$)/;

/** The real folder `root`, and those below it that `enters` allows. */
export function foldersUnder(root: string, enters: (folder: string) => boolean): string[] {
  const below = walk(root, enters).folders.filter(enters);
  return [root, ...below.map((folder) => path.join(root, folder))];
}

/** One watcher a folder: Node's recursive one would enter node_modules, and on Linux holds one for each file. */
export class FolderWatcher {
  readonly #watchers: Map<string, fs.FSWatcher> = new Map();
  readonly #onChange: (file: string) => void;

  constructor(onChange: (file: string) => void) {
    this.#onChange = onChange;
  }

  /** From now on it watches these folders and no others. Returns whether it took on a new one. */
  follow(folders: readonly string[]): boolean {
    const wanted = new Set(folders);
    this.#drop((folder) => !wanted.has(folder));
    const { size } = this.#watchers;
    for (const folder of wanted) if (!this.#watchers.has(folder)) this.#add(folder);
    return this.#watchers.size > size;
  }

  close(): void {
    this.#drop(() => true);
  }

  #add(folder: string): void {
    try {
      const watcher = fs.watch(folder, (event, name) => {
        const file = path.join(folder, name ?? "");
        // A watcher stays with a folder that is moved or removed, and would miss a new one of that name.
        if (event === "rename" && this.#watchers.has(file))
          this.#drop((other) => other === file || other.startsWith(file + path.sep));
        if (!NOISE.test(name ?? "")) this.#onChange(file);
      });
      watcher.on("error", () => {
        this.#drop((other) => other === folder);
        this.#onChange(folder);
      });
      this.#watchers.set(folder, watcher);
    } catch (error) {
      if (errorCode(error) !== "ENOENT" && errorCode(error) !== "EACCES") throw ioError("watch", folder, error);
    }
  }

  #drop(isOver: (folder: string) => boolean): void {
    for (const [folder, watcher] of this.#watchers) {
      if (!isOver(folder)) continue;
      watcher.close();
      this.#watchers.delete(folder);
    }
  }
}
