// A `verify` that prints text or JSON, as a bundle of its own. What ../audit/main.ts says of imports holds here too.
import type { Arguments } from "../support/command.ts";
import { complain, openOutput } from "../support/output.ts";
import { plainArguments } from "../support/plain-arguments.ts";
import { VERIFY_FLAGS } from "./flags.ts";
import { verifyVaults } from "./run.ts";

const { format: _format, output: _output, ...PLAIN_FLAGS } = VERIFY_FLAGS;

/** Takes the words after the verb. Undefined, with nothing done, if they need the full command line. */
export function main(words: readonly string[]): Promise<void> | undefined {
  const argv = plainArguments(words, PLAIN_FLAGS);
  if (!argv) return undefined;
  openOutput(process);
  return verifyVaults(argv as Arguments<typeof VERIFY_FLAGS>).catch(complain);
}
