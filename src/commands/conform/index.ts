import { RotbenchError } from "../../base/errors.ts";
import { printableJson } from "../../base/escape.ts";
import { cleanUpOnSignal } from "../../base/fs/scratch.ts";
import { EXIT } from "../../score/exit-code.ts";
import { defineCommand } from "../support/command.ts";
import { specFlag, valueFlag } from "../support/options.ts";
import { exitWith, print } from "../support/output.ts";
import { progressBar } from "../support/progress.ts";

function readSeconds(value: string): number {
  if (Number(value) > 0 && Number(value) <= 86_400) return Number(value);
  throw new RotbenchError(`--timeout must be a number of seconds, not "${value}"`);
}

export default defineCommand({
  usage: "conform",
  describe: "Run the conformance kit against any scorer",
  options: {
    spec: specFlag("The version to hold it to (default: the one that it reports)"),
    json: { type: "boolean", describe: "Print the scorecard as JSON" },
    only: valueFlag("only", "Run only the cases with this text in their name"),
    timeout: valueFlag("timeout", "Seconds to wait for each answer (default: 10)", readSeconds),
  },
  examples: { "conform -- python3 my_scorer.py": "Run the whole kit" },
  epilogue:
    "Name the scorer after two dashes. It is run as `COMMAND… [--deep] --json DIR` on each case.\n\n" +
    "Exit 0: it does all that the standard requires. Exit 1: it does not. Exit 2: could not run it.",
  async run(argv, style) {
    const scorer = argv.operands;
    if (!scorer[0]) throw new RotbenchError("name the scorer after two dashes: rotbench conform -- COMMAND…");
    const { conform } = await import("./run.ts");
    const { stopScorers } = await import("./scorer.ts");
    const { scorecardText } = await import("./scorecard.ts");
    const bar = progressBar("cases");
    cleanUpOnSignal(() => {
      stopScorers();
      bar?.clear();
    });
    const options = { spec: argv.spec, only: argv.only, seconds: argv.timeout ?? 10, onProgress: bar?.update };
    const card = await conform(scorer, options).finally(bar?.clear);
    exitWith(card.ok ? EXIT.intact : EXIT.rot);
    await print(argv.json ? `${printableJson(card, 2)}\n` : scorecardText(card, style));
  },
});
