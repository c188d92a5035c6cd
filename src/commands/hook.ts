import { RotbenchError } from "../base/errors.ts";
import { defineCommand } from "./support/command.ts";
import { oneFolder, SIGNER_FLAG, TODAY_FLAG, VAULT_ARGUMENT, valueFlag } from "./support/options.ts";
import { tell } from "./support/output.ts";

// An event never gets here: src/cli.ts hands it to hook-event.ts.
export default defineCommand({
  usage: "hook [action] [dir]",
  describe: "Check what Claude Code reads from its memory and writes to it",
  positionals: {
    action: { choices: ["install", "uninstall"], describe: "With neither, answer the event on stdin" },
    dir: VAULT_ARGUMENT,
  },
  options: {
    local: { type: "boolean", describe: "Use .claude/settings.local.json, which is not shared" },
    user: { type: "boolean", describe: "Use ~/.claude/settings.json, for every project" },
    signer: SIGNER_FLAG,
    key: valueFlag("key", "For an event, the writer's key file; for install, the owner's, to enrol the writer"),
    writer: valueFlag("writer", "For install, the writer's key file (default: ~/.config/rotbench/writer_key)"),
    config: valueFlag("config", "The configuration file (default: .rotbench/config.yaml)"),
    today: TODAY_FLAG,
  },
  epilogue: "For an event, exit 2 blocks the call, and exit 0 with no output lets it pass.",
  async run(argv) {
    if (argv.action === undefined) throw new RotbenchError("for an event, `hook` must come first: rotbench hook [DIR]");
    const { install, uninstall } = await import("../guard/hook/install.ts");
    const dir = oneFolder({ ...argv, operands: argv.operands.slice(1) });
    for (const line of (argv.action === "install" ? install : uninstall)({ ...argv, dir })) tell(line);
  },
});
