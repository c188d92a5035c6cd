import { count } from "../base/numbers.ts";
import { defineCommand } from "./support/command.ts";
import { KEY_FLAG, oneFolder } from "./support/options.ts";
import { print, tell } from "./support/output.ts";

export default defineCommand({
  usage: "sign [dir]",
  describe: "Sign a vault as it stands, and print the public key",
  positionals: { dir: { type: "string", describe: "A folder of Markdown notes", defaultDescription: "." } },
  options: { key: KEY_FLAG },
  epilogue: "Writes .hsm/vault.sig. Check it with `rotbench verify --signer KEY`.",
  async run(argv) {
    const { defaultKeyPath, isReadableByOthers } = await import("../integrity/keys.ts");
    const { signVault } = await import("../vault/signing.ts");
    const dir = oneFolder(argv);
    const key = argv.key ?? defaultKeyPath();
    const { signer, files, uncovered } = signVault(dir, key);
    await print(`${signer}\n`);
    tell(`signed ${count(files, "file")} in ${dir}`);
    for (const note of uncovered)
      tell(`not signed: ${note} (the standard signs only regular files whose names end in .md)`);
    if (uncovered.length > 0) tell("--signer fails what is not signed; `rotbench record` covers it for `audit`");
    if (isReadableByOthers(key)) tell(`other users can read ${key}; run chmod 600 on it`);
  },
});
