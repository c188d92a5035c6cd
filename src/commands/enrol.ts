import { RotbenchError } from "../base/errors.ts";
import { defineCommand } from "./support/command.ts";
import { vaultOperand } from "./support/operands.ts";
import { KEY_FLAG, VAULT_ARGUMENT, valueFlag } from "./support/options.ts";
import { print, tell } from "./support/output.ts";

export default defineCommand({
  usage: "enrol [dir]",
  describe: "Let a teammate record, or give the guard, the MCP server and the hook a key",
  positionals: { dir: VAULT_ARGUMENT },
  options: {
    writer: valueFlag(
      "writer",
      "The writer's key file, made if need be, or its public key (default: ~/.config/rotbench/writer_key)",
    ),
    owner: valueFlag("owner", "The public key of a teammate or a second laptop, which gets an owner's rights"),
    revoke: { type: "boolean", describe: "Stop that key from recording. What it has recorded stays" },
    key: KEY_FLAG,
  },
  epilogue: "A writer can record notes. It cannot approve a configuration, lift a quarantine or erase.",
  async run(argv) {
    const { readSigner, writerKeyPath } = await import("../integrity/keys.ts");
    const { enrol } = await import("../history/enrol.ts");
    const { ownerWriter } = await import("../history/record.ts");
    const owner = ownerWriter(await vaultOperand(argv), argv.key);
    // Unlike a writer's, a teammate's key is never made here.
    const teammate = argv.owner && readSigner(argv.owner, owner.history.dataDir.vaultDir.root);
    const names = { owner: teammate, writer: argv.writer ?? (teammate ? undefined : writerKeyPath()) };
    if (teammate && teammate === argv.writer?.toLowerCase()) throw new RotbenchError("a writer needs a key of its own");
    for (const role of ["owner", "writer"] as const) {
      const name = names[role];
      if (name === undefined) continue;
      const { key, changed } = enrol(owner, name, { revoke: argv.revoke, role });
      const result = argv.revoke
        ? "barred from recording"
        : role === "owner"
          ? "enrolled with an owner's rights"
          : "enrolled";
      await print(`${key}\n`);
      tell(`this key ${changed ? "is now" : "was already"} ${result}`);
    }
    if (teammate && owner.history.tracking) tell("commit .rotbench, so that other copies learn of this");
  },
});
