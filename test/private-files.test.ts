import fs from "node:fs";
import path from "node:path";
import { describe, expect, test } from "vitest";
import { recordedVault } from "./support/history.ts";
import { rotbench } from "./support/run.ts";
import { makeVault, note, tempFolder } from "./support/vault.ts";

const modeOf = (...parts: string[]) => fs.statSync(path.join(...parts)).mode & 0o777;
const ownerOf = (...parts: string[]) => fs.statSync(path.join(...parts)).uid;
const USUAL = 0o666 & ~process.umask();
const NOBODY = 65534;

describe.skipIf(process.platform === "win32")("a private file stays private", () => {
  test.for([
    ["store.csv", 0o600, 0o600],
    [".", 0o700, 0o600],
    ["store.csv", 0o644, USUAL],
  ] as const)("import, where %s has mode %i", async ([name, mode, expected]) => {
    const [dir, out] = [makeVault({ "store.csv": "id,text\n1,Private\n" }), tempFolder()];
    fs.chmodSync(path.join(dir, name), mode);
    await rotbench(["import", path.join(dir, "store.csv"), out]);
    expect(modeOf(out, "imported/rows/1.md")).toBe(expected);
  });

  test.for([
    ["audit", "d/a.md", 0o600, 0o600],
    ["verify", "d", 0o700, 0o600],
    ["inventory", ".", 0o700, 0o600],
    ["audit", "d/a.md", 0o644, USUAL],
  ] as const)("a new report of %s, where %s has mode %i", async ([verb, name, mode, expected]) => {
    const [dir, out] = [makeVault({ "d/a.md": note("See [[gone]].") }), tempFolder()];
    fs.chmodSync(path.join(dir, name), mode);
    await rotbench([verb, dir, "--output", path.join(out, "r.txt")]);
    expect(modeOf(out, "r.txt")).toBe(expected);
  });

  test("a note that is restored after its deletion, which belongs to the vault's owner", async () => {
    const { dir, run } = await recordedVault({ files: { "a.md": "A", "b.md": "B" } }, { files: { "a.md": null } });
    if (process.getuid?.() === 0) fs.chownSync(dir, NOBODY, NOBODY);
    await run(["restore", "--to", "2", "--apply"]);
    expect([modeOf(dir, "a.md"), ownerOf(dir, "a.md")]).toEqual([0o600, ownerOf(dir)]);
  });

  test("a note that is released from quarantine", async () => {
    const cwd = makeVault({ "a.md": note(), "b.md": note("B.") });
    if (process.getuid?.() === 0) for (const name of [".", "a.md"]) fs.chownSync(path.join(cwd, name), NOBODY, NOBODY);
    fs.chmodSync(path.join(cwd, "a.md"), 0o600);
    for (const flags of [[], ["--release"]])
      expect((await rotbench(["quarantine", "a.md", ...flags], { cwd })).code).toBe(0);
    expect([modeOf(cwd, "a.md"), ownerOf(cwd, "a.md")]).toEqual([0o600, ownerOf(cwd)]);
  });

  test("a note that is replaced keeps its mode and owner", async () => {
    const dir = makeVault({ "store.csv": "id,text\n1,New\n", "out/imported/rows/1.md": "Old" });
    const file = path.join(dir, "out/imported/rows/1.md");
    if (process.getuid?.() === 0) fs.chownSync(file, NOBODY, NOBODY);
    fs.chmodSync(file, 0o660);
    const owner = ownerOf(file);
    expect((await rotbench(["import", "store.csv", "out", "--force"], { cwd: dir })).code).toBe(0);
    expect([modeOf(file), ownerOf(file)]).toEqual([0o660, owner]);
  });
});
