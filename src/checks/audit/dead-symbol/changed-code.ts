// Where a change is audited, only the files that it touched can have lost a name. They are few, so they are searched for
// more than declarations: keys, parameters, tables, secrets of CI, and names in quotes.
import { addTo } from "../../../base/group.ts";
import { once } from "../../../base/lazy.ts";
import type { Repository } from "../../../repo/repository.ts";
import { manifestOf, requirementsOf } from "../../../repo/requirements.ts";
import type { FileTree } from "../../../repo/tree.ts";
import { fileStem, isOwnCode, languageOf } from "./code-files.ts";
import { MAX_LINE } from "./declarations.ts";
import { matchesInCode } from "./present-names.ts";

const MAX_FILES = 2000;
/** A name that the code only used may be a library's, and still good advice. To drop this many uses may be to give it up. */
const MIN_USES = 3;
const MIN_REWRITTEN_FILES = 2;
const COMMENT = /^\s*(?:\/\/|\/?\*|#(?!include|define|\[))/;
const GIVEN = [
  /^\s*(?:(?:export|const|let|var|val|pub|readonly|-) )*(\w+)\??\s*[:=](?![:=])/gm,
  /^export (?:[a-z]+ ){1,2}(\w+)/gm,
  /\b(?:class|struct|enum|interface|trait|protocol|def|defp|fn|fun|func|function) (\w+)\b(?![ *]+\w+ ?[;,)=[]|\))/g,
  // With no space, it sets another program's variable or an attribute.
  /\b([A-Z]\w+) +=(?![=>])/g,
  /["'](\w+)["']/g,
  /\b(?:secrets|vars|inputs|env)\.(\w+)/g,
  /\b(?:TABLE|VIEW|EXISTS|COLUMN) ["`]?(\w+)/g,
];
const SEVERAL_WORDS = /[a-z\d][A-Z]|[A-Za-z\d]_[A-Za-z\d]/;

const codeLines = (text: string): string[] =>
  text.split("\n").filter((line) => line.length <= MAX_LINE && !COMMENT.test(line));

function linesWith(name: string, text: string): string[] {
  if (!text.includes(name)) return [];
  const word = new RegExp(`(?<![\\w-])${name}(?![\\w-])`);
  return codeLines(text).filter((line) => word.test(line));
}

const isGivenIn = (line: string, name: string): boolean =>
  GIVEN.some((pattern) => [...line.matchAll(pattern)].some(([, given]) => given === name));

/** As a function or a type. A member, as in `document.readyState`, lives on with its object. */
const isUsedIn = (line: string, name: string): boolean =>
  !line.includes(`.${name}`) && (/^[A-Z]/.test(name) || ["(", "!(", "<"].some((call) => line.includes(name + call)));

/** Those of the names that the code still has, spelled just so. */
function stillSpelled(repository: Repository, names: readonly string[]): string[] {
  return names.length > 0 ? matchesInCode(repository, new RegExp(`\\b(${names.join("|")})\\b`, "g"), () => true) : [];
}

/** The packages that the change took out of a manifest. */
function droppedPackages(repository: Repository): string[] {
  const { base, changed } = repository;
  const packages = (tree: FileTree | undefined): string[] =>
    [...changed]
      .filter(manifestOf)
      .flatMap((file) => (tree && requirementsOf(tree, file)) ?? [])
      .flatMap(({ kind, name }) => (kind === "package" ? name : []));
  const kept = new Set(packages(repository));
  return packages(base).filter((name) => !kept.has(name));
}

export class ChangedCode {
  /** For each name that the change took out of the code, the files that gave it, or else those that used it. */
  readonly #files: Map<string, string[]> = new Map();
  /** For each that the code only used, whether it was given up on purpose. */
  readonly #used: Map<string, boolean> = new Map();

  /** `present` has the names that the code has in any spelling. */
  constructor(repository: Repository, all: readonly string[], present: ReadonlySet<string>) {
    const { base, changed } = repository;
    const names = changed.size > 0 ? all.filter((name) => SEVERAL_WORDS.test(name)) : [];
    const files = names.length > 0 ? [...changed].filter(isOwnCode).sort().slice(0, MAX_FILES) : [];
    const uses = new Map<string, string[]>();
    for (const file of files) {
      const [before, after] = [base?.text(file) ?? "", repository.text(file) ?? ""];
      for (const name of names) {
        if (present.has(name) && after.includes(name)) continue;
        const lines = linesWith(name, before);
        // A file that has only moved keeps its name present.
        const isNamedAfter = fileStem(file) === name && languageOf(file) !== undefined && !present.has(name);
        if (isNamedAfter || lines.some((line) => isGivenIn(line, name))) addTo(this.#files, name, file);
        else if (languageOf(file)) for (const line of lines) if (isUsedIn(line, name)) addTo(uses, name, file);
      }
    }
    this.#addGivenUp(uses, repository);
    // A variable's name is often put together from parts, so its spelling proves nothing.
    const inDoubt = [...this.#files.keys()].filter((name) => present.has(name));
    for (const name of [...inDoubt.filter((name) => name === name.toUpperCase()), ...stillSpelled(repository, inDoubt)])
      this.#files.delete(name);
  }

  /** `uses` has a file for each line that used a name. */
  #addGivenUp(uses: ReadonlyMap<string, readonly string[]>, repository: Repository): void {
    const dropped = once(() => droppedPackages(repository));
    for (const [name, places] of uses) {
      if (places.length < MIN_USES || this.#files.has(name)) continue;
      const users = [...new Set(places)];
      const isRewritten = users.filter((file) => repository.has(file)).length >= MIN_REWRITTEN_FILES;
      const lostItsPackage = users.some((file) =>
        dropped().some((each) => repository.base?.text(file)?.includes(each)),
      );
      // Uses that only left with their files say nothing of the name.
      if (!lostItsPackage && !users.some((file) => repository.has(file))) continue;
      this.#files.set(name, users);
      this.#used.set(name, isRewritten || lostItsPackage);
    }
  }

  /** A file that had this name before the change. */
  origin(name: string): string | undefined {
    return this.#files.get(name)?.[0];
  }

  isOnlyUsed(name: string): boolean {
    return this.#used.has(name);
  }

  /** Whether the last uses of another's name may have gone by chance, as those of `setTimeout` do. */
  mayComeBack(name: string): boolean {
    return this.#used.get(name) === false;
  }

  gives(name: string, tree: FileTree): boolean {
    const hasIt = (file: string): boolean =>
      fileStem(file) === name ? tree.has(file) : linesWith(name, tree.text(file) ?? "").length > 0;
    return this.#files.get(name)?.some(hasIt) ?? false;
  }
}
