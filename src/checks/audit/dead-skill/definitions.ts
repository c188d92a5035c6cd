// Which skills, subagents and commands a project has, now or at a commit.
import { memoize } from "../../../base/lazy.ts";
import type { Break } from "../../../repo/proof.ts";
import { removedPaths, successorOf } from "../../../repo/removals.ts";
import type { Repository } from "../../../repo/repository.ts";
import type { FileTree } from "../../../repo/tree.ts";
import { agentView } from "../../../vault/agent-view.ts";
import type { Vault } from "../../../vault/vault.ts";

const SKILL_FILE = /(?:^|\/)([^/]+)\/skill\.md$/i;
const ONE_FILE = /(?:^|\/)(?:skills?|agents?|commands?|prompts|workflows|chatmodes)\/(.+?)(?:\.\w+)?\.(?:md|toml)$/;
const IN_HOST_FOLDER = /^\.[^/]+\/(?:skills\/[^/]+\/SKILL\.md|(?:agents?|commands?|prompts)\/.+)$/;

export const keyOf = (name: string): string => name.toLowerCase().replace(/[:/_.]/g, "-");

/** What a file may be called as: a command in a subfolder goes with or without that folder's name. */
function namesOf(file: string): string[] {
  const name = SKILL_FILE.exec(file)?.[1] ?? ONE_FILE.exec(file)?.[1];
  return name === undefined ? [] : [name, name.slice(name.lastIndexOf("/") + 1)].map(keyOf);
}

/** Wherever it lies, since a project may ship a plugin, or link its skills into place at set-up. */
const present = memoize((vault: Vault): ReadonlySet<string> => {
  const { files = [], listing } = vault.repository?.folder() ?? {};
  const linked = (listing?.symlinks ?? []).map((link) => `${link}/SKILL.md`);
  const view = agentView(vault);
  const loaded = view?.agentsIn(view.session.cwd).flatMap((agent) => view.everything(agent).files) ?? [];
  return new Set([
    ...[...files, ...linked].flatMap(namesOf),
    ...loaded.flatMap(({ name }) => (name ? keyOf(name) : [])),
  ]);
});

/** A product may have skills of its own, some of them in code. Only those in the hosts' folders say what a list is of. */
export const installed: (vault: Vault) => ReadonlySet<string> = memoize(
  ({ repository }: Vault): ReadonlySet<string> => {
    const { files = [], listing } = repository?.folder() ?? {};
    const linked = (listing?.symlinks ?? []).map((link) => `${link}/SKILL.md`);
    return new Set([...files, ...linked].filter((file) => IN_HOST_FOLDER.test(file)).flatMap(namesOf));
  },
);

const ENDINGS = [".md", ".toml", ".agent.md", ".prompt.md"];

/** The files in the hosts' folders that define a name. A symlink stands for the skill that it leads to. */
function definitionsIn(tree: FileTree, name: string): string[] {
  const stems = [...new Set([name, name.slice(name.lastIndexOf(":") + 1), keyOf(name)])];
  const skills = stems
    .flatMap((stem) => tree.entriesNamed(stem))
    .filter((entry) => !tree.isFolder(entry) || tree.has(`${entry}/SKILL.md`))
    .map((entry) => `${entry}/SKILL.md`);
  const files = stems.flatMap((stem) => ENDINGS.flatMap((ending) => tree.entriesNamed(stem + ending)));
  return [...skills, ...files].filter((file) => IN_HOST_FOLDER.test(file) && namesOf(file).includes(keyOf(name)));
}

/** Today a name counts wherever it is defined, so that a skill which only moved is not taken for gone. */
export function isDefined(name: string, tree: FileTree, vault: Vault): boolean {
  return tree === vault.repository ? present(vault).has(keyOf(name)) : definitionsIn(tree, name).length > 0;
}

/** Whether a name is, or ever was, that of one of the project's subagents or commands. */
export function wasEverAgent(name: string, repository: Repository): boolean {
  const files = ENDINGS.flatMap((ending) => [
    ...repository.entriesNamed(name + ending),
    ...removedPaths(repository, name + ending),
  ]);
  return files.some((file) => IN_HOST_FOLDER.test(file));
}

/** The name that a commit gave it: by git's reckoning, or as the only one that came when it alone went. */
export function newName(name: string, change: Break, repository: Repository): string | undefined {
  const { commit, before } = change;
  if (!commit) return undefined;
  const renamed = definitionsIn(before, name).flatMap((file) => namesOf(successorOf(repository, file, change) ?? ""));
  const changed = (side: "before" | "after"): Set<string> => {
    const files = commit.changes.filter((each) => each[side] === undefined && IN_HOST_FOLDER.test(each.path));
    return new Set(files.flatMap(({ path }) => namesOf(path).slice(0, 1)));
  };
  const [added, removed] = [changed("before"), changed("after")];
  const likely = renamed[0] ?? (added.size === 1 && removed.size === 1 ? [...added][0] : undefined);
  return likely === keyOf(name) ? undefined : likely;
}
