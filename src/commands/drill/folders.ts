import { createHash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";

export function remove(entry: string): void {
  fs.rmSync(entry, { recursive: true, force: true });
}

/** Makes `to` a copy of the file or folder `from`. It touches only what differs: on a busy disk, removing is slow. */
export function copyOver(from: string, to: string): void {
  const [source, present] = [fs.statSync(from), fs.lstatSync(to, { throwIfNoEntry: false })];
  const isAlike = source.isDirectory() ? present?.isDirectory() : present?.isFile();
  if (present && !isAlike) remove(to);
  if (source.isDirectory()) {
    if (!isAlike) fs.mkdirSync(to, { recursive: true, mode: source.mode });
    const names = fs.readdirSync(from);
    for (const name of fs.readdirSync(to)) if (!names.includes(name)) remove(path.join(to, name));
    for (const name of names) copyOver(path.join(from, name), path.join(to, name));
    return;
  }
  const bytes = fs.readFileSync(from);
  if (!isAlike) fs.writeFileSync(to, bytes, { mode: source.mode });
  else if (!bytes.equals(fs.readFileSync(to))) overwrite(to, bytes);
}

/** Emptying a file first, as a plain write does, makes ext4 flush it. */
export function overwrite(file: string, content: string | Buffer): void {
  fs.writeFileSync(file, content, { flag: "r+" });
  fs.truncateSync(file, Buffer.byteLength(content));
}

/** A hash of the name and content of every file in the folder. */
export function folderHash(folder: string): string {
  const sha256 = createHash("sha256");
  const names = fs.existsSync(folder) ? fs.readdirSync(folder, { recursive: true, encoding: "utf8" }) : [];
  for (const name of names.sort()) {
    const file = path.join(folder, name);
    if (fs.statSync(file).isFile()) sha256.update(`\0${name}\0`).update(fs.readFileSync(file));
  }
  return sha256.digest("hex");
}
