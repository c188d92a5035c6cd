import fs from "node:fs";
import path from "node:path";
import { expect } from "vitest";
import { commitAll } from "./project.ts";
import { rotbench, TODAY } from "./run.ts";
import { makeVault, writeFiles } from "./vault.ts";

export const fix = (dir, ...flags) =>
  rotbench(["fix", dir, "--today", TODAY, ...flags], { env: { PATH: process.env.PATH } });

export const read = (dir, file) => fs.readFileSync(path.join(dir, file), "utf8");

/** A repository in which each `from` was committed, and then moved by a plain `mv` to the one of `files` at `to`. */
export function movedVault(files, moves) {
  const dir = makeVault(Object.fromEntries(Object.entries(moves).map(([from, to]) => [from, files[to]])));
  commitAll(dir);
  for (const from of Object.keys(moves)) fs.rmSync(path.join(dir, from));
  writeFiles(dir, files);
  return dir;
}

/** Repairs a vault, and gives the new text of each of `files` that changed. A second run must find nothing. */
export async function repaired(files, { dir = makeVault(files), flags = [] } = {}) {
  expect(await fix(dir, "--apply", ...flags)).toMatchObject({ code: 0 });
  expect(await fix(dir, "--apply", ...flags)).toMatchObject({ code: 0, stdout: "" });
  const now = Object.keys(files).flatMap((file) =>
    fs.existsSync(path.join(dir, file)) ? [[file, read(dir, file)]] : [],
  );
  return Object.fromEntries(now.filter(([file, text]) => text !== files[file]));
}
