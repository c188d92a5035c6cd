import { RotbenchError } from "../base/errors.ts";
import { command } from "./support/options.ts";
import { print, wantsColour } from "./support/output.ts";

export default command({
  command: "explain [check]",
  describe: "Say what a check means and how to mend it, or list the checks",
  builder: (yargs) => yargs.positional("check", { type: "string", describe: "A check's name, such as broken_link" }),
  async handler({ check }) {
    const { catalogue } = await import("../engine/catalogue.ts");
    const { checkList, explanation } = await import("../report/explanation.ts");
    const { styleFor } = await import("../report/style.ts");
    const style = styleFor(wantsColour());
    if (check === undefined) return print(checkList(catalogue(), style));
    const entries = catalogue().filter((entry) => entry.check.id === check.toLowerCase().replaceAll("-", "_"));
    if (entries.length === 0) throw new RotbenchError(`there is no check "${check}"; \`rotbench explain\` lists them`);
    return print(entries.map((entry) => explanation(entry, style)).join("\n"));
  },
});
