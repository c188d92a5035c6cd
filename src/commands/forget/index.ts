import path from "node:path";
import { RotbenchError } from "../../base/errors.ts";
import { UNDECODABLE_REASON } from "../../base/fs/decode.ts";
import { EXIT } from "../../score/exit-code.ts";
import { defineCommand } from "../support/command.ts";
import {
  JSON_FLAG,
  KEY_FLAG,
  ORIGIN_FLAGS,
  SIGNER_FLAG,
  TODAY_FLAG,
  VAULT_FLAG,
  valueFlag,
} from "../support/options.ts";
import { exitWith, print } from "../support/output.ts";

async function verify(file: string, vault: string | undefined, signer: string | undefined): Promise<void> {
  const { findVault, recordedFolderAround } = await import("../../history/find-vault.ts");
  const { verifyReceipt } = await import("./receipts.ts");
  const { shownPath } = await import("../../report/printable.ts");
  const { ok, why } = verifyReceipt(file, findVault(vault ?? recordedFolderAround(path.resolve(file, ".."))), signer);
  await print(`${shownPath(`${file} ${ok ? "is valid" : "is not valid"}: ${why}`)}\n`);
  if (!ok) exitWith(EXIT.rot);
}

export default defineCommand({
  usage: "forget [notes..]",
  describe: "Show what erasing notes would remove; --apply erases them for good",
  positionals: {
    notes: { type: "string", array: true, describe: "The notes; or the vault, with --subject or --expired" },
  },
  options: {
    subject: valueFlag("subject", "Forget the notes that are about this person"),
    expired: { type: "boolean", describe: "Forget the notes that are past their expiry or retention" },
    redact: {
      type: "boolean",
      describe: "Also blank the lines of other notes that mention them, as in daily logs",
    },
    apply: { type: "boolean", describe: "Erase, and write a signed receipt" },
    export: valueFlag("export", "First write the notes, their old versions, origins and mentions to this new file"),
    receipt: valueFlag("receipt", "Write the receipt to this new file (default: under .rotbench/receipts)"),
    verify: {
      conflicts: ["subject", "expired", "redact", "apply", "export", "receipt", "json"],
      ...valueFlag("verify", "Check this receipt, and erase nothing"),
    },
    signer: SIGNER_FLAG,
    vault: VAULT_FLAG,
    key: KEY_FLAG,
    actor: ORIGIN_FLAGS.actor,
    config: valueFlag("config", "The configuration file (default: .rotbench/config.yaml in the folder)"),
    today: TODAY_FLAG,
    json: JSON_FLAG,
  },
  examples: {
    "forget --subject ines": "Show what would go, and what would remain",
    "forget ines.md --apply": "Erase a note",
  },
  epilogue: "Exit 0: shown, or erased. Exit 1: the receipt is not valid. Exit 2: could not do the job.",
  async run(argv, style) {
    const { namedNotes } = await import("../support/named-notes.ts");
    const args = argv.operands;
    if (argv.verify !== undefined) {
      if (args.length > 1) throw new RotbenchError("--verify takes a receipt, and at most one folder");
      return verify(argv.verify, argv.vault ?? args[0], argv.signer);
    }
    const { forget } = await import("./run.ts");
    const { forgetReport } = await import("./report.ts");
    const { maskedJson } = await import("../../report/printable.ts");
    const report = forget(namedNotes(args, argv.vault), argv);
    await print(argv.json ? maskedJson(report) : forgetReport(report, style));
    const [unread] = report.undecodable ?? [];
    // "No match" would pass for "nothing is held about this person".
    if (argv.subject !== undefined && report.notes.length === 0 && unread !== undefined)
      throw new RotbenchError(`cannot tell whether ${unread} is about the subject: ${UNDECODABLE_REASON}`);
  },
});
