import { RotbenchError } from "../../base/errors.ts";
import { defineCommand } from "../support/command.ts";
import { print } from "../support/output.ts";

export default defineCommand({
  usage: "explain [check]",
  describe: "Say what a check means and how to mend it, or list the checks",
  positionals: { check: { type: "string", describe: "A check's name, such as broken_link" } },
  async run({ check }, style) {
    const { catalogue } = await import("../../engine/catalogue.ts");
    const { checkList, explanation } = await import("./report.ts");
    if (check === undefined) return print(checkList(catalogue(), style));
    const entries = catalogue().filter((entry) => entry.check.id === check.toLowerCase().replaceAll("-", "_"));
    if (entries.length === 0) throw new RotbenchError(`there is no check "${check}"; \`rotbench explain\` lists them`);
    return print(entries.map((entry) => explanation(entry, style)).join("\n"));
  },
});
