import { groupBy } from "../../../base/group.ts";
import { folderOf, joinPath, nameOf } from "../../../base/paths.ts";
import { quote } from "../../../notes/masking/quote.ts";
import type { TaskCall, TaskFile } from "../../../repo/ecosystem.ts";
import { RUNNERS } from "../../../repo/packages.ts";
import type { Repository } from "../../../repo/repository.ts";
import {
  describesRepository,
  folderInRepository,
  isAboutRepository,
  whyNotApplicable,
} from "../../../vault/project.ts";
import { alsoAt, auditCheck } from "../../define.ts";
import { commandMentions } from "./command-mentions.ts";

const nounOf = ({ program }: TaskCall): string | undefined => RUNNERS.get(program)?.noun;

function defines(pattern: string, name: string): boolean {
  const [head = "", tail] = pattern.split("%");
  return tail === undefined ? pattern === name : name.startsWith(head) && name.endsWith(tail);
}

function isWorkspace({ file, packageName }: TaskFile, workspace: string): boolean {
  const isNamed = packageName !== undefined && [packageName, nameOf(packageName)].includes(workspace);
  return isNamed || folderOf(file) === joinPath("", workspace);
}

/** The lines of one block are often alternatives, each starting from the root. So a folder's last name is enough. */
function inFolder(files: readonly TaskFile[], folder: string, here: string): readonly TaskFile[] {
  const exact = files.filter(({ file }) => [folder, joinPath(here, folder)].includes(folderOf(file)));
  if (exact.length > 0 || folder.startsWith("..")) return exact;
  return files.filter(({ file }) => nameOf(folderOf(file)) === nameOf(folder));
}

/** The files in which a task should be and is not, nearest first. Empty if it exists, or if that cannot be told. */
function filesLacking(call: TaskCall, here: string, repository: Repository): readonly TaskFile[] {
  const { program, name, folder, workspace } = call;
  const runner = RUNNERS.get(program);
  let files = runner?.files(repository) ?? [];
  if (workspace !== undefined) files = files.filter((file) => isWorkspace(file, workspace));
  else if (folder && !runner?.isGlobal?.(call)) files = inFolder(files, folder, here);
  if (files.some(({ names }) => names?.some((pattern) => defines(pattern, name)) ?? true)) return [];
  if (runner?.isImplicit?.(call, repository)) return [];
  const distance = ({ file }: TaskFile): number => (folderOf(file) === here ? 0 : file.split("/").length);
  return files.toSorted((a, b) => distance(a) - distance(b));
}

function sharingAWord(name: string, names: readonly string[]): string[] {
  const words = new Set(name.split(/[:_-]/));
  return names.filter((other) => other.split(/[:_-]/).some((word) => words.has(word))).slice(0, 3);
}

export default auditCheck({
  id: "dead_command",
  summary: "A note says to run a package script, make target or just recipe that does not exist.",
  why: "The command fails, and the agent guesses at another or skips the step.",
  help: "name the command that does the job now, or remove the instruction",
  example: {
    rotten: {
      ".git/HEAD": "ref: refs/heads/main\n",
      "CLAUDE.md": "Run `npm run test:unit` before each commit.\n",
      "package.json": '{ "scripts": { "test": "vitest run" } }\n',
    },
    mended: { "CLAUDE.md": "Run `npm test` before each commit.\n" },
  },
  reads: (layout, vault) => (describesRepository(layout, vault) ? [commandMentions] : []),
  rank: 701,
  level: "warn",
  on: "live",
  notApplicable: whyNotApplicable,
  appliesTo: isAboutRepository,
  *checkNote(note, vault) {
    const { repository } = vault;
    const mentions = commandMentions(note);
    if (!repository || mentions.length === 0) return;
    const here = folderInRepository(note, vault);
    const commands = groupBy(mentions, (call) => [nounOf(call), call.name, call.folder, call.workspace].join(" "));
    for (const [identity, [first, ...others]] of commands) {
      const [nearest, ...farther] = first ? filesLacking(first, here, repository) : [];
      if (!first || !nearest) continue;
      const what = `${nounOf(first)} ${quote(first.name)}`;
      const similar = sharingAWord(first.name, nearest.names ?? []);
      yield {
        detail: `there is no ${what} in ${nearest.file}${farther.length > 0 ? ", nor elsewhere in the repository" : ""}`,
        at: { start: first.start, end: first.end },
        identity,
        related: alsoAt(others, "named here too"),
        ...(similar.length > 0 ? { help: `did you mean ${similar.join(" or ")}?` } : {}),
      };
    }
  },
});
