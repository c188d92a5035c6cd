import fs from "node:fs";
import { defineCommand } from "../support/command.ts";
import { valueFlag } from "../support/options.ts";
import { print } from "../support/output.ts";
import { readSubject, SUBJECT_FLAGS, wordsOf } from "../support/subject.ts";

const isPath = (word: string): boolean => /^$|[./\\]/.test(word) || fs.existsSync(word);

export default defineCommand({
  usage: "log [what..]",
  describe: "Show the history of a vault, a note or a topic",
  positionals: { what: { type: "string", array: true, describe: "[DIR | NOTE]", defaultDescription: "." } },
  options: {
    topic: valueFlag("topic", "Show the lines about these words, in any note"),
    actor: valueFlag("actor", "Only entries by this actor, or by the key that starts so"),
    source: valueFlag("source", "Only entries whose source holds this text"),
    all: { type: "boolean", describe: "List every entry; do not collapse large batches" },
    ...SUBJECT_FLAGS,
  },
  examples: {
    "log memory": "Who changed what, oldest first",
    "log refunds.md": "One note, even if it is deleted",
    'log --topic "refund limit"': "When a fact came in, and when it flipped",
  },
  async run(argv, style) {
    const { log } = await import("../../history/timeline/timeline.ts");
    const { timelineText } = await import("./text.ts");
    const { timelineJson } = await import("./json.ts");
    const { actor, source, signer, all = false } = argv;
    const words = wordsOf(argv);
    // A topic of several words may come without quotes.
    const topic = argv.topic && [argv.topic, ...words.filter((word) => !isPath(word))].join(" ");
    const timeline = log({ ...readSubject(argv, topic ? words.filter(isPath) : words), topic, actor, source, signer });
    await print(argv.json ? timelineJson(timeline) : timelineText(timeline, all, style));
  },
});
