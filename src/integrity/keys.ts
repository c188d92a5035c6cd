import { randomBytes } from "node:crypto";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { errorCode, ioError, RotbenchError } from "../base/errors.ts";
import { writeAtomic } from "../base/fs/atomic-write.ts";
import { decode } from "../base/fs/decode.ts";
import { isFolder, pathWithin, plannedRealPath } from "../base/fs/real-path.ts";
import { isMarkdown } from "../base/paths.ts";
import { shorten } from "../notes/masking/quote.ts";
import { isHex, publicKeyOf } from "./ed25519.ts";

const SEED_BYTES = 32;
const VAULT_MARKERS = [".hsm", ".fbt", ".hsmignore", ".rotbench", ".obsidian", "MEMORY.md"];

export function keyFolder(): string {
  return path.join(process.env.XDG_CONFIG_HOME || path.join(os.homedir(), ".config"), "rotbench");
}

export function defaultKeyPath(): string {
  return process.env.HSM_SIGNING_KEY || path.join(keyFolder(), "ed25519_key");
}

/** Where `protect --replace-key` keeps the key whose public half is `key`. */
export const retiredKeyPath = (file: string, key: string): string => `${file}.retired-${key.slice(0, 12)}`;

/** The key of the guard, the MCP server and the hook. */
export function writerKeyPath(): string {
  return path.join(keyFolder(), "writer_key");
}

function refuseInside(root: string, file: string): void {
  const paths = [plannedRealPath(file), path.join(plannedRealPath(path.dirname(file)), path.basename(file))];
  if (paths.every((real) => pathWithin(root, real) === undefined)) return;
  throw new RotbenchError(
    `${file} is inside the vault, where whoever can edit the notes could use or replace it; keep keys outside`,
  );
}

/** The nearest folder above `file` that is marked as a vault. A stray marker in the home folder does not count. */
function vaultAround(file: string): string | undefined {
  const home = plannedRealPath(os.homedir());
  for (let inner = plannedRealPath(file); path.dirname(inner) !== inner; inner = path.dirname(inner)) {
    const folder = path.dirname(inner);
    const isMarked = (marker: string): boolean => folder !== home && fs.existsSync(path.join(folder, marker));
    if (VAULT_MARKERS.some((marker) => path.basename(inner) === marker || isMarked(marker))) return folder;
  }
  return undefined;
}

/** Any folder of notes can be a vault, marked or not. A stray note in the home or temporary folder does not make one. */
function folderOfNotes(file: string): string | undefined {
  const folder = plannedRealPath(path.dirname(file));
  if ([os.homedir(), os.tmpdir()].map(plannedRealPath).includes(folder)) return undefined;
  try {
    return fs.readdirSync(folder).some(isMarkdown) ? folder : undefined;
  } catch {
    // It is yet to be made, or writing the key will say what is wrong with it.
    return undefined;
  }
}

/** Writes a new key, and returns its public half. */
export function createKey(file: string): string {
  const vault = folderOfNotes(file) ?? vaultAround(file);
  if (vault) refuseInside(vault, file);
  const seed = randomBytes(SEED_BYTES);
  try {
    fs.mkdirSync(path.dirname(file), { recursive: true, mode: 0o700 });
    writeAtomic(file, seed, { exclusive: true, mode: 0o600 });
  } catch (error) {
    const taken = errorCode(error) === "EEXIST" && isFolder(path.dirname(file));
    throw taken
      ? new RotbenchError(`${file} already exists, and a key is never overwritten`)
      : ioError("write", file, error);
  }
  return publicKeyOf(seed);
}

function readKeyFile(file: string, vaultRoot: string, whenMissing: string): Buffer {
  try {
    const stats = fs.statSync(file);
    refuseInside(vaultRoot, file);
    // A pipe is fine, so that a key can come from a secret store without touching the disk.
    return stats.isFIFO() || (stats.isFile() && stats.size <= 1024) ? fs.readFileSync(file) : Buffer.alloc(0);
  } catch (error) {
    if (error instanceof RotbenchError) throw error;
    throw ["ENOENT", "ENAMETOOLONG"].includes(errorCode(error) ?? "")
      ? new RotbenchError(whenMissing)
      : ioError("read", file, error);
  }
}

export function readSeed(file: string, vaultRoot: string): Buffer {
  const seed = readKeyFile(file, vaultRoot, `there is no key at ${file}; make one with \`rotbench keygen\``);
  if (seed.length === SEED_BYTES) return seed;
  throw new RotbenchError(`${file} is not a key: a key file is exactly ${SEED_BYTES} raw bytes`);
}

export function isReadableByOthers(file: string): boolean {
  return process.platform !== "win32" && (fs.statSync(file).mode & 0o077) !== 0;
}

/** The public key that `signer` names: its hex, a file that holds that hex, or a key file. */
export function readSigner(signer: string, vaultRoot: string): string {
  if (isHex(signer.trim(), SEED_BYTES)) return signer.trim().toLowerCase();
  const neither = `the signer "${shorten(signer, 200)}" is neither a public key (64 hex digits) nor a key file`;
  const bytes = readKeyFile(signer, vaultRoot, neither);
  if (bytes.length === SEED_BYTES) return publicKeyOf(bytes);
  const text = decode(bytes).trim();
  if (isHex(text, SEED_BYTES)) return text.toLowerCase();
  throw new RotbenchError(neither);
}
