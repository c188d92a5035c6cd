// Reads which vault or note a command was given.
import { RotbenchError } from "../../base/errors.ts";
import { JSON_FLAG, oneFolder, SIGNER_FLAG, VAULT_FLAG } from "./options.ts";
import { tell } from "./output.ts";

/** The flags of every command that reads the history. */
export const HISTORY_FLAGS = { vault: VAULT_FLAG, signer: SIGNER_FLAG, json: JSON_FLAG } as const;

/** The folder that was named; or else the vault around the working folder, which is the one that `diff` shows. */
export async function vaultOperand(
  argv: Parameters<typeof oneFolder>[0] & { operands: readonly string[] },
): Promise<string> {
  if (argv.operands.length > 0) return oneFolder(argv);
  const { findVault } = await import("../../history/find-vault.ts");
  const { name } = findVault(undefined);
  if (name !== ".") tell(`using the vault ${name}; name . to mean this folder alone`);
  return name;
}

/** Reads `DIR`, `NOTE` or `DIR NOTE`. `flag` is the value of --vault. */
export function targetAndVault(
  verb: string,
  words: readonly string[],
  flag: string | undefined,
): { target: string | undefined; vault: string | undefined } {
  if (words.includes("")) throw new RotbenchError(`${verb} was given an empty name`);
  if (words.length > (flag === undefined ? 2 : 1))
    throw new RotbenchError(`${verb} takes one folder or note (see --help)`);
  return { target: words.at(-1), vault: words.at(-2) ?? flag };
}
