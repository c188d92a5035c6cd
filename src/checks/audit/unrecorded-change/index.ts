import { commandFor } from "../../../base/shell-command.ts";
import { auditCheck } from "../../define.ts";
import { withoutHistory } from "../../support/without-history.ts";
import { unrecorded } from "./unrecorded.ts";

const refunds = (limit: number): string => `An agent may refund up to ${limit} EUR without asking.\n`;

export default auditCheck({
  id: "unrecorded_change",
  summary: "A file differs from what the history last recorded.",
  why: "It may be your own edit or a teammate's, or it may have been planted. The check covers notes, sources, symlinks, ignore files and the configuration, and says whether the file was `added`, `changed` or `removed`.",
  help: "`rotbench diff` shows the change, and `rotbench record` accepts it; if it is not wanted, undo it",
  example: {
    recorded: [{ files: { "refunds.md": refunds(500) } }],
    rotten: { "refunds.md": refunds(50000) },
    mended: { "refunds.md": refunds(500) },
  },
  rank: 103,
  inChange: "touched",
  level: "fail",
  guarded: true,
  notApplicable: (vault) => (vault.integrity.history ? undefined : withoutHistory(vault)),
  *checkVault(vault) {
    const { folder, integrity } = vault;
    const isStore = integrity.history?.dataDir.vaultDir.holdsOnlyHistory;
    for (const { path, change, edit, why, ...where } of unrecorded(vault)) {
      const target = path === undefined || isStore ? folder.name : folder.display(path);
      yield {
        ...where,
        detail: `${change}, and nobody recorded it${edit ? ` (${edit})` : ""}${why ? `: ${why}` : ""}`,
        help: `\`${commandFor("diff", target)}\` shows the change, and \`${commandFor("record", target)}\` accepts it`,
      };
    }
  },
});
