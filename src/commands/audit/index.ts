import { isFolder } from "../../base/fs/real-path.ts";
import { defineCommand } from "../support/command.ts";
import { pathList } from "../support/options.ts";
import { AUDIT_FLAGS } from "./flags.ts";

export default defineCommand({
  usage: "audit [dirs..]",
  describe: "Find the agent memory in a folder, and what is wrong with it",
  positionals: { dirs: pathList("Projects, folders of notes, single notes, or the files of other stores") },
  options: AUDIT_FLAGS,
  examples: {
    audit: "Audit the project in this folder",
    "audit --since origin/main": "Check only what this branch changed",
    "audit --all ~/notes": "List every finding in a vault",
    "audit CLAUDE.md": "Check one note within its project",
    "audit --output report.html": "Write a page to browse",
    "audit --update-baseline": "From now on, fail only on what is new",
  },
  epilogue: "Exit 0: intact, or warnings to review. Exit 1: rot. Exit 2: could not do the job.",
  async run(argv) {
    const { checkVaults, vaultsOf } = await import("../support/check-vaults.ts");
    const { FORMATTERS } = await import("../../report/formats/index.ts");
    const { auditorFor } = await import("./run.ts");
    const { folderAround, isNoteFile } = await import("../../engine/audit-note.ts");
    const { contextReport } = await import("../../engine/context/report.ts");
    const { openSession } = await import("../../hosts/context/session.ts");
    const audit = auditorFor(argv);
    const withContext: typeof audit = (dir, options) => {
      const outcome = audit(dir, options);
      if (!options.withGraph || !isFolder(dir)) return outcome;
      return { ...outcome, context: contextReport(openSession(dir, { home: argv.home ?? false })) };
    };
    const run = (): Promise<void> => checkVaults(argv, withContext, FORMATTERS);
    await (argv.watch
      ? (await import("./watch.ts")).watch(
          vaultsOf(argv).map((dir) => (isNoteFile(dir) ? folderAround(dir) : dir)),
          run,
          [argv.output ?? [], (argv.also ?? []).map(({ output }) => output)].flat(),
        )
      : run());
  },
});
