import { memoize } from "../../../base/lazy.ts";
import { folderOf, joinPath, nameOf } from "../../../base/paths.ts";
import type { Repository } from "../../../repo/repository.ts";
import { dependencyNames, entriesByName, manifestsNamed, packages, tableAt } from "../../../vault/project.ts";
import type { CommandMention } from "./command-mentions.ts";

/** A file that defines commands. `names` is undefined where they cannot all be known. */
export interface CommandFile {
  readonly file: string;
  /** A make pattern keeps its `%`. */
  readonly names: readonly string[] | undefined;
  readonly packageName?: unknown;
}

const MAX_INCLUDES = 50;
/** Programs whose package has another name. */
const PROGRAMS =
  /^(?:tsc|tsserver|ng|nest|sb|cap|remix|svelte-kit|vue-cli-service|changeset|depcruise|run-[sp]|cz|rw|wdio|ncu|graphql-codegen|email|tsp|node|npx|python3?)$/;

function makeTargets(repository: Repository, makefile: string): string[] | undefined {
  const names: string[] = [];
  const files = new Set([makefile]);
  for (const file of files) {
    const text = repository.text(file);
    if (!text?.trim() || files.size > MAX_INCLUDES) return undefined;
    for (const line of text.replaceAll("\\\n", " ").split("\n")) {
      if (line.startsWith("\t") || line.trimStart().startsWith("#")) continue;
      const [first = "", ...rest] = (line.split("#", 1)[0] ?? "").trim().split(/\s+/);
      const targets = /^([^:=#]+):(?!:{0,2}=)/.exec(line)?.[1];
      if (/^[-s]?include$/.test(first)) {
        for (const included of rest)
          if (!nameOf(included).startsWith(".env")) files.add(joinPath(folderOf(makefile), included));
      } else if (/\$[({]eval\b|^\$[({](?:call|foreach)\b|^\.DEFAULT *:/.test(line)) return undefined;
      else if (targets !== undefined && !/^\$[({](?:error|warning|info)\b/.test(first)) {
        for (const target of targets.trim().split(/\s+/)) {
          // A target named by a variable could be anything, unless it is plainly a file in a folder.
          if (target.includes("$") && !target.includes("/")) return undefined;
          names.push(target);
        }
      }
    }
  }
  return names;
}

function justRecipes(text = ""): string[] | undefined {
  if (text.trim() === "" || /^(?:import|mod|set fallback)\b/m.test(text)) return undefined;
  return [...text.matchAll(/^(?:alias +|@)?([\w-]+)(?![\w-])[^\n:]*:/gm)].map(([, name = ""]) => name);
}

const makefiles = memoize((repository: Repository): CommandFile[] =>
  manifestsNamed(repository, "makefile", "gnumakefile").map((file) => ({ file, names: makeTargets(repository, file) })),
);
const justfiles = memoize((repository: Repository): CommandFile[] =>
  manifestsNamed(repository, "justfile", ".justfile").map((file) => ({
    file,
    names: justRecipes(repository.text(file)),
  })),
);
const scriptFiles = memoize((repository: Repository): CommandFile[] =>
  packages(repository).map(({ file, json }) => ({
    file,
    names: json && Object.keys(tableAt(json, "scripts")),
    packageName: json?.name,
  })),
);

/** What may be an installed program: one named after a dependency, called by a script, or the workspace's own. */
const likelyPrograms = memoize((repository: Repository) => {
  const own = packages(repository).flatMap(({ json }) =>
    typeof json?.bin === "object" ? Object.keys(tableAt(json, "bin")) : [],
  );
  const installed = [...dependencyNames(repository)].filter((name) => !name.startsWith("@types/"));
  const programs = installed.flatMap((name) => {
    const [scope = "", inner] = name.replace(/^@/, "").split("/");
    return [scope, scope.replace(/-?(?:cli|js)$/, ""), inner === "test" ? scope : (inner ?? scope)];
  });
  const initials = installed.map((name) =>
    nameOf(name)
      .split("-")
      .map((word) => word.charAt(0))
      .join(""),
  );
  const called = packages(repository)
    .flatMap(({ json }) => Object.values(tableAt(json, "scripts")))
    .flatMap((script) => String(script).split(/[;&|]/))
    .map(
      (command) =>
        command
          .trim()
          .split(" ")
          .find((word) => !word.includes("=")) ?? "",
    );
  return new Set([...own, ...programs, ...initials, ...called]);
});

function defines(pattern: string, name: string): boolean {
  const [head = "", tail] = pattern.split("%");
  return tail === undefined ? pattern === name : name.startsWith(head) && name.endsWith(tail);
}

/** The files in which a command should be and is not, nearest first. Empty if it exists, or if that cannot be told. */
export function filesLacking(
  { runner, name, folder, workspace }: CommandMention,
  here: string,
  repository: Repository,
): readonly CommandFile[] {
  let files = (runner === "make" ? makefiles : runner === "just" ? justfiles : scriptFiles)(repository);
  const isEntry = entriesByName(repository).has(name.toLowerCase());
  if (runner === "make") {
    // Make has rules of its own for a program whose source is there.
    if (
      [".c", ".cc", ".cpp"].some((extension) => entriesByName(repository).has(name + extension)) ||
      (isEntry && name.includes("."))
    )
      return [];
  } else if (runner !== "just") {
    if (runner !== "npm" && (PROGRAMS.test(name) || likelyPrograms(repository).has(name))) return [];
    if (name === "env" || (name === "start" && entriesByName(repository).has("server.js"))) return [];
    if (
      runner === "bun" &&
      (isEntry || [".ts", ".js"].some((extension) => entriesByName(repository).has(name + extension)))
    )
      return [];
  }
  if (workspace !== undefined) {
    files = files.filter(
      ({ file, packageName }) =>
        nameOf(String(packageName)) === workspace ||
        packageName === workspace ||
        folderOf(file) === joinPath("", workspace),
    );
  } else if (folder && !(runner === "yarn" && name.includes(":"))) {
    // The lines of one block are often alternatives, each starting from the root.
    const places = [folder, joinPath(here, folder)];
    const exact = files.filter(({ file }) => places.includes(folderOf(file)));
    files =
      exact.length > 0 || folder.startsWith("..")
        ? exact
        : files.filter(({ file }) => nameOf(folderOf(file)) === nameOf(folder));
  }
  if (files.some(({ names }) => names?.some((pattern) => defines(pattern, name)) ?? true)) return [];
  const distance = ({ file }: CommandFile): number => (folderOf(file) === here ? 0 : file.split("/").length);
  return files.toSorted((a, b) => distance(a) - distance(b));
}
