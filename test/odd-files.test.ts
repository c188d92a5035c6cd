import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { describe, expect, test } from "vitest";
import { OWNER, signed } from "./support/keys.ts";
import { findings, rotbench, verify } from "./support/run.ts";
import { makeVault, note, tempFolder } from "./support/vault.ts";

const WITNESS = { "z.md": note("[[nowhere]]") };
const WITNESSED = "warn broken_link z.md";

const makeFifo = (file) => execFileSync("mkfifo", [file]);
const skipped = (stderr) => stderr.match(/(?<=^rotbench: skipped ).+?(?=: )/gm) ?? [];
const deep = (dir) => rotbench(["verify", "--deep", "--json", dir]);

describe("special files and symlinks", () => {
  test("a FIFO is skipped and listed, and is no source", async () => {
    const dir = makeVault({ ...WITNESS, "distilled/a.md": note("- port: 80 (source: x.md)") });
    makeFifo(path.join(dir, "x.md"));
    const { report, stderr } = await deep(dir);
    expect(findings(report)).toEqual(["fail dangling_citation distilled/a.md", WITNESSED]);
    expect(report.notes).toBe(2);
    expect(skipped(stderr)).toEqual(["x.md"]);
  });

  test("a FIFO in place of a data file is not waited for", async () => {
    const dir = makeVault(WITNESS);
    fs.mkdirSync(path.join(dir, ".hsm"));
    for (const name of [".hsmignore", ".hsm/vault.sig", ".hsm/fixtures.json"]) makeFifo(path.join(dir, name));
    const { report, stderr } = await deep(dir);
    expect(findings(report)).toEqual([
      "fail provenance_integrity .hsm/vault.sig",
      "warn fixtures fixtures.json",
      WITNESSED,
    ]);
    expect(skipped(stderr)).toEqual([".hsmignore"]);
  });

  test("symlink loops are skipped and listed", async () => {
    const dir = makeVault(WITNESS);
    const links = { "a.md": "b.md", "b.md": "a.md", here: ".", "self.md": "self.md" };
    for (const [name, target] of Object.entries(links)) fs.symlinkSync(target, path.join(dir, name));
    const { report, stderr } = await deep(dir);
    expect(findings(report)).toEqual([WITNESSED]);
    expect(report.notes).toBe(1);
    expect(skipped(stderr)).toEqual(Object.keys(links));
  });

  test("nothing is read through a symlink out of the vault", async () => {
    const dir = makeVault({
      ...WITNESS,
      "distilled/a.md": note("- a: 1 (source: out.md)\n- b: 2 (source: out/b.md)\n- c: 3 (source: ../vault2/b.md)"),
      "../vault2/b.md": note("[[OUTSIDE]]"),
      "../vault2/ignore": "z.md\n",
    });
    const links = { ".hsmignore": "../vault2/ignore", out: "../vault2", "out.md": "../vault2/b.md" };
    for (const [name, target] of Object.entries(links)) fs.symlinkSync(target, path.join(dir, name));
    const { report, stdout, stderr } = await deep(dir);
    expect(findings(report)).toEqual([...Array(3).fill("fail dangling_citation distilled/a.md"), WITNESSED]);
    expect(stdout).not.toContain("OUTSIDE");
    expect(skipped(stderr)).toEqual(Object.keys(links));
  });

  test("the vault itself may be a symlink", async () => {
    const link = path.join(tempFolder(), "link");
    fs.symlinkSync(makeVault(WITNESS), link);
    expect(findings(await verify(link))).toEqual([WITNESSED]);
  });

  test("a folder named like a note is a folder", async () => {
    expect(findings(await verify(makeVault({ "x.md/a.md": "Bare.\n" })))).toEqual(["fail frontmatter x.md/a.md"]);
  });
});

describe("odd names", () => {
  test("that are not UTF-8 are checked, told apart and signed", async ({ skip }) => {
    const dir = makeVault(WITNESS);
    const raw = (name) => Buffer.concat([Buffer.from(`${dir}/`), Buffer.from(name, "latin1")]);
    try {
      fs.mkdirSync(raw("d\xff"));
    } catch {
      skip("this file system takes only UTF-8 names");
    }
    for (const name of ["caf\xe8.md", "caf\xe9.md", "d\xff/a.md"]) fs.writeFileSync(raw(name), "Bare.\n");
    const { report } = await deep(dir);
    expect(report).toMatchObject({ notes: 4, score: 17 });
    expect((await rotbench(["verify", dir])).stdout).toContain(String.raw`caf\xe9.md:1:1`);

    const provenance = async () => findings(await verify(dir, { signer: OWNER.publicKey }))[0];
    await signed(dir);
    expect(await provenance()).not.toContain("provenance_integrity");
    fs.appendFileSync(raw("d\xff/a.md"), "More.\n");
    expect(await provenance()).toContain("provenance_integrity");
  });

  test.for([
    "new\nline.md",
    "new\nline/a.md",
    "cr\r.md",
    "back\\slash.md",
    "back\\slash/a.md",
    "raw\\a.md",
    "[a]{b,c}(d)*?!/a.md",
    " .md",
    "\ufffd.md",
    "__proto__.md",
    "__proto__/constructor.md",
  ])("%j cannot hide a note", async (name) => {
    const report = await verify(makeVault({ [name]: "Bare.\n" }), { deep: true });
    expect(findings(report)).toEqual([`fail frontmatter ${name}`]);
  });

  test("may be on the way to the vault", async () => {
    const dir = makeVault({ "a\\b [c]*\n/z.md": WITNESS["z.md"] });
    expect(findings(await verify(path.join(dir, "a\\b [c]*\n")))).toEqual([WITNESSED]);
  });
});

describe.for(["__proto__", "constructor", "toString"])("%s is an ordinary word", (word) => {
  const checks = async (files) => (await verify(makeVault(files), { deep: true })).findings.map(({ check }) => check);

  test("as a YAML key", async () => {
    expect(await checks({ "a.md": note("Text.", `${word}:\n  name: a\n  status: odd`) })).toEqual(["required_field"]);
    expect(await checks({ "a.md": note("Text.", `name: a\n${word}: 1\n${word}: 2`) })).toEqual(["self_contradiction"]);
    expect({}.status).toBeUndefined();
  });

  test("as a status or a link", async () => {
    expect(await checks({ "a.md": note(`[[${word}]]`, `name: a\nstatus: ${word}`) })).toEqual([
      "bad_status",
      "broken_link",
    ]);
    expect(await checks({ [`${word}.md`]: note(`[[${word}]]`) })).toEqual([]);
  });

  test("as a field or a source", async () => {
    const claims = `- ${word}: 1 (source: a.md)\n- ${word}: 2 (source: a.md)\n- b: 3 (source: ${word})`;
    const files = { "a.md": note(), "distilled/b.md": note(claims), ".hsm/citations.json": `{"${word}": {}}` };
    expect(await checks(files)).toEqual(["duplicate_value", "dangling_citation"]);
  });

  test("in a recall fixture", async () => {
    const fixtures = JSON.stringify([{ query: word, expect: word }]);
    expect(await checks({ "a.md": note(), ".hsm/fixtures.json": fixtures })).toEqual(["fixture_miss"]);
    expect(await checks({ [`${word}.md`]: note(word), ".hsm/fixtures.json": fixtures })).toEqual([]);
  });
});
