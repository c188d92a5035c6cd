import { foldCase, isAscii } from "../../base/compare.ts";
import { memoize } from "../../base/lazy.ts";
import { Memo } from "../../base/memo.ts";
import { folderOf, joinPath, nameOf, withoutMarkdownExtension } from "../../base/paths.ts";
import type { Vault } from "../vault.ts";

const NONE: readonly string[] = [];

const foldedNames = new Memo<string>();
/** Many links name one file, and folding is slow beyond ASCII. */
const folded = (name: string): string => (isAscii(name) ? name.toLowerCase() : foldedNames.get(name, foldCase));

/** The files whose paths end in the same parts. */
interface Ending {
  readonly files: string[];
  /** The same files by the part before those, once a link has needed it. */
  longer?: Map<string, Ending>;
}

function addFile(endings: Map<string, Ending>, part: string, file: string): void {
  const ending = endings.get(part);
  if (ending) ending.files.push(file);
  else endings.set(part, { files: [file] });
}

function byPartBefore({ files }: Ending, parts: number): Map<string, Ending> {
  const endings = new Map<string, Ending>();
  for (const file of files) {
    const part = file.split("/").at(-1 - parts);
    if (part !== undefined) addFile(endings, foldCase(part), file);
  }
  return endings;
}

/** Finds files as Obsidian does: without case, with or without `.md`, by name, path or the end of a path. */
export class FileFinder {
  readonly #byName: Map<string, Ending> = new Map();

  constructor(files: readonly string[]) {
    for (const file of files) {
      const name = foldCase(nameOf(file));
      const bare = withoutMarkdownExtension(name);
      addFile(this.#byName, name, file);
      if (bare !== name) addFile(this.#byName, bare, file);
    }
  }

  /** Every file that `target`, written in the note `from`, could mean. */
  find(target: string, from: string): readonly string[] {
    if (!target.includes("/")) return this.#byName.get(folded(target))?.files ?? NONE;
    const relative = /^\.\.?\//.test(target);
    const parts = foldCase(joinPath(relative ? folderOf(from) : "", target)).split("/");
    let ending = this.#byName.get(parts.at(-1) as string);
    for (let matched = 1; ending && matched < parts.length; matched++) {
      ending.longer ??= byPartBefore(ending, matched);
      ending = ending.longer.get(parts.at(-1 - matched) as string);
    }
    const matches = ending?.files ?? NONE;
    if (!relative && !target.startsWith("/")) return matches;
    return matches.filter((file) => file.split("/").length === parts.length);
  }
}

/** A symlink that leads out of the vault is never read, but a link to it does open. */
export const linkTargets: (vault: Vault) => FileFinder = memoize(({ folder }) => {
  const leadingOut = folder.listing.symlinks.filter((link) => folder.locate(link).kind === "outside");
  return new FileFinder(folder.files.concat(leadingOut));
});
