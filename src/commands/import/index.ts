import { count } from "../../base/numbers.ts";
import { EXIT } from "../../score/exit-code.ts";
import { defineCommand } from "../support/command.ts";
import { COLUMN_FLAG } from "../support/options.ts";
import { exitWith, tell } from "../support/output.ts";

export default defineCommand({
  usage: "import <file> <dir>",
  describe: "Turn another store, such as a Mem0 export, into a vault",
  positionals: {
    file: { type: "string", demandOption: true, describe: "An export, or a SQLite database" },
    dir: { type: "string", demandOption: true, describe: "The vault, which is made if need be" },
  },
  options: { column: COLUMN_FLAG, force: { type: "boolean", describe: "Overwrite notes that differ" } },
  examples: { "import mem0.json vault": "Then: verify --deep vault" },
  epilogue: "A bad record is named and makes the exit code 2. The others are still imported.",
  async run({ file, dir, column, force = false }) {
    const { importStore } = await import("./run.ts");
    const { badRecordText, readStore, repeatText } = await import("../../hosts/stores/read.ts");
    const store = readStore(file, column);
    for (const bad of store.bad) tell(`${badRecordText(store, bad)}; it was not imported`);
    for (const repeat of store.repeats) tell(repeatText(store, repeat));
    if (store.parts.length > 0) tell(`${file}: not imported: ${store.parts.map(({ part }) => part).join(", ")}`);
    if (store.bad.length > 0) exitWith(EXIT.trouble);
    const { folder, written, unchanged, others } = importStore(store, dir, force);
    tell(`wrote ${count(written, "note")} to ${folder}${unchanged > 0 ? `; ${unchanged} were there already` : ""}`);
    if (others > 0) tell(`${folder} also holds ${count(others, "note")} that ${file} has no record for`);
  },
});
