// Where a change is audited, only the files that it touched can have lost a name. They are few, so they are searched for
// more than declarations: keys, parameters, tables, and names in quotes.
import { addTo } from "../../../base/group.ts";
import type { Repository } from "../../../repo/repository.ts";
import type { FileTree } from "../../../repo/tree.ts";
import { isOwnCode } from "./code-files.ts";
import { MAX_LINE } from "./declarations.ts";

const MAX_FILES = 2000;
const GIVEN = [
  /^\s*(?:(?:export|const|let|var|val|pub|readonly|-) )*(\w+)\??\s*[:=](?![:=])/gm,
  /^export (?:[a-z]+ ){1,2}(\w+)/gm,
  /["'](\w+)["']/g,
  /\b(?:TABLE|VIEW|EXISTS|COLUMN) ["`]?(\w+)/g,
];
const SEVERAL_WORDS = /[a-z\d][A-Z]|[A-Za-z\d]_[A-Za-z\d]/;

/** The names of several words that a text gives to something. */
function namesGivenIn(text: string): Set<string> {
  const lines = text.split("\n").filter((line) => line.length <= MAX_LINE && !/^\s*(?:\/\/|\/?\*|#)/.test(line));
  const names = lines.flatMap((line) =>
    GIVEN.flatMap((pattern) => [...line.matchAll(pattern)].map(([, name = ""]) => name)),
  );
  return new Set(names.filter((name) => SEVERAL_WORDS.test(name)));
}

export class ChangedCode {
  readonly #files: Map<string, string[]> = new Map();

  constructor({ base, changed }: Repository, names: readonly string[]) {
    const files = names.length > 0 ? [...changed].filter(isOwnCode).sort().slice(0, MAX_FILES) : [];
    for (const file of files) {
      const text = base?.text(file) ?? "";
      const candidates = names.filter((name) => text.includes(name));
      const given = candidates.length > 0 ? namesGivenIn(text) : undefined;
      for (const name of candidates) if (given?.has(name)) addTo(this.#files, name, file);
    }
  }

  /** A file that gave this name to something before the change. */
  origin(name: string): string | undefined {
    return this.#files.get(name)?.[0];
  }

  gives(name: string, tree: FileTree): boolean {
    return this.#files.get(name)?.some((file) => namesGivenIn(tree.text(file) ?? "").has(name)) ?? false;
  }
}
