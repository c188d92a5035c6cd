import { type CodeLanguage, is, splitAt, type Token } from "./code-tokens.ts";
import { NOTHING, type Value } from "./code-value.ts";

export const MAX_NAME = 120;
export const KEYWORD =
  /^(?:if|elif|else|for|foreach|while|switch|catch|try|with|in|of|as|and|or|not|is|await|async|new|return|yield|const|let|var|export|import|lambda|typeof)$/;

/** The variables of a file or of a function, and what the function returns. */
export interface Scope {
  readonly variables: Map<string, Value>;
  readonly outer?: Scope;
  readonly depth: number;
  returned: Value;
}

export function newScope(outer?: Scope): Scope {
  return { variables: new Map(), returned: NOTHING, depth: (outer?.depth ?? 0) + 1, ...(outer && { outer }) };
}

export function holder(scope: Scope | undefined, name: string): Scope | undefined {
  return !scope || scope.variables.has(name) ? scope : holder(scope.outer, name);
}

/** The names that a list of parameters or of targets binds. */
export function namesIn(tokens: readonly Token[]): string[] {
  return splitAt(tokens, ",").map(
    (part) => part.find(({ type, text }) => type === "name" && !KEYWORD.test(text))?.text ?? "",
  );
}

/** The names that an import binds, each with the dotted name of what it stands for. */
export function* importsIn(tokens: readonly Token[]): Generator<[local: string, name: string]> {
  const at = tokens.findIndex((each) => is(each, "import"));
  const dotted = (part: readonly Token[]) =>
    part
      .map(({ text }) => text)
      .join("")
      .slice(0, MAX_NAME);
  const from = tokens.findIndex((each) => is(each, "from"));
  const library = from < 0 ? "" : dotted(tokens.slice(from + 1, from < at ? at : undefined)).replace("node:", "");
  for (const clause of splitAt(tokens.slice(at + 1, from > at ? from : undefined), ","))
    for (const part of splitAt(clause[0]?.type === "group" ? clause[0].children : clause, ",", ";")) {
      const isWhole = from > at && clause[0]?.type !== "group";
      const isAlias = is(part.at(-2), "as");
      const name = isWhole ? library : [library, dotted(isAlias ? part.slice(0, -2) : part)].filter(Boolean).join(".");
      if (library || isAlias) yield [part.at(-1)?.text ?? "", name];
    }
}

/** The variables of the loop whose `in` or `of` stands at `at`. */
export function loopVariables(tokens: readonly Token[], at: number, language: CodeLanguage): Token[] {
  const before = tokens.slice(Math.max(0, at - 8), at);
  const keyword = before.findLastIndex(({ text }) => /^(?:for|const|let|var|if)$/.test(text));
  if (keyword < 0 ? language !== "powershell" : is(before[keyword], "if")) return [];
  return before.slice(keyword + 1).flatMap((each) => (each.type === "group" ? each.children.slice(0, 8) : [each]));
}

/** The parameters of a function, each with the tokens of its default. */
export function parametersOf(head: Token): [name: string, fallback: Token[]][] {
  return splitAt(head.type === "group" ? head.children : [head], ",")
    .slice(0, 16)
    .map((part): [string, Token[]] => [namesIn(part)[0] ?? "", splitAt(part, "=")[1] ?? []])
    .filter(([name]) => name !== "self" && name !== "cls");
}
