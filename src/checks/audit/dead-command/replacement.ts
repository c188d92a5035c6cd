import { distance } from "fastest-levenshtein";
import { RUNNERS } from "../../../repo/packages.ts";
import type { Break } from "../../../repo/proof.ts";
import type { Runner } from "../../../repo/runner.ts";
import type { FileTree } from "../../../repo/tree.ts";
import { listsIn, type Scope } from "./scope.ts";

const TASK_RUNNERS = [...new Set([...RUNNERS.values()].flat())].filter(({ usage }) => usage !== undefined);

const wordsOf = (name: string): string[] =>
  name
    .toLowerCase()
    .split(/[:_./@-]+/)
    .filter(Boolean);

/** The names that differ from `name` by a slip, by punctuation or by one word more or less, nearest first. */
export function nearNames(name: string, names: Iterable<string>): string[] {
  const own = wordsOf(name);
  const isNear = (other: string): boolean => {
    const words = wordsOf(other);
    const shared = own.filter((word) => words.includes(word)).length;
    const isOneWordApart = shared > 0 && own.length + words.length - 2 * shared <= 1;
    return isOneWordApart || distance(own.join(""), words.join("")) <= Math.min(2, name.length / 5);
  };
  return [...names]
    .filter((other) => other !== name && !other.includes("%") && isNear(other))
    .sort((a, b) => distance(name, a) - distance(name, b));
}

export function tasksIn(runner: Runner, scope: Scope, tree: FileTree): Map<string, string> {
  return new Map([...listsIn(runner, scope, tree)].toReversed().flatMap(({ tasks }) => [...tasks]));
}

/** What the change added in a task's place: one with its body, its name in another runner, or its name respelt. */
export function replacementOf(
  name: string,
  runner: Runner,
  scope: Scope,
  { before, after }: Break,
): string | undefined {
  const old = tasksIn(runner, scope, before);
  const added = [...tasksIn(runner, scope, after)].filter(([other]) => !old.has(other));
  const sameBody = added.filter(([, body]) => body !== "" && body === old.get(name)).map(([other]) => other);
  if (sameBody.length > 0) return nearNames(name, sameBody)[0] ?? sameBody[0];
  const own = { folders: scope.folders };
  const heir =
    runner.usage &&
    TASK_RUNNERS.find((other) => tasksIn(other, own, after).has(name) && !tasksIn(other, own, before).has(name));
  const letters = (task: string): string => wordsOf(task).sort().join("");
  return heir ? `${heir.usage} ${name}` : added.find(([other]) => letters(other) === letters(name))?.[0];
}
