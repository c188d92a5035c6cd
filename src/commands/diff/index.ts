import fs from "node:fs";
import { RotbenchError } from "../../base/errors.ts";
import { defineCommand } from "../support/command.ts";
import { HISTORY_FLAGS, targetAndVault } from "../support/operands.ts";
import { COLUMN_FLAG, pathList, wholeNumberFlag } from "../support/options.ts";
import { print } from "../support/output.ts";

const ENTRIES = /^\d+(?:\.\.\d+)?$/;

/** Takes the entries off the end of the words. A first word that names a folder or file is that. */
function takeEntries(words: string[]): number[] {
  const names = words.findLastIndex((word, i) => !ENTRIES.test(word) || (i === 0 && fs.existsSync(word))) + 1;
  return words.splice(names).flatMap((word) => word.split("..").map(Number));
}

export default defineCommand({
  usage: "diff [what..]",
  describe: "Show what changed since the last record, or between two entries",
  positionals: { what: pathList("[DIR | NOTE] [FROM [TO]]") },
  options: {
    from: wholeNumberFlag("from", "Compare the state after this entry (default: the newest)"),
    to: wholeNumberFlag("to", "With the state after this entry (default: the folder)"),
    column: COLUMN_FLAG,
    ...HISTORY_FLAGS,
  },
  examples: {
    "diff memory": "What `record` would sign",
    "diff refunds.md 12": "One note, from entry 12 to now",
    "diff 12 15": "What entries 13 to 15 did",
  },
  epilogue: "Exit 0, whatever the differences. `rotbench log` gives the numbers of entries.",
  async run(argv, style) {
    const { diff } = await import("../../history/timeline/diff.ts");
    const { comparisonJson, comparisonText } = await import("./report.ts");
    const { vault, signer, column } = argv;
    const words = [...argv.operands];
    const entries = takeEntries(words);
    const [from, to] = [argv.from ?? entries.shift(), argv.to ?? entries.shift()];
    if (entries.length > 0) throw new RotbenchError("diff takes at most two entries");
    if (words.length === 2 && !fs.existsSync(`${words[0]}/.`) && !fs.existsSync(`${words[0]}.rotbench`))
      throw new RotbenchError(`an entry is a whole number, not "${words[1]}"`);
    const comparison = diff({ ...targetAndVault("diff", words, vault), signer, column, from, to });
    if (argv.json) await print(comparisonJson(comparison));
    else for (const text of comparisonText(comparison, style)) await print(text);
  },
});
