// An audit that prints text or JSON, as a bundle of its own, since Node compiles a whole bundle at each start.
// Nothing here may lead to an `import()`: esbuild would wrap what that reaches in functions, which are parsed twice.
import { checkVaults } from "../support/check-vaults.ts";
import type { Arguments } from "../support/command.ts";
import { complain, openOutput } from "../support/output.ts";
import { plainArguments } from "../support/plain-arguments.ts";
import { AUDIT_FLAGS } from "./flags.ts";
import { auditorFor } from "./run.ts";

const { also: _also, format: _format, output: _output, watch: _watch, ...PLAIN_FLAGS } = AUDIT_FLAGS;

async function run(argv: Arguments<typeof AUDIT_FLAGS>): Promise<void> {
  openOutput(process);
  await checkVaults(argv, auditorFor(argv));
}

/** Takes the words after the verb. Undefined, with nothing done, if they need the full command line. */
export function main(words: readonly string[]): Promise<void> | undefined {
  const argv = plainArguments(words, PLAIN_FLAGS);
  return argv && run(argv as Arguments<typeof AUDIT_FLAGS>).catch(complain);
}
