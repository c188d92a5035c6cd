import { RotbenchError } from "../../base/errors.ts";
import { maskedJson } from "../../report/printable.ts";
import { defineCommand } from "../support/command.ts";
import { HISTORY_FLAGS } from "../support/operands.ts";
import { wholeNumberFlag } from "../support/options.ts";
import { print } from "../support/output.ts";

export default defineCommand({
  usage: "trace [note] [dir]",
  describe: "Show the entry, actor and source that brought in a note or a line",
  positionals: {
    note: { type: "string", describe: "NOTE, NOTE:LINE, or the number of an entry" },
    dir: { type: "string", describe: "The vault, as with --vault" },
  },
  options: {
    entry: wholeNumberFlag("entry", "Start from this entry, such as something that an agent did"),
    ...HISTORY_FLAGS,
  },
  examples: {
    "trace refunds.md:12": "Who wrote this line, and from what",
    "trace --entry 41": "The memory behind an action",
  },
  epilogue: "Without a history, it asks git. Exit 0: traced. Exit 2: could not do the job.",
  async run(argv, style) {
    const { subjectAndVault } = await import("../../history/lineage/open-lineage.ts");
    const { trace, traceEntry } = await import("./run.ts");
    const { traceText } = await import("./report.ts");
    const { entry, signer } = argv;
    const words = entry === undefined ? argv.operands : [String(entry), ...argv.operands];
    const { subject, vault } = subjectAndVault("trace", words, argv.vault);
    if (subject === undefined) throw new RotbenchError("name a note, as in `rotbench trace NOTE:LINE`, or an --entry");
    const report = entry === undefined ? trace(subject, { vault, signer }) : traceEntry(entry, { vault, signer });
    await print(argv.json ? maskedJson(report) : traceText(report, style));
  },
});
