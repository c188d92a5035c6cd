import { afterDashes, oneFolder } from "./options.ts";
import { tell } from "./output.ts";

/** The folder that was named; or else the vault around the working folder, which is the one that `diff` shows. */
export async function namedOrAround(argv: Parameters<typeof oneFolder>[0]): Promise<string> {
  if (argv.dir !== undefined || afterDashes(argv).length > 0) return oneFolder(argv);
  const { findVault } = await import("../../history/find-vault.ts");
  const { name } = findVault(undefined);
  if (name !== ".") tell(`using the vault ${name}; name . to mean this folder alone`);
  return name;
}
