import { RotbenchError } from "../../base/errors.ts";
import { auditMemory } from "../../engine/audit.ts";
import type { AuditOutcome } from "../../engine/audit-outcome.ts";
import { requireValidOnly } from "../../engine/only.ts";
import { vaultAbove } from "../../history/find-vault.ts";
import { type VaultCheck, vaultsOf } from "../support/check-vaults.ts";
import type { Arguments } from "../support/command.ts";
import { tell } from "../support/output.ts";
import type { AUDIT_FLAGS } from "./flags.ts";

/** What audits each vault. Flags that contradict each other are refused first. */
export function auditorFor(argv: Arguments<typeof AUDIT_FLAGS>): VaultCheck<AuditOutcome> {
  const updateBaseline = argv["update-baseline"];
  requireValidOnly({ only: argv.only, updateBaseline });
  if (updateBaseline && argv.watch) throw new RotbenchError("--update-baseline with --watch would accept everything");
  if (argv.baseline !== undefined && vaultsOf(argv).length > 1)
    throw new RotbenchError("--baseline takes one folder; each of several uses its own .rotbench/baseline.json");
  return (dir, options) => {
    const outcome = auditMemory(dir, { ...argv, ...options, updateBaseline });
    if (updateBaseline) tell(`wrote the baseline ${outcome.baseline?.file}`);
    const above = vaultAbove(dir)?.name;
    if (above) tell(`${dir} lies in a recorded vault; to check that history, run \`rotbench audit ${above}\``);
    return outcome;
  };
}
