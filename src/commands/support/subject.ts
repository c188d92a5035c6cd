// How `log` and `diff` are told what to look at.
import { RotbenchError } from "../../base/errors.ts";
import { afterDashes, JSON_FLAG, SIGNER_FLAG, VAULT_FLAG } from "./options.ts";

export const SUBJECT_FLAGS = { vault: VAULT_FLAG, signer: SIGNER_FLAG, json: JSON_FLAG } as const;

type Arguments = Readonly<Record<string, unknown>> & {
  readonly what: readonly string[] | undefined;
  readonly vault: string | undefined;
};

export function wordsOf(argv: Arguments): string[] {
  return [...(argv.what ?? []), ...afterDashes(argv)];
}

/** Reads `DIR`, `NOTE` or `DIR NOTE`. */
export function readSubject(
  argv: Arguments,
  words: readonly string[],
): { target: string | undefined; vault: string | undefined } {
  if (words.includes("")) throw new RotbenchError(`${String(argv._)} was given an empty name`);
  if (words.length > (argv.vault === undefined ? 2 : 1))
    throw new RotbenchError(`${String(argv._)} takes one folder or note (see --help)`);
  return { target: words.at(-1), vault: words.at(-2) ?? argv.vault };
}
