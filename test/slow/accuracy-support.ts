import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { commitAll, git } from "../support/project.ts";
import { makeVault, PROJECT, tempFolder } from "../support/vault.ts";

export const REPO = "acme/shop";

export function accuracy(...args) {
  const env = { PATH: process.env.PATH, HOME: tempFolder() };
  const script = path.join(PROJECT, "accuracy/run.js");
  const { status, stdout, stderr } = spawnSync(process.execPath, [script, ...args], { env, encoding: "utf8" });
  return { code: status, stdout: stdout.replace(/ +/g, " "), stderr };
}

/** A repository with a commit for each map of files, in which `null` deletes one. */
export function repository(...steps) {
  const dir = tempFolder();
  const commits = steps.map((files) => {
    for (const [name, text] of Object.entries(files)) {
      const file = path.join(dir, name);
      fs.mkdirSync(path.dirname(file), { recursive: true });
      if (text === null) fs.rmSync(file);
      else fs.writeFileSync(file, text);
    }
    commitAll(dir);
    return git(dir, "rev-parse", "HEAD");
  });
  return { dir, commits };
}

export function clonesOf(dir, folder = "acme+shop", ...flags) {
  const clones = tempFolder();
  git(clones, "clone", "-q", ...flags, dir, folder);
  return clones;
}

/** A folder of rows, all about `commit` unless they say otherwise. */
export function dataOf(commit, rows = {}) {
  const listed = { ecosystems: ["npm"], hosts: ["claude-code"], language: "en" };
  const all = { repositories: [listed], findings: [], fixes: [], mined: [], ...rows };
  const line = (row) => `${JSON.stringify({ repo: REPO, commit, set: "tuning", ...row })}\n`;
  return makeVault(
    Object.fromEntries(Object.entries(all).map(([name, own]) => [`${name}.jsonl`, own.map(line).join("")])),
  );
}
