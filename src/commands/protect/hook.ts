import fs from "node:fs";
import path from "node:path";
import { withIoError } from "../../base/errors.ts";
import { pathWithin } from "../../base/fs/real-path.ts";
import { joinPath } from "../../base/paths.ts";
import { addHook, removeHook } from "../../guard/hook/install.ts";
import { settingsName } from "../../guard/hook/installed.ts";
import { repositoryRootAround } from "../../repo/checkout.ts";
import { Git } from "../../repo/git.ts";
import type { Place } from "../status/places.ts";

/** The rule goes where only this clone has it, so that there is nothing to commit. */
function* keepOutOfGit({ root, name }: Place, top: string): Generator<string> {
  const [git, shown] = [Git.at(top), path.join(name, settingsName(true))];
  const file = joinPath(pathWithin(top, root) ?? "", settingsName(true));
  if (git?.stagedAt(file).size)
    return yield `Git tracks ${shown}, which now has this machine's paths; take it out with \`git rm --cached\`.`;
  if (git?.ignoresAll([file])) return;
  const excludes = git?.excludesFile();
  if (excludes === undefined) return yield `Keep ${shown} out of git, since it has this machine's paths.`;
  withIoError("write", excludes, () => {
    fs.mkdirSync(path.dirname(excludes), { recursive: true });
    fs.appendFileSync(excludes, `\n**/${settingsName(true)}\n`);
  });
  yield "Told git to ignore that file, since it has this machine's paths.";
}

export function* installHook(project: Place): Generator<string> {
  const { name: dir, root } = project;
  const top = repositoryRootAround(root);
  const local = top !== undefined;
  if (addHook({ dir, local })) yield `Installed the hook in ${path.join(dir, settingsName(local))}.`;
  if (local) yield* keepOutOfGit(project, top);
  // Two hooks would ask every question twice.
  if (removeHook({ dir, local: !local })) yield `Took the earlier hook out of ${path.join(dir, settingsName(!local))}.`;
}

export function* uninstallHook({ name: dir }: Place): Generator<string> {
  const removed = [true, false].filter((local) => removeHook({ dir, local }));
  for (const local of removed) yield `Took the hook out of ${path.join(dir, settingsName(local))}.`;
  if (removed.length === 0) yield "The hook was not in this project's settings.";
  yield "The keys and the history stay, and `rotbench audit` still checks them. `rotbench protect` brings the hook back.";
}
