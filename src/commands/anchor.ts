import { count } from "../base/numbers.ts";
import { defineCommand } from "./support/command.ts";
import { vaultOperand } from "./support/operands.ts";
import { SIGNER_FLAG, VAULT_ARGUMENT, valueFlag } from "./support/options.ts";
import { print, tell } from "./support/output.ts";

export default defineCommand({
  usage: "anchor [dir]",
  describe: "Publish the history's checkpoints to a witness",
  positionals: { dir: VAULT_ARGUMENT },
  options: {
    to: {
      ...valueFlag("to", "The witness: a git remote, or a folder on other storage for this vault alone"),
      demandOption: true,
    },
    signer: SIGNER_FLAG,
  },
  examples: {
    "anchor memory --to /mnt/witness": "Then: audit --witness /mnt/witness",
    "anchor --to origin": "Push them to a branch of their own",
  },
  epilogue: "Only hashes, counts and branch names leave the vault. A history that contradicts the witness is refused.",
  async run(argv) {
    const { anchor } = await import("../history/anchor.ts");
    const { checkpoint, entries, witness, isNew } = anchor(await vaultOperand(argv), argv.to, argv.signer);
    await print(checkpoint.text);
    tell(`${witness} ${isNew ? "now" : "already"} vouches for ${count(entries, "entry", "entries")}`);
  },
});
