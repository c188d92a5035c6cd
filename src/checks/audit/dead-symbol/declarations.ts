import { replacements, splitLines } from "../../../base/diff.ts";
import { isEnvExample, languageOf } from "./code-files.ts";
import { VARIABLE_EXAMPLE, VARIABLE_READS } from "./languages.ts";
import { fold } from "./name-finder.ts";

/** A longer line is generated or minified. The limit also bounds the work of each pattern. */
export const MAX_LINE = 240;
const COMMENT = /^\s*(?:\/\/|\/?\*|#(?!\[|define))/;
const OVERRIDE = /^\s*@(?:typing\.)?[oO]verride\b/;
/** After these, a declaration goes on in the next line. */
const CONTINUES = /(?:\(|^\s*#\[.*\])\s*$/;
const IMPORT = /^import (?:type )?\{([^{}]+)\}|^from [\w.]+ import (.+)/;
const STRING = /(["'])(?:[\w-]{1,30}\/)?([a-z][a-z\d]{0,20}-[a-z\d-]{1,80})\1/g;
/** A style class is made from the theme, so it still works when no code uses it. */
const STYLE_CLASS = /\bclass(?:Name)?=|["'](?:bg|text|border|ring|shadow|rounded|font|fill|stroke)-(?!embedding)/;

export interface Declaration {
  /** A flag has its two hyphens. */
  readonly name: string;
  /** A `string` or an `import` is only used by the code, and may be another project's. */
  readonly kind: "name" | "field" | "flag" | "variable" | "string" | "import";
}

export const isMerelyUsed = ({ kind }: Pick<Declaration, "kind">): boolean => kind === "string" || kind === "import";

/** The names that a line imports, and its strings that are a value with hyphens, as in "vendor/model-name". */
export function usedIn(line: string): Declaration[] {
  if (line.length > MAX_LINE || COMMENT.test(line)) return [];
  const imported = IMPORT.exec(line);
  if (imported) return ((imported[1] ?? imported[2])?.match(/\w+/g) ?? []).map((name) => ({ name, kind: "import" }));
  if (STYLE_CLASS.test(line)) return [];
  return [...line.matchAll(STRING)].map(([, , name = ""]) => ({ name, kind: "string" }));
}

/** What a line of a file declares. */
export function declaredIn(file: string, line: string, previous: string): Declaration[] {
  if (line.length > MAX_LINE || previous.length > MAX_LINE || COMMENT.test(line) || OVERRIDE.test(previous)) return [];
  const first = (patterns: readonly RegExp[], text: string): string[] =>
    patterns.flatMap((pattern) => pattern.exec(text)?.[1] ?? []);
  const { names = [], fields = [], flags = [] } = languageOf(file) ?? {};
  const statement = CONTINUES.test(previous) ? `${previous.trimEnd()} ${line.trimStart()}` : line;
  const variables = isEnvExample(file)
    ? first([VARIABLE_EXAMPLE], line)
    : VARIABLE_READS.flatMap((pattern) => [...line.matchAll(pattern)].map(([, name = ""]) => name));
  return [
    ...first(names, line).map((name) => ({ name, kind: "name" as const })),
    ...first(fields, line).map((name) => ({ name, kind: "field" as const })),
    ...first(flags, statement).map((flag) => ({ name: `--${flag.replaceAll("_", "-")}`, kind: "flag" as const })),
    ...variables.map((name) => ({ name, kind: "variable" as const })),
  ];
}

/** The one name that an edit put in the place of a declaration, on a line that is otherwise the same. */
export function renamedIn(file: string, name: string, before: string, after: string): string | undefined {
  const [old, now] = [splitLines(before), splitLines(after)];
  const bare = (text: string): string => text.replace(/^--/, "");
  const shape = (line: string, declared: string): string => line.replaceAll(bare(declared), "\0").trim();
  const oldWords = new Set(before.match(/[\w-]+/g)?.map(fold));
  for (const change of replacements(old, now)) {
    const [gone, added] = [
      old.slice(change.before.start, change.before.end),
      now.slice(change.after.start, change.after.end),
    ];
    const line = gone.find(
      (each, i) =>
        each.includes(bare(name)) &&
        declaredIn(file, each, old[change.before.start + i - 1] ?? "").some((found) => found.name === name),
    );
    if (line === undefined) continue;
    const successors = added.flatMap((each, i) =>
      declaredIn(file, each, now[change.after.start + i - 1] ?? "").filter(
        (found) => !oldWords.has(fold(found.name)) && shape(each, found.name) === shape(line, name),
      ),
    );
    // In a large rewrite, two lines have one shape by chance.
    const isSmall = Math.max(gone.length, added.length) <= 8;
    return isSmall && successors.length === 1 ? successors[0]?.name : undefined;
  }
  return undefined;
}
