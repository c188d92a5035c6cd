// Where a change is audited, only the files that it touched can have lost a name. They are few, so they are searched for
// more than declarations: keys, parameters, tables, secrets of CI, and names in quotes.
import { addTo } from "../../../base/group.ts";
import type { Repository } from "../../../repo/repository.ts";
import type { FileTree } from "../../../repo/tree.ts";
import { isOwnCode } from "./code-files.ts";
import { MAX_LINE } from "./declarations.ts";
import { searchCode } from "./present-names.ts";

const MAX_FILES = 2000;
const GIVEN = [
  /^\s*(?:(?:export|const|let|var|val|pub|readonly|-) )*(\w+)\??\s*[:=](?![:=])/gm,
  /^export (?:[a-z]+ ){1,2}(\w+)/gm,
  /["'](\w+)["']/g,
  /\b(?:secrets|vars|inputs|env)\.(\w+)/g,
  /\b(?:TABLE|VIEW|EXISTS|COLUMN) ["`]?(\w+)/g,
];
const SEVERAL_WORDS = /[a-z\d][A-Z]|[A-Za-z\d]_[A-Za-z\d]/;

/** The names of several words that a text gives to something. */
function namesGivenIn(text: string): Set<string> {
  const lines = text
    .split("\n")
    .filter((line) => line.length <= MAX_LINE && !/^\s*(?:\/\/|\/?\*|#(?!include|define|\[))/.test(line));
  const names = lines.flatMap((line) =>
    GIVEN.flatMap((pattern) => [...line.matchAll(pattern)].map(([, name = ""]) => name)),
  );
  return new Set(names.filter((name) => SEVERAL_WORDS.test(name)));
}

/** Those of the names that the code still has, spelled just so. */
function stillSpelled(repository: Repository, names: readonly string[]): string[] {
  const pattern = new RegExp(`\\b(?:${names.join("|")})\\b`, "g");
  const find = (texts: Iterable<string>): string[] => {
    const found = new Set<string>();
    for (const text of texts) for (const name of text.match(pattern) ?? []) found.add(name);
    return [...found];
  };
  return names.length > 0 ? searchCode(repository, `spelled ${names.join()}`, () => true, find) : [];
}

export class ChangedCode {
  /** For each name that the change took out of the code, the files that gave it. */
  readonly #files: Map<string, string[]> = new Map();

  /** `present` has the names that the code has in any spelling. */
  constructor(repository: Repository, names: readonly string[], present: ReadonlySet<string>) {
    const { base, changed } = repository;
    const files = names.length > 0 ? [...changed].filter(isOwnCode).sort().slice(0, MAX_FILES) : [];
    for (const file of files) {
      const [before, after] = [base?.text(file) ?? "", repository.text(file) ?? ""];
      const dropped = names.filter((name) => before.includes(name) && !(present.has(name) && after.includes(name)));
      const given = dropped.length > 0 ? namesGivenIn(before) : undefined;
      for (const name of dropped) if (given?.has(name)) addTo(this.#files, name, file);
    }
    // A variable's name is often put together from parts, so its spelling proves nothing.
    const inDoubt = [...this.#files.keys()].filter((name) => present.has(name));
    for (const name of [...inDoubt.filter((name) => name === name.toUpperCase()), ...stillSpelled(repository, inDoubt)])
      this.#files.delete(name);
  }

  /** A file that gave this name to something before the change. */
  origin(name: string): string | undefined {
    return this.#files.get(name)?.[0];
  }

  gives(name: string, tree: FileTree): boolean {
    return this.#files.get(name)?.some((file) => namesGivenIn(tree.text(file) ?? "").has(name)) ?? false;
  }
}
