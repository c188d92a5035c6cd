// Opens the memory of a place, and finds the poison in it.
import { RotbenchError } from "../../base/errors.ts";
import { isMarkdown } from "../../base/paths.ts";
import { CHECK_IDS } from "../../engine/audit-rules.ts";
import { noteFrom } from "../../guard/note-text.ts";
import { NO_POLICY } from "../../guard/policy.ts";
import { isHostile, isPoisoned } from "../../guard/withhold.ts";
import { versionAt } from "../../integrity/log/files.ts";
import { openCheckout } from "../../repo/checkout.ts";
import { isCodeWithoutMemory } from "../../vault/code-project.ts";
import { NO_CONFIG } from "../../vault/config/config.ts";
import { Integrity } from "../../vault/integrity.ts";
import { openVault } from "../../vault/open.ts";
import type { Vault } from "../../vault/vault.ts";
import type { Place } from "./places.ts";

/** A configuration that cannot be read is passed over, and `problem` says why. */
export function openPlace({ name, kind }: Place, signer?: string): { vault: Vault; problem?: string } {
  const folder = openCheckout(name);
  const integrity = new Integrity(folder, { signer });
  const options = { checks: CHECK_IDS, layout: kind === "auto-memory" ? "claude-code" : undefined };
  try {
    return { vault: openVault(folder, options, { integrity }) };
  } catch (error) {
    if (!(error instanceof RotbenchError)) throw error;
    return { vault: openVault(folder, options, { integrity, config: NO_CONFIG }), problem: error.message };
  }
}

/** A history of a code project with no memory would take in its README and its manual. */
export const hasNoMemory = (vault: Vault): boolean => vault.stores.size === 0 || isCodeWithoutMemory(vault);

/** Whether the hook would withhold a file as poison, if nothing were waived. */
export function holdsPoison(vault: Vault, file: string): boolean {
  const [member, version] = [vault.memberAt(file), versionAt(vault.folder, file)];
  if (version?.kind !== "file" || !(member || isMarkdown(file))) return false;
  return isHostile(file) || isPoisoned(noteFrom(file, version.bytes, member?.role), NO_POLICY);
}
