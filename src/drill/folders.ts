import { createHash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";

export function remove(entry: string): void {
  fs.rmSync(entry, { recursive: true, force: true });
}

/** Makes `to` an exact copy of the file or folder `from`. */
export function copyOver(from: string, to: string): void {
  remove(to);
  fs.cpSync(from, to, { recursive: true });
}

/** Changes with the name or content of any file in the folder. */
export function contentsOf(folder: string): string {
  const sha256 = createHash("sha256");
  const names = fs.existsSync(folder) ? fs.readdirSync(folder, { recursive: true, encoding: "utf8" }) : [];
  for (const name of names.sort()) {
    const file = path.join(folder, name);
    if (fs.statSync(file).isFile()) sha256.update(`\0${name}\0`).update(fs.readFileSync(file));
  }
  return sha256.digest("hex");
}
