import type { Disk } from "../base/fs/disk.ts";
import { joinPath, nameOf } from "../base/paths.ts";

/** A project's files, in the work tree or at a commit. Paths start at the root, which is "". */
export interface FileTree {
  has(entry: string): boolean;
  isFolder(entry: string): boolean;
  /** A small file's text. Undefined if it is absent, large or unreadable. */
  text(file: string): string | undefined;
  /** Every file and folder of this name, in any case. */
  entriesNamed(name: string): readonly string[];
  /** The project's own files of these names, as against those in ignored folders. */
  manifests(...names: string[]): string[];
  /** Every file. At a commit this takes time in proportion to the project, so prefer the other methods. */
  files(): readonly string[];
}

/** The files on disk, which can leave open what a commit settles. */
export interface WorkTree extends FileTree {
  /** Whether the owner may have this path though we cannot read it: it is ignored, or a symlink leads away. */
  isOutOfSight(path: string): boolean;
  /** All that `isOutOfSight` depends on, for the key of a cache. */
  blindSpots(): string;
  /** Whether a tracked file may differ from HEAD. */
  hasUncommittedChanges(): boolean;
  /** The files as they were before the change that is being audited. */
  readonly base: FileTree | undefined;
}

/** A state of the project other than its plain work tree. */
export interface View {
  /** The default is the work tree. */
  readonly disk?: Disk;
  /** Set if the disk shows this very commit. */
  readonly commit?: string | undefined;
  /** Set if the disk shows the end of a change, which started there. */
  readonly base?: View;
  /** The paths that the change touches. */
  readonly changed?: ReadonlySet<string>;
}

/** The largest file whose text a tree gives. */
export const MAX_FILE_BYTES: number = 1 << 20;

const NEVER_ENTERED = new Set([".git", "node_modules", ".venv", "site-packages", "__pycache__", ".tox"]);

/** Whether `audit` walks into a folder. Installed packages are large and not the user's, and work trees are copies. */
export function isWorthEntering(folder: string): boolean {
  return !NEVER_ENTERED.has(nameOf(folder)) && !folder.endsWith(".claude/worktrees");
}

/** The folders that `.gitmodules` declares. */
export function submodulesOf(tree: FileTree): string[] {
  const declared = [...(tree.text(".gitmodules") ?? "").matchAll(/^[ \t]*path[ \t]*=(.+)$/gm)];
  return declared.map(([, path = ""]) => joinPath("", path.trim().replaceAll('"', "")));
}
