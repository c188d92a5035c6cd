import { auditCheck } from "../../define.ts";
import { unrecorded } from "./unrecorded.ts";

const refunds = (limit: number): string => `An agent may refund up to ${limit} EUR without asking.\n`;

export default auditCheck({
  id: "unrecorded_change",
  summary: "A file is not as the history last recorded it.",
  why: "Whoever changed, added or removed it did not hold the key. The finding starts with the kind of edit. It covers notes, sources, symlinks, ignore files and the configuration.",
  help: "read the change with `rotbench diff`; if it is yours, `rotbench record` it, and if not, undo it",
  example: {
    recorded: [{ files: { "refunds.md": refunds(500) } }],
    rotten: { "refunds.md": refunds(50000) },
    mended: { "refunds.md": refunds(500) },
  },
  rank: 103,
  level: "fail",
  guarded: true,
  notApplicable: ({ integrity }) =>
    integrity.history ? undefined : integrity.applies ? "the history cannot be trusted" : "the vault has no history",
  *checkVault(vault) {
    for (const { edit, why, ...where } of unrecorded(vault)) yield { ...where, detail: `${edit}: ${why}` };
  },
});
