import { printableJson } from "../../base/escape.ts";
import { maskSecrets } from "../../notes/masking/mask-secrets.ts";
import { defineCommand } from "../support/command.ts";
import { vaultOperand } from "../support/operands.ts";
import { COLUMN_FLAG, JSON_FLAG, KEY_FLAG, ORIGIN_FLAGS, pathList } from "../support/options.ts";
import { print, tell } from "../support/output.ts";

export default defineCommand({
  usage: "record [what..]",
  describe: "Add what changed to the vault's signed history",
  positionals: { what: pathList("A project, a folder of notes or a store's file; or notes of a recorded vault") },
  options: {
    key: KEY_FLAG,
    ...ORIGIN_FLAGS,
    "derived-from": {
      type: "string",
      array: true,
      requiresArg: true,
      describe: "The notes that the changes were written from",
    },
    column: COLUMN_FLAG,
    json: JSON_FLAG,
  },
  examples: {
    "record memory": "Start a history, or sign off your own edits",
    "record CLAUDE.md": "Accept one change, and leave the others",
    "record --actor bot --source URL": "Say where the changes came from",
  },
  epilogue: "It signs whatever has changed. Read `rotbench diff` first if others can write to the vault.",
  async run(argv, style) {
    const { defaultKeyPath, isReadableByOthers } = await import("../../integrity/keys.ts");
    const { ownerWriter, record } = await import("../../history/record.ts");
    const { recordReport } = await import("./report.ts");
    const { key = defaultKeyPath(), actor, source, "derived-from": derivedFrom } = argv;
    const { recordsOf } = await import("../../history/record-store.ts");
    const named = (await import("./notes.ts")).notesAmong(argv.operands);
    const target = named?.dir ?? (await vaultOperand(argv));
    const storeRecords = recordsOf(target, argv.column);
    const recorded = record(
      ownerWriter(target, key, storeRecords),
      { actor, source, derivedFrom, notes: named?.notes },
      storeRecords,
    );
    const masked = recorded.changes.map((change) => ({ ...change, note: change.note && maskSecrets(change.note) }));
    await print(argv.json ? `${printableJson({ ...recorded, changes: masked }, 2)}\n` : recordReport(recorded, style));
    if (isReadableByOthers(key)) tell(`other users can read ${key}; run chmod 600 on it`);
  },
});
