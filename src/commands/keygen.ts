import { defineCommand } from "./support/command.ts";
import { KEY_FLAG } from "./support/options.ts";
import { print, tell } from "./support/output.ts";

export default defineCommand({
  usage: "keygen",
  describe: "Make a signing key, and print its public half",
  options: { key: KEY_FLAG },
  epilogue:
    "A key is never overwritten. It is refused beside Markdown notes, and below a folder that is marked as a vault\n(by .hsm, .obsidian, MEMORY.md and the like). `sign` refuses any key inside the vault that it signs.",
  async run({ key }) {
    const { createKey, defaultKeyPath } = await import("../integrity/keys.ts");
    const file = key ?? defaultKeyPath();
    await print(`${createKey(file)}\n`);
    tell(`wrote the key to ${file}; keep it where the agent cannot read it`);
  },
});
