import { count } from "../../base/numbers.ts";
import { folderOf, joinPath } from "../../base/paths.ts";
import type { OpenPlace } from "../../engine/places/place.ts";
import { TolerantFolder, whyUnreadable } from "../../engine/places/tolerant-folder.ts";
import { faultsText } from "../../integrity/log/fault.ts";
import { readSignature, SIGNATURE_PATH } from "../../integrity/signature.ts";
import { unsignedNotes, vaultHash } from "../../integrity/vault-hash.ts";
import { maskSecrets } from "../../notes/masking/mask-secrets.ts";
import { Integrity } from "../../vault/integrity.ts";
import { notMeasured, type Signing } from "./entry.ts";
import type { FoundStore } from "./stores.ts";

const UNSIGNED: Signing = { status: "unsigned", why: "it is not signed" };

function intact(what: string, signer: string, pinned: string | undefined): Signing {
  return pinned
    ? { status: "valid", why: `${what} holds, and is by the pinned key`, signer }
    : { status: "unpinned", why: `${what} holds, but without --signer anyone could have made it`, signer };
}

function bySignature(folder: TolerantFolder, notes: readonly string[], pinned: string | undefined): Signing {
  const uncovered = unsignedNotes(folder, notes);
  if (uncovered.length === notes.length) return { ...UNSIGNED, why: "a signature covers only .md files" };
  const file = readSignature(folder);
  if (file.kind === "malformed") return { status: "broken", why: `the signature file cannot be trusted: ${file.why}` };
  if (file.kind === "absent") return notMeasured("the signature file cannot be read");
  const signer = file.value.signer_pubkey;
  if (pinned && pinned !== signer) return { status: "other_signer", why: "it is not signed by the pinned key", signer };
  if (vaultHash(folder).hash !== file.value.vault_hash.toLowerCase()) {
    return folder.failures.size > 0
      ? notMeasured("the signature covers files that cannot be read")
      : { status: "changed", why: "the folder has changed since it was signed", signer };
  }
  if (uncovered.length > 0)
    return { status: "partly", why: `the signature leaves out ${count(uncovered.length, "note")}`, signer };
  return intact("the signature", signer, pinned);
}

function byHistory(integrity: Integrity, pinned: string | undefined): Signing {
  const { history, faults } = integrity.inspection;
  if (!history || faults.length > 0)
    return { status: "broken", why: `its history cannot be trusted: ${maskSecrets(faultsText(faults))}` };
  const signer = history.owner;
  if (integrity.changes().length > 0)
    return { status: "changed", why: "the folder has changed since it was recorded", signer };
  return intact("its history", signer, pinned);
}

/** Whether a store is signed or recorded: in its own folder, or else in the nearest one above it within the place. */
export function signingOf(
  { folder, vault }: OpenPlace,
  { notes, top }: FoundStore,
  pinned: string | undefined,
): Signing {
  const isRecorded = (at: string): boolean =>
    at === "" ? vault.integrity.applies : folder.locate(joinPath(at, ".rotbench/history")).kind !== "missing";
  let at = top;
  while (!isRecorded(at) && folder.locate(joinPath(at, SIGNATURE_PATH)).kind === "missing") {
    if (at === "") return UNSIGNED;
    at = folderOf(at);
  }
  const paths = notes.map(({ path }) => (at === "" ? path : path.slice(at.length + 1)));
  try {
    const own = at === "" ? folder : new TolerantFolder(folder.display(at));
    if (!isRecorded(at)) return bySignature(own, paths, pinned);
    return byHistory(at === "" ? vault.integrity : new Integrity(own, { signer: pinned }), pinned);
  } catch (error) {
    return notMeasured(whyUnreadable(error));
  }
}
