import path from "node:path";
import { UNDECODABLE_REASON } from "../../base/fs/decode.ts";
import { verifyVault } from "../../engine/verify.ts";
import type { FORMATTERS } from "../../report/formats/index.ts";
import { checkVaults, formatOf } from "../support/check-vaults.ts";
import type { Arguments } from "../support/command.ts";
import { tell } from "../support/output.ts";
import { auditHint } from "./audit-hint.ts";
import type { VERIFY_FLAGS } from "./flags.ts";

export async function verifyVaults(
  argv: Arguments<typeof VERIFY_FLAGS>,
  formatters?: typeof FORMATTERS,
): Promise<void> {
  const format = formatOf(argv);
  const advise = format === "text" ? auditHint : undefined;
  // `--output` refuses to overwrite a note that a finding involves, and so needs the related places too.
  const brief = format === "json" && argv.output === undefined;
  const garbled: string[] = [];
  await checkVaults(
    argv,
    (dir, options) => {
      const outcome = verifyVault(dir, { ...argv, ...options, brief }, advise);
      for (const note of outcome.undecodable) garbled.push(path.join(dir, note));
      return outcome;
    },
    formatters,
  );
  for (const file of garbled) tell(`${file} was read garbled: ${UNDECODABLE_REASON}`);
}
