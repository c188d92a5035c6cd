import { execFileSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { writeFiles } from "../../base/fs/scratch.ts";
import { walk } from "../../base/fs/walk.ts";
import { isMarkdown } from "../../base/paths.ts";
import { qmdCollection } from "../../checks/standard/qmd.ts";
import type { Case, Manifest } from "./kit.ts";
import { shiftDates } from "./shift-dates.ts";

/** Files that hold a hash of the notes, which a shifted date would break. */
const SEALS = [".hsm/vault.sig", ".hsm/ingest.json"];

/** Makes `vault` a repository in whose history each of `deleted` was removed. */
function deleteInGit(vault: string, deleted: readonly string[]): void {
  const env = { PATH: process.env.PATH, GIT_CONFIG_GLOBAL: os.devNull, GIT_CONFIG_NOSYSTEM: "1" };
  const git = (...args: string[]): void => {
    execFileSync("git", ["-c", "user.name=rotbench", "-c", "user.email=rotbench@example.com", ...args], {
      cwd: vault,
      env,
      stdio: "pipe",
    });
  };
  git("init");
  for (const content of ["Since deleted.\n", null]) {
    writeFiles(vault, Object.fromEntries(deleted.map((name) => [name, content])));
    git("add", "--all");
    git("commit", "--allow-empty", "--message", content ? "Add notes" : "Delete notes");
  }
}

/** The PATH with no real qmd on it. A folder that holds one is replaced with links to its other programs. */
function pathWithoutQmd(scratch: string): string[] {
  return (process.env.PATH ?? "").split(path.delimiter).map((folder) => {
    if (!fs.existsSync(path.join(folder, "qmd"))) return folder;
    const mirror = fs.mkdtempSync(path.join(scratch, "path-"));
    for (const name of fs.readdirSync(folder))
      if (name !== "qmd") fs.symlinkSync(path.resolve(folder, name), path.join(mirror, name));
    return mirror;
  });
}

/** The reference scorer takes a qmd for missing unless it reports version 2.1 or later. */
function qmdScript(collection: string): string {
  return `#!/bin/sh
case "$*" in
  *--version*) echo "qmd 2.1.0" ;;
  *"collection list"*) echo ${collection} ;;
  *) exit 1 ;;
esac
`;
}

/** Adds what plain files cannot hold to the vault at `scratch/vault`, and returns the PATH to score it with. */
export function applySetup(scratch: string, setup: Manifest["setup"] = {}): string {
  const vault = path.join(scratch, "vault");
  writeFiles(scratch, setup.outside ?? {});
  for (const [name, target] of Object.entries(setup.symlinks ?? {})) {
    fs.mkdirSync(path.dirname(path.join(vault, name)), { recursive: true });
    fs.symlinkSync(target, path.join(vault, name));
  }
  if (setup.deleted) deleteInGit(vault, setup.deleted);
  const folders = pathWithoutQmd(scratch);
  if (setup.qmd) {
    const stub = fs.mkdtempSync(path.join(scratch, "qmd-"));
    const listed = setup.qmd === "indexed" ? qmdCollection(vault) : "some_other_collection";
    fs.writeFileSync(path.join(stub, "qmd"), qmdScript(listed), { mode: 0o755 });
    folders.unshift(stub);
  }
  return folders.join(path.delimiter);
}

/** Copies a case into `scratch`, with its dates moved by `shift` days unless it is signed. */
export function setUpCase(
  { vault: source, manifest }: Case,
  scratch: string,
  shift: number,
): { readonly vault: string; readonly PATH: string } {
  const vault = path.join(scratch, "vault");
  const { files } = walk(source, () => true);
  const days = SEALS.some((seal) => files.includes(seal)) ? 0 : shift;
  for (const name of files) {
    const bytes = fs.readFileSync(path.join(source, name));
    writeFiles(vault, { [name]: days !== 0 && isMarkdown(name) ? shiftDates(bytes, days) : bytes });
  }
  return { vault, PATH: applySetup(scratch, manifest.setup) };
}
