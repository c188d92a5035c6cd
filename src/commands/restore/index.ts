import { RotbenchError } from "../../base/errors.ts";
import { EXIT } from "../../score/exit-code.ts";
import { defineCommand } from "../support/command.ts";
import {
  JSON_FLAG,
  KEY_FLAG,
  ORIGIN_FLAGS,
  SIGNER_FLAG,
  VAULT_FLAG,
  valueFlag,
  wholeNumberFlag,
} from "../support/options.ts";
import { exitWith, print } from "../support/output.ts";

export default defineCommand({
  usage: "restore [notes..]",
  describe: "Go back to an entry, or undo what a source brought; --apply does it",
  positionals: {
    notes: {
      type: "string",
      array: true,
      describe: "The vault, or only these notes and folders of it",
      defaultDescription: "the whole vault",
    },
  },
  options: {
    to: wholeNumberFlag("to", "Go back to the state right after this entry"),
    source: valueFlag("source", "Undo what this source and its derivatives brought, and keep later edits"),
    apply: { type: "boolean", describe: "Change the files, and record that" },
    "keep-unrecorded": { type: "boolean", describe: "First record the unrecorded changes that are in the way" },
    key: KEY_FLAG,
    actor: ORIGIN_FLAGS.actor,
    vault: VAULT_FLAG,
    signer: SIGNER_FLAG,
    json: JSON_FLAG,
  },
  examples: {
    "restore --source forum.example": "Show the plan, and write nothing",
    "restore --to 12 refunds.md --apply": "Put one note back",
  },
  epilogue: "Exit 0: shown, or restored. Exit 1: some file cannot be restored. Exit 2: could not do the job.",
  async run(argv, style) {
    if ((argv.to === undefined) === (argv.source === undefined))
      throw new RotbenchError("restore takes either --to ENTRY or --source SOURCE");
    const { restore } = await import("./run.ts");
    const { maskedJson } = await import("../../report/printable.ts");
    const { restoreText } = await import("./report.ts");
    const words = argv.operands;
    if (words.includes("")) throw new RotbenchError("a note's name is empty");
    const report = restore(words, { ...argv, keepUnrecorded: argv["keep-unrecorded"] });
    await print(argv.json ? maskedJson(report) : restoreText(report, style));
    if (report.left.length + report.blocked.length > 0) exitWith(EXIT.rot);
  },
});
