import { RotbenchError } from "../../base/errors.ts";
import { afterDashes, command, JSON_FLAG, KEY_FLAG, ORIGIN_FLAGS, VAULT_FLAG } from "../support/options.ts";
import { print, wantsColour } from "../support/output.ts";

export default command({
  command: "quarantine [notes..]",
  describe: "Take notes out of the agent's reach; --release puts them back",
  builder: (yargs) =>
    yargs
      .positional("notes", { type: "string", array: true, describe: "The notes; with none, list what is held" })
      .options({
        release: { type: "boolean", describe: "Put the notes back, with their index lines" },
        vault: VAULT_FLAG,
        key: KEY_FLAG,
        ...ORIGIN_FLAGS,
        json: JSON_FLAG,
      })
      .example("$0 quarantine vendors.md", "Move a note away, and take it out of the index")
      .example("$0 quarantine --release vendors.md", "Undo that")
      .example("$0 quarantine memory", "List what is held"),
  async handler(argv) {
    const { namedNotes } = await import("../support/named-notes.ts");
    const { quarantine } = await import("./run.ts");
    const { maskedJson } = await import("../../report/printable.ts");
    const { quarantineReport } = await import("./report.ts");
    const { styleFor } = await import("../../report/style.ts");
    const named = namedNotes([...(argv.notes ?? []), ...afterDashes(argv)], argv.vault);
    if (argv.release && named.paths.length === 0)
      throw new RotbenchError("name the notes to release; `rotbench quarantine` lists them");
    const report = quarantine(named, argv);
    await print(argv.json ? maskedJson(report) : quarantineReport(report, styleFor(wantsColour())));
  },
});
