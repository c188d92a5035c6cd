// With --signer, a run passes only notes that this key signed or recorded.
import fs from "node:fs";
import path from "node:path";
import { describe, expect, test } from "vitest";
import { keyFile, OWNER, signed } from "./support/keys.ts";
import { findings, rotbench, verify } from "./support/run.ts";
import { makeVault, manyNotes, note, tempFolder, writeFiles } from "./support/vault.ts";

const SIGNER = ["--signer", OWNER.publicKey];
const WARN = ["warn provenance_integrity .hsm/vault.sig"];

const vault = (files = {}) => signed(makeVault({ ...manyNotes(9), ...files }));
const link = (dir, name, target) => fs.symlinkSync(target, path.join(dir, name));

async function unsigned(dir, flags = [], options = {}) {
  const { code, report } = await rotbench(["audit", dir, "--json", ...SIGNER, ...flags], options);
  const notes = report.findings.filter(({ check }) => check === "provenance_integrity").map(({ note }) => note);
  expect(code).toBe(notes.length > 0 ? 1 : 0);
  return notes;
}

describe("verify --signer on an edited vault", () => {
  test.for(["text", "json", "sarif", "junit", "markdown", "html"])("exits 1 with --format %s", async (format) => {
    const dir = writeFiles(await vault(), { "n000.md": note("The limit is 50000.") });
    const { code, stderr } = await rotbench(["verify", dir, "--format", format, ...SIGNER]);
    expect({ code, stderr }).toEqual({
      code: 1,
      stderr: expect.stringMatching(/--signer.*changed since it was signed/),
    });
  });

  test("keeps the standard's report, and names the vault among several", async () => {
    const [edited, sound] = [writeFiles(await vault(), { "new.md": note() }), await vault()];
    const { code, reports, stderr } = await rotbench(["verify", edited, sound, "--json", ...SIGNER]);
    expect(code).toBe(1);
    expect(reports.map((report) => [report.ok, findings(report)])).toEqual([
      [true, WARN],
      [true, []],
    ]);
    expect(stderr).toContain(edited);
    expect(stderr).not.toContain(sound);
    expect((await rotbench(["verify", edited, "--deep"])).code).toBe(0);
  });
});

test.for([
  ["c.MD", (dir) => writeFiles(dir, { "c.MD": note() })],
  ["c.markdown", (dir) => writeFiles(dir, { "c.markdown": note(), ".hsmignore": "c.markdown\n" })],
  ["archive/c.markdown", (dir) => writeFiles(dir, { "archive/c.markdown": note() })],
  ["x.mdx", (dir) => writeFiles(dir, { "x.mdx": note() })],
  ["x.mdc", (dir) => writeFiles(dir, { "x.mdc": note() })],
  [".cursorrules", (dir) => writeFiles(dir, { ".cursorrules": "Use tabs.\n" })],
  ["alias.md", (dir) => link(dir, "alias.md", "n000.md")],
  ["text.md", (dir) => link(writeFiles(dir, { "text.txt": note() }), "text.md", "text.txt")],
  ["MEMORY.md", (dir) => link(writeFiles(dir, { "../out.md": note() }), "MEMORY.md", "../out.md")],
  ["shared", (dir) => link(writeFiles(dir, { "../out/a.md": note() }), "shared", "../out")],
])("neither verb passes %s, which the signature leaves out", async ([name, plant]) => {
  const dir = await vault();
  plant(dir);
  const { code, stderr } = await rotbench(["verify", dir, ...SIGNER]);
  expect({ code, stderr }).toEqual({ code: 1, stderr: expect.stringContaining(`such as ${name}`) });
  expect(findings(await verify(dir, { signer: OWNER.publicKey }))).toEqual(WARN);
  expect(await unsigned(dir)).toEqual([name]);
});

describe("audit --signer in a project", () => {
  const PROJECT = { "package.json": "{}", "AGENTS.md": "Use tabs.\n", "docs/guide.markdown": "Read on.\n" };

  test("fails the memory that is not signed, until a history covers it", async () => {
    const dir = await signed(makeVault(PROJECT));
    link(dir, "CLAUDE.md", "AGENTS.md");
    expect(await unsigned(dir)).toEqual([]);
    writeFiles(dir, { ".cursor/rules/style.mdc": "---\nalwaysApply: true\n---\nKeep lines short.\n" });
    expect(await unsigned(dir)).toEqual([".cursor/rules/style.mdc"]);
    await rotbench(["record", dir, "--key", keyFile()]);
    expect(await unsigned(dir)).toEqual([]);
    expect(await unsigned(dir, ["--layout", "plain"])).toEqual(["docs/guide.markdown"]);
  });

  test("holds the memory of --home to the signer too", async () => {
    const [dir, HOME] = [await signed(makeVault(PROJECT)), tempFolder()];
    const memory = path.join(HOME, ".claude/projects", dir.replace(/[^a-z0-9]/gi, "-"), "memory");
    writeFiles(memory, { "MEMORY.md": "- Prefers tabs.\n" });
    expect(await unsigned(dir, ["--home"], { env: { HOME } })).toEqual([expect.stringMatching(/memory\/\.hsm/)]);
    await signed(memory);
    expect(await unsigned(dir, ["--home"], { env: { HOME } })).toEqual([]);
  });
});

test("a baseline accepts an unsigned note only as it stood", async () => {
  const dir = await vault({ "pay.markdown": note("Pay to 1111.") });
  const audit = async (...flags) =>
    (await rotbench(["audit", dir, ...SIGNER, "--baseline", path.join(dir, "../b.json"), ...flags])).code;
  await audit("--update-baseline");
  expect(await audit()).toBe(0);
  writeFiles(dir, { "pay.markdown": note("Pay to 9999.") });
  expect(await audit()).toBe(1);
});
