import { defineCommand } from "./support/command.ts";
import { vaultOperand } from "./support/operands.ts";
import { KEY_FLAG, VAULT_ARGUMENT, valueFlag } from "./support/options.ts";
import { print, tell } from "./support/output.ts";

export default defineCommand({
  usage: "enrol [dir]",
  describe: "Give the guard, the MCP server and the hook a key of their own",
  positionals: { dir: VAULT_ARGUMENT },
  options: {
    writer: valueFlag(
      "writer",
      "The writer's key file, made if need be, or its public key (default: ~/.config/rotbench/writer_key)",
    ),
    revoke: { type: "boolean", describe: "Stop that key from recording. What it has recorded stays" },
    key: KEY_FLAG,
  },
  epilogue: "A writer can record notes. It cannot approve a configuration, lift a quarantine or erase.",
  async run(argv) {
    const { writerKeyPath } = await import("../integrity/keys.ts");
    const { enrol } = await import("../history/enrol.ts");
    const { ownerWriter } = await import("../history/record.ts");
    const owner = ownerWriter(await vaultOperand(argv), argv.key);
    const { key, changed } = enrol(owner, argv.writer ?? writerKeyPath(), { revoke: argv.revoke });
    await print(`${key}\n`);
    tell(`this key ${changed ? "is now" : "was already"} ${argv.revoke ? "barred from recording" : "enrolled"}`);
  },
});
