import { RotbenchError } from "../../base/errors.ts";
import { isFolder } from "../../base/fs/real-path.ts";
import { maskSecrets } from "../../notes/masking/mask-secrets.ts";
import { defineCommand } from "../support/command.ts";
import { JSON_FLAG, TODAY_FLAG, VAULT_ARGUMENT, valueFlag } from "../support/options.ts";
import { print, tell, wantsColour } from "../support/output.ts";

function meansFolder(word: string): boolean {
  return /[\\/]$/.test(word) || isFolder(word);
}

/** Sorts out the word after --register, which is the folder to search if it is a folder, and else the file to write. */
function targetsOf(
  named: readonly string[],
  register: unknown,
  output: string | undefined,
): { readonly dir: string | undefined; readonly file: string | undefined } {
  if (Array.isArray(register)) throw new RotbenchError("--register is given more than once");
  const word = typeof register === "string" && register !== "" && register !== "-" ? [register] : [];
  const [dir, otherDir] = [...named, ...word.filter(meansFolder)];
  const [file, otherFile] = [...word.filter((name) => !meansFolder(name)), ...(output === undefined ? [] : [output])];
  if (otherDir !== undefined) throw new RotbenchError(`inventory takes one folder, not both ${dir} and ${otherDir}`);
  if (otherFile !== undefined)
    throw new RotbenchError(`${file} is no folder, and --output already names the file to write`);
  return { dir, file };
}

export default defineCommand({
  usage: "inventory [dir]",
  describe: "List the agent memory of a project, or of this account",
  positionals: { dir: VAULT_ARGUMENT },
  options: {
    home: { type: "boolean", describe: "Also look where each host keeps memory under your home folder" },
    register: {
      type: "string",
      describe: "Write a YAML audit register with a decision on each store: to this file, or else to stdout",
    },
    output: valueFlag("output", "Write the report, or the register, to this file"),
    json: JSON_FLAG,
    signer: valueFlag("signer", "The key that signatures must be by: 64 hex digits, or a key file"),
    today: TODAY_FLAG,
  },
  examples: {
    "inventory --home": "List this project's memory and this account's",
    "inventory --register register.yaml": "Approve, restrict or reject each store",
  },
  epilogue: "Exit 0: done, whatever was found. Exit 2: could not do the job.",
  async run(argv) {
    const { collectInventory } = await import("./collect.ts");
    const { registerOf, registerYaml } = await import("./register.ts");
    const { destination } = await import("../support/destination.ts");
    const { inventoryTable } = await import("./table.ts");
    const { printableJson } = await import("../../base/escape.ts");
    const { withProgress } = await import("../support/progress.ts");
    const { styleFor } = await import("../../report/style.ts");
    const { dir, file } = targetsOf(argv.operands, argv.register, argv.output);
    const out = destination(file);
    const inventory = withProgress((onProgress) => collectInventory(dir, { ...argv, onProgress }));
    const register = typeof argv.register === "string" ? registerOf(inventory) : undefined;
    const report = (colour: boolean): string =>
      argv.json
        ? `${printableJson(register ?? inventory, 2)}\n`
        : inventoryTable(inventory, { dir: maskSecrets(dir ?? "."), style: styleFor(colour) }, register !== undefined);
    if (file === undefined) return out.write(register && !argv.json ? registerYaml(register) : report(wantsColour()));
    out.addSources(
      ".",
      inventory.stores.map(({ path }) => path),
    );
    await out.write(register ? registerYaml(register) : report(false));
    out.close();
    if (register) await print(report(wantsColour()));
    tell(`wrote ${file}`);
  },
});
