import { RotbenchError } from "../../base/errors.ts";
import { defineCommand } from "../support/command.ts";
import { JSON_FLAG, KEY_FLAG, ORIGIN_FLAGS, VAULT_FLAG } from "../support/options.ts";
import { print } from "../support/output.ts";

export default defineCommand({
  usage: "quarantine [notes..]",
  describe: "Take notes out of the agent's reach; --release puts them back",
  positionals: { notes: { type: "string", array: true, describe: "The notes; with none, list what is held" } },
  options: {
    release: { type: "boolean", describe: "Put the notes back, with their index lines" },
    vault: VAULT_FLAG,
    key: KEY_FLAG,
    ...ORIGIN_FLAGS,
    json: JSON_FLAG,
  },
  examples: {
    "quarantine vendors.md": "Move a note away, and take it out of the index",
    "quarantine --release vendors.md": "Undo that",
    "quarantine memory": "List what is held",
  },
  async run(argv, style) {
    const { namedNotes } = await import("../support/named-notes.ts");
    const { quarantine } = await import("./run.ts");
    const { maskedJson } = await import("../../report/printable.ts");
    const { quarantineReport } = await import("./report.ts");
    const named = namedNotes(argv.operands, argv.vault);
    if (argv.release && named.paths.length === 0)
      throw new RotbenchError("name the notes to release; `rotbench quarantine` lists them");
    const report = quarantine(named, argv);
    await print(argv.json ? maskedJson(report) : quarantineReport(report, style));
  },
});
