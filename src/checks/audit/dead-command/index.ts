import { folderOf, nameOf } from "../../../base/paths.ts";
import { quote } from "../../../notes/masking/quote.ts";
import type { Note } from "../../../notes/note.ts";
import type { FileTree } from "../../../repo/tree.ts";
import { describesRepository, folderInRepository, isAboutRepository } from "../../../vault/project.ts";
import { LIVE_ROLES } from "../../../vault/vault.ts";
import { breaker, type Claim, claimCheck } from "../../support/claims.ts";
import { MAYBE_NOT_HERE } from "../../support/standing-cues.ts";
import { isForOtherProject } from "../dead-code-reference/other-project.ts";
import { type CommandClaim, claimsOf, identityOf, isPlaced, isSkill } from "./command-claims.ts";
import { commandMentions } from "./command-mentions.ts";
import { nearNames } from "./replacement.ts";
import { decidingLists, lists, listsIn } from "./scope.ts";

const MAX_REST_OF_LINE = 200;
const PLACE = /\b(?:in|from) `([\w-]{1,60}(?:\/[\w-]{1,60}){1,6})\/?`/gi;

/** The folders of the packages outside the claim's scope that have its task. */
function otherOwners({ call, runner, scope }: CommandClaim, tree: FileTree): string[] {
  const owners = [...listsIn(runner, { ...scope, isWide: true }, tree)].filter((list) => lists(list, call.name));
  return owners.map(({ files }) => folderOf(files[0] ?? ""));
}

/** Whether the note names the folder in the command's section, and so may mean it to be run there. */
function pointsTo(folder: string, { text }: Note, { start, end }: Claim): boolean {
  const rest = text.slice(end, end + MAX_REST_OF_LINE).split("\n", 1)[0] ?? "";
  // A shell comment says what the command does. It says where only if it gives the folder.
  const beside = rest.includes(folder) ? rest : rest.split(" #", 1)[0];
  const section = `${text.slice(Math.max(0, text.lastIndexOf("\n## ", start)), end)} ${beside}`.toLowerCase();
  const isNamed = section.split(/[^\w-]+/).includes(nameOf(folder).toLowerCase());
  return folder !== "" && (isNamed || text.includes(`cd ${folder}`));
}

/** Whether the note has this program run in a folder that is not here, and so in another project. */
function runsElsewhere({ text }: Note, program: string, tree: FileTree): boolean {
  const isAbsent = (folder: string): boolean => !tree.entriesNamed(nameOf(folder)).some((at) => at.endsWith(folder));
  return text
    .split("\n")
    .some((line) => line.includes(`\`${program} `) && [...line.matchAll(PLACE)].some(([, at = ""]) => isAbsent(at)));
}

/** As in `npm run e2e  # if configured`. */
function isOptional({ text }: Note, { end }: Claim): boolean {
  const [, comment = ""] = /^[^\n#]*#(.*)/.exec(text.slice(end, end + MAX_REST_OF_LINE)) ?? [];
  return MAYBE_NOT_HERE.test(comment.toLowerCase());
}

/** Whether a task's absence is nearly sure to be a fault, though history does not show that it was ever there. */
function isSurelyWrong(claim: CommandClaim, note: Note, tree: FileTree, hasHistory: boolean): boolean {
  const { call, runner, scope } = claim;
  const deciding = decidingLists(runner, scope, tree);
  return (
    !call.hedged &&
    !isOptional(note, claim) &&
    (scope.isWide === true || isPlaced(call)) &&
    (hasHistory ? note.role === "instructions" : !isSkill(note)) &&
    deciding.length > 0 &&
    deciding.every(({ coverage }) => coverage === "complete") &&
    (runner.isSure?.(call) ?? true) &&
    !runsElsewhere(note, call.program, tree)
  );
}

export default claimCheck<CommandClaim>({
  id: "dead_command",
  summary: "A note says to run a script, target, task or tool that the project does not have.",
  why: "The command fails, and the agent guesses at another or skips the step.",
  help: "name the command that does the job now, or remove the instruction",
  example: {
    rotten: {
      "CLAUDE.md": "Run `npm run test:unit` before each commit.\n",
      "package.json": '{ "scripts": { "test:unit": "vitest run" } }\n',
    },
    thenChanged: { "package.json": '{ "scripts": { "test": "vitest run" } }\n' },
    mended: { "CLAUDE.md": "Run `npm test` before each commit.\n" },
  },
  reads: (layout, vault) =>
    describesRepository(layout, vault) || (vault.repository && layout.name === "skills") ? [commandMentions] : [],
  rank: 701,
  on: [...LIVE_ROLES, "skill", "reference"],
  appliesTo: (note, vault) =>
    isSkill(note) ? vault.repository !== undefined : isAboutRepository(note, vault) && vault.isLive(note),
  claims: (note, vault, repository) => claimsOf(note, folderInRepository(note, vault), repository),
  report(claim, proof, { note, vault, repository }) {
    const { call, runner, scope } = claim;
    const [what, identity] = [`${call.noun} ${quote(call.name)}`, identityOf(call)];
    const [nearest] = decidingLists(runner, scope, repository);
    const where = nearest && !runner.isGlobal ? ` in ${nearest.files[0]}` : " in the project";
    if (proof.kind === "broken" || proof.kind === "reworded") {
      if (proof.kind === "reworded" && call.hedged) return undefined;
      if (!isPlaced(call) && otherOwners(claim, repository).some((folder) => pointsTo(folder, note, claim)))
        return undefined;
      const { replacement } = proof;
      const change = replacement === undefined ? "removed it" : `replaced it with ${quote(replacement)}`;
      return {
        detail: `there is no ${what}${where}: ${breaker(proof)} ${change}`,
        identity,
        ...((runner.hasPlugins || call.hedged) && !proof.inChange && { kind: "likely" }),
      };
    }
    if (!isSurelyWrong(claim, note, repository, proof.kind === "never") || isForOtherProject(note, vault))
      return undefined;
    const similar = nearNames(call.name, nearest?.tasks.keys() ?? []).slice(0, 3);
    return {
      detail: `there is no ${what}${where}`,
      identity,
      ...(similar.length > 0 && { help: `did you mean ${similar.map((name) => quote(name)).join(" or ")}?` }),
    };
  },
});
