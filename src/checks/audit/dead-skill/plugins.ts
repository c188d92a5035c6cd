// A project may take skills from outside, to where one that left it may have gone.
import type { Repository } from "../../../repo/repository.ts";
import type { FileTree } from "../../../repo/tree.ts";

const SETTINGS = ".claude/settings.json";
const ENABLED_PLUGIN = /"([\w.-]{1,100})@[\w.-]{1,100}"\s{0,20}:\s{0,20}true/g;

export function hasOutsideSkills(repository: Repository): boolean {
  return (repository.text(SETTINGS) ?? "").includes('"enabledPlugins"') || repository.has("skills-lock.json");
}

const pluginsIn = (tree: FileTree): string[] =>
  [...(tree.text(SETTINGS) ?? "").matchAll(ENABLED_PLUGIN)].map(([, name = ""]) => name);

/** Whether a commit enabled a plugin, which then most likely holds the skills that the same commit removed. */
export function enabledPlugin(commit: string | undefined, repository: Repository): boolean {
  if (commit === undefined || !hasOutsideSkills(repository)) return false;
  return repository.history.remember(`enabled a plugin\n${commit}`, () => {
    const mainline = repository.history.mainline();
    if (!mainline) return false;
    let age = 0;
    while ((mainline.commit(age++)?.id ?? commit) !== commit);
    const before = pluginsIn(mainline.at(age));
    return pluginsIn(mainline.at(age - 1)).some((name) => !before.includes(name));
  });
}
