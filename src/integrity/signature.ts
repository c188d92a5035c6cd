import { RotbenchError } from "../base/errors.ts";
import { type DataFile, isRecord, readJsonFile } from "../base/fs/data-file.ts";
import type { Folder } from "../base/fs/folder.ts";
import { ownPath, writeWhole } from "../base/fs/write-whole.ts";
import { isHex, publicKeyOf, signText, verifiesText } from "./ed25519.ts";
import { hashWhileReading, vaultHash } from "./vault-hash.ts";

export const SIGNATURE_PATH = ".hsm/vault.sig";

/** The keys that the standard's signed files share. */
export interface Signed {
  readonly alg: "ed25519";
  readonly sig_version: 1;
  readonly signature: string;
  readonly signer_pubkey: string;
  readonly ts: string;
}

export interface VaultSignature extends Signed {
  readonly vault_hash: string;
}

type Shape = Readonly<Record<string, (value: unknown) => boolean>>;

const SIGNED: Shape = {
  alg: (value) => value === "ed25519",
  sig_version: (value) => value === 1,
  signature: (value) => isHex(value, 64),
  signer_pubkey: (value) => isHex(value, 32),
  ts: (value) => typeof value === "string",
};

/** Reads a signed file whose own keys have the given `shape`. It is malformed unless its signature of `message` holds. */
export function readSigned<T extends Signed>(
  folder: Folder,
  file: string,
  shape: Shape,
  message: (signed: T) => string,
): DataFile<T> {
  const json = readJsonFile(folder, file);
  if (json.kind !== "read") return json;
  const { value } = json;
  if (!isRecord(value)) return { kind: "malformed", why: "it is not a JSON object" };
  const wrong = Object.entries({ ...shape, ...SIGNED }).find(([key, fits]) => !fits(value[key]));
  if (wrong) return { kind: "malformed", why: `its \`${wrong[0]}\` is missing or wrong` };
  const signed = { ...value, signer_pubkey: String(value.signer_pubkey).toLowerCase() } as unknown as T;
  if (verifiesText(message(signed), signed.signature, signed.signer_pubkey)) return { kind: "read", value: signed };
  return { kind: "malformed", why: "the signature in it does not verify" };
}

export function readSignature(folder: Folder): DataFile<VaultSignature> {
  const shape = { vault_hash: (value: unknown) => isHex(value, 32) };
  return readSigned<VaultSignature>(folder, SIGNATURE_PATH, shape, ({ vault_hash }) => vault_hash);
}

/** Signs the vault as it stands. */
export function writeSignature(
  folder: Folder,
  seed: Uint8Array,
  now: Date,
): { readonly signer: string; readonly files: number } {
  const file = ownPath(folder, SIGNATURE_PATH);
  const { hash, files } = vaultHash(folder);
  if (files === 0)
    throw new RotbenchError(
      `${folder.name} holds no notes to sign: the standard signs only regular files whose names end in .md`,
    );
  const signature: VaultSignature = {
    alg: "ed25519",
    sig_version: 1,
    signature: signText(hash, seed),
    signer_pubkey: publicKeyOf(seed),
    ts: `${now.toISOString().slice(0, 19)}+00:00`,
    vault_hash: hash,
  };
  writeWhole(file, `${JSON.stringify(signature, null, 2)}\n`, folder.display(SIGNATURE_PATH));
  return { signer: signature.signer_pubkey, files };
}

/** Call before the notes are read, where the signature is going to be checked. */
export function prepareToCheckSignature(folder: Folder): void {
  if (folder.locate(SIGNATURE_PATH).kind === "file") hashWhileReading(folder);
}
