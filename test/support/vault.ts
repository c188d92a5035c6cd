import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { fileURLToPath } from "node:url";

export const PROJECT = path.resolve(fileURLToPath(import.meta.url), "../../..");

let scratch: string | undefined;

export function removeTempFolders() {
  if (scratch) fs.rmSync(scratch, { recursive: true, force: true });
  scratch = undefined;
}

/** A new empty folder that any user can read. It is removed when the test file ends. */
export function tempFolder() {
  scratch ??= fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), "rotbench-test-")));
  const folder = fs.mkdtempSync(path.join(scratch, "t"));
  for (const made of [scratch, folder]) fs.chmodSync(made, 0o755);
  return folder;
}

/** Writes a `{path: text | Buffer}` map under `dir`, in the map's order. */
export function writeFiles(dir, files) {
  for (const [name, content] of Object.entries(files)) {
    fs.mkdirSync(path.dirname(path.join(dir, name)), { recursive: true });
    fs.writeFileSync(path.join(dir, name), content);
  }
  return dir;
}

/** A folder named `vault` in a parent of its own, so that `../x` is a private place outside it. */
export function makeVault(files = {}) {
  const dir = path.join(tempFolder(), "vault");
  fs.mkdirSync(dir);
  return writeFiles(dir, files);
}

/** A note's text. With the default frontmatter it is sound, and its body starts on line 4. */
export function note(body = "Backups run nightly.", frontmatter = "name: sample") {
  return `---\n${frontmatter}\n---\n${body}\n`;
}

/** A map of `count` files, `n000.md` and up, each holding `text`. */
export function manyNotes(count, text = note()) {
  return Object.fromEntries(Array.from({ length: count }, (_, i) => [`n${String(i).padStart(3, "0")}.md`, text]));
}

/** Everything about a folder that a write to it would change. */
export function snapshot(dir) {
  return [".", ...fs.readdirSync(dir, { recursive: true }).sort()].map((name) => {
    const stats = fs.lstatSync(path.join(dir, name), { bigint: true });
    const bytes = stats.isFile() ? fs.readFileSync(path.join(dir, name), "hex") : undefined;
    return { name, mode: stats.mode, modified: stats.mtimeNs, changed: stats.ctimeNs, bytes };
  });
}
