import { RotbenchError } from "../../base/errors.ts";
import { defineCommand } from "../support/command.ts";
import { KEY_FLAG, oneFolder, VAULT_ARGUMENT, valueFlag } from "../support/options.ts";

const MODES = ["undo", "replace-key", "take-over", "restore-history", "accept-rollback", "new-history"] as const;

export default defineCommand({
  usage: "protect [dir]",
  describe: "Set up keys, a signed history and the hook, in one step",
  positionals: { dir: VAULT_ARGUMENT },
  options: {
    signer: valueFlag("signer", "In a clone, the owner's public key (default: the one that the history names)"),
    key: KEY_FLAG,
    undo: { type: "boolean", describe: "Take the hook away, and keep the keys and the history" },
    "replace-key": { type: "boolean", describe: "Replace your own key, and keep the history" },
    "take-over": valueFlag("take-over", "Become the owner in place of this public key, which is lost"),
    "restore-history": { type: "boolean", describe: "Put back a deleted history from its private copy" },
    "accept-rollback": { type: "boolean", describe: "Go on from an older copy that you put back on purpose" },
    "new-history": { type: "boolean", describe: "Move a broken history aside, and start another" },
  },
  examples: {
    protect: "Protect this project and its auto memory",
    "protect --signer HEX": "The same in a clone, with the key that the owner gave you",
  },
  epilogue: "It can be run again. Exit 0: done. Exit 1: it left poison unsigned. Exit 2: could not do the job.",
  async run(argv, style) {
    const [mode, other] = MODES.filter((name) => argv[name]);
    if (other) throw new RotbenchError(`give --${mode} or --${other}, not both`);
    const { protect } = await import("./run.ts");
    await protect(argv.operands.length > 0 ? oneFolder(argv) : undefined, mode, argv, style);
  },
});
