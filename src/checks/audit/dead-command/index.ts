import { groupBy } from "../../../base/group.ts";
import { quote } from "../../../notes/masking/quote.ts";
import { describesRepository, folderInRepository, isAboutRepository, whyIdle } from "../../../vault/project.ts";
import { alsoAt, auditCheck } from "../../define.ts";
import { commandMentions } from "./command-mentions.ts";
import { filesLacking } from "./dead-commands.ts";

const KINDS = { npm: "script", pnpm: "script", yarn: "script", bun: "script", make: "target", just: "recipe" };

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
  notApplicable: whyIdle,
  appliesTo: isAboutRepository,
  *checkNote(note, vault) {
    const { repository } = vault;
    const mentions = commandMentions(note);
    if (!repository || mentions.length === 0) return;
    const here = folderInRepository(note, vault);
    const commands = groupBy(mentions, ({ runner, name, folder, workspace }) =>
      [KINDS[runner], name, folder, workspace].join(" "),
    );
    for (const [identity, [first, ...others]] of commands) {
      const [nearest, ...farther] = first ? filesLacking(first, here, repository) : [];
      if (!first || !nearest) continue;
      const what = `${KINDS[first.runner]} ${quote(first.name)}`;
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
