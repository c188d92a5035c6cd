import path from "node:path";
import { defineCommand } from "./support/command.ts";
import { EXIT_CODES, SCORING_FLAGS, specFlag } from "./support/options.ts";
import { tell } from "./support/output.ts";

export default defineCommand({
  usage: "verify [dirs..]",
  describe: "Score a vault by the RotBench standard",
  positionals: {
    dirs: { type: "string", array: true, describe: "Folders of Markdown notes", defaultDescription: "." },
  },
  options: {
    deep: {
      type: "boolean",
      describe: "Also check the signature, recall and the search index (--signer implies it)",
    },
    spec: specFlag("The version of the standard (default: the first)"),
    ...SCORING_FLAGS,
  },
  examples: { "verify ~/memory": "Read the findings", "verify --deep --json ~/memory": "Gate CI or cron" },
  epilogue: EXIT_CODES,
  async run(argv) {
    const { formatOf, scoreFolders } = await import("./support/scoring.ts");
    const { verifyVault } = await import("../engine/verify.ts");
    const { standardReport } = await import("../report/json.ts");
    const { terminalReport } = await import("../report/terminal.ts");
    const { UNDECODABLE_REASON } = await import("../base/fs/decode.ts");
    const advise = formatOf(argv) === "text" ? (await import("./support/foreign-layout.ts")).auditHint : undefined;
    const garbled: string[] = [];
    await scoreFolders(argv, {
      score(dir, onProgress) {
        const outcome = verifyVault(dir, { ...argv, onProgress, withGraph: formatOf(argv) === "html" }, advise);
        for (const note of outcome.undecodable) garbled.push(path.join(dir, note));
        return outcome;
      },
      json: standardReport,
      terminal: terminalReport,
    });
    for (const file of garbled) tell(`${file} was read garbled: ${UNDECODABLE_REASON}`);
  },
});
