import type { TextEdit } from "../../../base/edits.ts";
import type { Note } from "../../../notes/note.ts";
import type { Break } from "../../../repo/proof.ts";
import { folderInRepository } from "../../../vault/project.ts";
import type { Repairer } from "../../support/repair.ts";
import { breakOf, claimRepairer, followRenames, hasName, renamings } from "../../support/rewording.ts";
import { only } from "../../support/successors.ts";
import { type CommandClaim, claimsOf } from "./command-claims.ts";
import { nearNames, tasksIn } from "./replacement.ts";
import { decidingLists, isDefined } from "./scope.ts";

/** What a shell reads as one word, and no program as a flag. */
const PLAIN_NAME = /^\w[\w:.@/-]*$/;

/** The one task that a change added with this one's body, which no other task lost. */
function withSameBody(name: string, { runner, scope }: CommandClaim, { before, after }: Break): string | undefined {
  // Two tools with one job, such as Jest and Vitest, count as having one body, but take other arguments.
  if (runner.usage === undefined && runner.noun !== "script") return undefined;
  const [old, now] = [tasksIn(runner, scope, before), tasksIn(runner, scope, after)];
  const body = old.get(name);
  const lacking = (tasks: typeof old, others: typeof old): string[] =>
    [...tasks].flatMap(([task, own]) => (own === body && !others.has(task) ? task : []));
  return body && lacking(old, now).length === 1 ? only(lacking(now, old)) : undefined;
}

/** `npm test` needs a `run` once the script has another name. */
function renamed({ text }: Note, { start, end, call, runner }: CommandClaim, name: string): TextEdit[] {
  const at = start + text.slice(start, end).lastIndexOf(call.name);
  if (at <= start) return [];
  const words = [call.program, ...text.slice(start, at).trim().split(/\s+/).slice(1)];
  const isRun = (...rest: string[]): boolean =>
    runner
      .parse([...words.filter((word) => !/^["']$/.test(word)), ...rest])
      ?.tasks.some((task) => task.name === name) === true;
  const written = isRun(name) ? name : text[at - 1] === " " && isRun("run", name) ? `run ${name}` : undefined;
  return written === undefined ? [] : [{ start: at, end: at + call.name.length, text: written }];
}

/** Gives a command the name that its script, target or task has now. */
export const renameTask: Repairer = claimRepairer(
  "dead_command",
  (note, vault, repository) => claimsOf(note, folderInRepository(note, vault), repository),
  (claim, same, { note, repository, proof }) => {
    const { call, runner, scope } = claim;
    const heir = followRenames(call.name, breakOf(proof, repository), repository, {
      holds: (name, tree) => isDefined({ ...call, name }, runner, scope, tree) === true,
      next: (name, change) => withSameBody(name, claim, change),
    });
    const tasks = [...(decidingLists(runner, scope, repository)[0]?.tasks.keys() ?? [])];
    const name = heir ?? tasks.find((task) => task === proof?.replacement) ?? nearNames(call.name, tasks)[0];
    if (name === undefined || !PLAIN_NAME.test(name)) return undefined;
    const edits = renamings(
      note,
      same.flatMap((place) => renamed(note, place, name)),
    );
    // In a list of commands that has the new one already, its owner drops the old one.
    const isListedAlready = edits.some(
      ({ start, text }) =>
        start > claim.start && start < claim.end && hasName(note.text, note.text.slice(claim.start, start) + text),
    );
    return { edits, isGuess: heir === undefined || isListedAlready };
  },
);
