import { defineCommand } from "../support/command.ts";
import { JSON_FLAG, KEY_FLAG, oneFolder, SIGNER_FLAG, VAULT_ARGUMENT } from "../support/options.ts";
import { print } from "../support/output.ts";

export default defineCommand({
  usage: "status [dir]",
  describe: "Say what is protected, what changed, and what to run next",
  positionals: { dir: VAULT_ARGUMENT },
  options: { key: KEY_FLAG, signer: SIGNER_FLAG, json: JSON_FLAG },
  epilogue: "It changes nothing, and exits 0 whatever it finds. `rotbench audit` is the gate.",
  async run(argv, style) {
    const { maskedJson } = await import("../../report/printable.ts");
    const { placesOf } = await import("./places.ts");
    const { nextLines, statusLines } = await import("./report.ts");
    const { statusOf } = await import("./status.ts");
    const status = statusOf(placesOf(argv.operands.length > 0 ? oneFolder(argv) : undefined), argv);
    await print(
      argv.json ? maskedJson(status) : [...statusLines(status, style), "", ...nextLines(status, style), ""].join("\n"),
    );
  },
});
