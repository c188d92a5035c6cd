import { defineCommand } from "../support/command.ts";
import { EXIT_CODES, pathList } from "../support/options.ts";
import { VERIFY_FLAGS } from "./flags.ts";

export default defineCommand({
  usage: "verify [dirs..]",
  describe: "Score a vault by the RotBench standard",
  positionals: { dirs: pathList("Folders of Markdown notes") },
  options: VERIFY_FLAGS,
  examples: { "verify ~/memory": "Read the findings", "verify --deep --json ~/memory": "Gate CI or cron" },
  epilogue: EXIT_CODES,
  async run(argv) {
    const { FORMATTERS } = await import("../../report/formats/index.ts");
    await (await import("./run.ts")).verifyVaults(argv, FORMATTERS);
  },
});
