import { RotbenchError } from "../../base/errors.ts";
import { printableJson } from "../../base/escape.ts";
import { cleanUpOnSignal } from "../../base/fs/scratch.ts";
import { defineCommand } from "../support/command.ts";
import { JSON_FLAG } from "../support/options.ts";
import { exitWith, print } from "../support/output.ts";
import { progressBar } from "../support/progress.ts";

const NAMES = { type: "string", array: true, requiresArg: true } as const;

export default defineCommand({
  usage: "drill",
  describe: "Tamper with sample stores, and show which set-up notices what",
  options: {
    target: { ...NAMES, describe: "Drill only this store, such as witnessed (repeatable)" },
    edit: { ...NAMES, describe: "Make only this edit, such as truncate (repeatable)" },
    json: JSON_FLAG,
  },
  examples: {
    drill: "Make every edit to every store",
    "drill --target signed --edit truncate": "Make one edit to one store",
  },
  epilogue:
    "It works in temporary folders, with keys of its own.\nExit 0: it ran. Exit 1: an untouched store raised an alarm. Exit 2: could not run all of it.",
  async run(argv, style) {
    if (argv.operands.length > 0) throw new RotbenchError("drill takes no folder: it makes stores of its own");
    const { selectByName, TARGETS } = await import("./catalogue.ts");
    const { EDITS } = await import("./edits.ts");
    const { drill, drillExitCode } = await import("./run.ts");
    const { scorecardText } = await import("./scorecard.ts");
    const [targets, edits] = [selectByName(TARGETS, "target", argv.target), selectByName(EDITS, "edit", argv.edit)];
    for (const target of argv.target ? targets : []) {
      const why = await target.unavailable?.();
      if (why !== undefined) throw new RotbenchError(`cannot drill ${target.name}: ${why}`);
    }
    const bar = progressBar("edits");
    cleanUpOnSignal(() => bar?.clear());
    const card = await drill(targets, edits, bar?.update).finally(bar?.clear);
    exitWith(drillExitCode(card));
    await print(argv.json ? `${printableJson(card, 2)}\n` : scorecardText(card, style));
  },
});
