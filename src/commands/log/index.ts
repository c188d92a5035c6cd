import fs from "node:fs";
import { defineCommand } from "../support/command.ts";
import { HISTORY_FLAGS, targetAndVault } from "../support/operands.ts";
import { pathList, valueFlag } from "../support/options.ts";
import { print } from "../support/output.ts";

const isPath = (word: string): boolean => /^$|[./\\]/.test(word) || fs.existsSync(word);

export default defineCommand({
  usage: "log [what..]",
  describe: "Show the history of a vault, a note or a topic",
  positionals: { what: pathList("[DIR | NOTE]") },
  options: {
    topic: valueFlag("topic", "Show the lines about these words, in any note"),
    actor: valueFlag("actor", "Only entries by this actor, or by the key that starts so"),
    source: valueFlag("source", "Only entries whose source holds this text"),
    all: { type: "boolean", describe: "List every entry; do not collapse large batches" },
    ...HISTORY_FLAGS,
  },
  examples: {
    "log memory": "Who changed what, oldest first",
    "log refunds.md": "One note, even if it is deleted",
    'log --topic "refund limit"': "When a fact came in, and when it flipped",
  },
  async run(argv, style) {
    const { log } = await import("../../history/timeline/timeline.ts");
    const { timelineJson, timelineText } = await import("./report.ts");
    const { operands, vault, actor, source, signer, all = false } = argv;
    // A topic of several words may come without quotes.
    const topic = argv.topic && [argv.topic, ...operands.filter((word) => !isPath(word))].join(" ");
    const paths = topic ? operands.filter(isPath) : operands;
    const timeline = log({ ...targetAndVault("log", paths, vault), topic, actor, source, signer });
    await print(argv.json ? timelineJson(timeline) : timelineText(timeline, all, style));
  },
});
