import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { credentials } from "./support/credentials.ts";
import { fix, read, repaired } from "./support/fix.ts";
import { commitAll, git } from "./support/project.ts";
import { audit, expectRefusal, findings, rotbench, which } from "./support/run.ts";
import { makeVault, snapshot, tempFolder, writeFiles } from "./support/vault.ts";

const [BROKEN, MENDED] = ["See [x](Ops/Roll.md).\n", "See [x](ops/roll.md).\n"];
const FILES = { "a.md": BROKEN, "ops/roll.md": "Revert the tag.\n" };
const bytesOf = (dir) => snapshot(dir).map(({ name, bytes }) => [name, bytes]);

test("a dry run prints a diff and a summary, and writes nothing", async () => {
  const dir = makeVault({ ...FILES, "b.md": "[y](nowhere.md)\n" });
  const before = snapshot(dir);
  expect(await fix(dir)).toMatchObject({
    code: 0,
    stdout: `--- a/a.md\n+++ b/a.md\n@@ -1,1 +1,1 @@\n-${BROKEN}+${MENDED}`,
    stderr: expect.stringMatching(/1 repair in 1 file: 1 broken_link\n.*1 finding would be left.*\n.*--apply/),
  });
  expect(snapshot(dir)).toEqual(before);
});

test("git applies the diff, to the same bytes as --apply", async () => {
  const files = {
    "ops/roll.md": FILES["ops/roll.md"],
    "a b.md": `\ufeffOne\ttab\r\n${BROKEN.trim()}`,
    'é"\x1b.md': `Two\r\n\r\n${BROKEN}`,
  };
  const [patched, applied] = [makeVault(files), makeVault(files)];
  const { stdout } = await fix(patched);
  expect((await fix(applied, "--apply")).stdout).toBe(stdout);
  execFileSync("git", ["apply"], { cwd: patched, input: stdout, stdio: "pipe" });
  expect(bytesOf(patched)).toEqual(bytesOf(applied));
  expect(read(applied, "a b.md")).toContain("ops/roll.md");
});

test("the diff masks secrets and escapes controls, and the file keeps them", async () => {
  for (const rule of ["github", "privatekey"]) {
    const { text, random } = credentials("fix").find((made) => made.rule === rule);
    const dir = makeVault({ ...FILES, "a.md": `${text}\n\x1b[2J ${BROKEN}` });
    const { stdout } = await fix(dir, "--apply");
    expect(stdout).toContain(`\n+\\x1b[2J ${MENDED}`);
    expect(stdout).not.toContain(random.slice(-12));
    expect(read(dir, "a.md")).toBe(`${text}\n\x1b[2J ${MENDED}`);
  }
});

test.for([
  ["a BOM and CRLF", (text) => Buffer.from(`\ufeff${text.replaceAll("\n", "\r\n")}`)],
  ["CR", (text) => Buffer.from(text.replaceAll("\n", "\r"))],
  ["mixed line ends", (text) => Buffer.from(text.replace("\n", "\r\n"))],
  ["no final line end", (text) => Buffer.from(text.trim())],
  ["UTF-16LE", (text) => Buffer.from(`\ufeff😀${text.replaceAll("\n", "\r\n")}`, "utf16le")],
  ["UTF-16BE", (text) => Buffer.from(`\ufeff${text}`, "utf16le").swap16()],
])("keeps %s, and the mode", async ([, save]) => {
  const index = "Café\n\n- [Zoë](Ops/roll.md) — undo\n";
  const dir = makeVault({
    "MEMORY.md": save(index),
    "ops/roll.md": "Revert.\n",
    "b.md": "---\ndescription: né\n---\nB.\n",
  });
  fs.chmodSync(path.join(dir, "MEMORY.md"), 0o640);
  await repaired({}, { dir, flags: ["--layout", "claude-code"] });
  expect(fs.readFileSync(path.join(dir, "MEMORY.md"))).toEqual(
    save(`${index.replace("Ops", "ops")}- [b](b.md) — né\n`),
  );
  expect(fs.statSync(path.join(dir, "MEMORY.md")).mode & 0o777).toBe(0o640);
  expect(fs.readdirSync(dir).sort()).toEqual(["MEMORY.md", "b.md", "ops"]);
});

test("keeps symlinks, and writes through none that leads out", async () => {
  const dir = makeVault({ ...FILES, "../outside.md": BROKEN });
  fs.symlinkSync("../outside.md", path.join(dir, "out.md"));
  fs.symlinkSync("a.md", path.join(dir, "in.md"));
  await repaired({}, { dir });
  expect([read(dir, "in.md"), read(dir, "../outside.md")]).toEqual([MENDED, BROKEN]);
  expect(fs.readlinkSync(path.join(dir, "in.md"))).toBe("a.md");
});

test.for([
  ["is read-only", (file) => fs.chmodSync(file, 0o444)],
  ["has other hard links", (file) => fs.linkSync(file, path.join(tempFolder(), "twin.md"))],
])("passes over a file that %s, and repairs the rest", async ([why, prepare]) => {
  const dir = makeVault({ ...FILES, "b.md": BROKEN });
  prepare(path.join(dir, "a.md"));
  const dry = await fix(dir);
  expect(dry).toMatchObject({ code: 0, stderr: expect.stringContaining(`a.md: it ${why}`) });
  expect(await fix(dir, "--apply")).toMatchObject({ code: 2, stdout: dry.stdout });
  expect([read(dir, "a.md"), read(dir, "b.md")]).toEqual([BROKEN, MENDED]);
});

test("does not overwrite a file that changed meanwhile", async () => {
  const dir = makeVault({ ...FILES, "b.md": BROKEN });
  commitAll(dir);
  // git is asked after the notes are read, so this one stands for an agent that writes at that moment.
  const PATH = writeFiles(tempFolder(), { git: `#!/bin/sh\necho New. > '${dir}/a.md'\nexec '${which("git")}' "$@"\n` });
  fs.chmodSync(path.join(PATH, "git"), 0o755);
  const run = await rotbench(["fix", "--apply", dir], { env: { PATH } });
  expect(run).toMatchObject({ code: 2, stderr: expect.stringContaining("a.md: it changed since it was read") });
  expect([read(dir, "a.md"), read(dir, "b.md")]).toEqual(["New.\n", MENDED]);
  expect(git(dir, "ls-files", "--others")).toBe("");
});

test.for(["sign", "record"])("repairs a vault after `%s`, and leaves that to its owner", async (verb) => {
  const [dir, key] = [makeVault(FILES), path.join(tempFolder(), "key")];
  await rotbench(["keygen", "--key", key]);
  expect((await rotbench([verb, dir, "--key", key])).code).toBe(0);
  const others = () => bytesOf(dir).filter(([name]) => name !== "a.md");
  const before = others();
  expect((await fix(dir, "--apply", "--layout", "plain")).stderr).toContain(`rotbench ${verb}`);
  expect([read(dir, "a.md"), others()]).toEqual([MENDED, before]);
});

test("refuses a wrong call", async () => {
  expectRefusal(await fix(makeVault()), /holds no notes/);
  expectRefusal(await fix(makeVault(FILES), "--", "other"), /fix takes one folder/);
});

test("no repair brings a new finding, and a second run changes nothing", async () => {
  const name = fc.constantFrom("kiln", "Kiln", "glaze_mix", "glaze-mix", "ops/kiln", "ops/clay", "clay", "gone");
  const link = fc
    .tuple(name, fc.constantFrom("", "#undo", "#none"))
    .chain(([file, part]) => fc.constantFrom(`- [x](${file}.md${part}) — y`, `[[${file}${part}]]`));
  const said = "All queues are empty and nothing needs the attention of the owner.\n";
  const piece = fc.oneof(
    link,
    link,
    fc.constantFrom("## Undo", "", "```", said.repeat(3), `- ${said}`, "The port is 80.", "The port is 81."),
  );
  const block = fc
    .constantFrom(
      "",
      "name: a: b",
      "description: see [[gone]]: x",
      "status: superseded",
      "updated: 2099-01-01",
      "type: user",
    )
    .map((field) => field && `---\n${field}\n---\n`);
  const text = fc
    .tuple(block, block, fc.array(piece, { maxLength: 6 }), fc.constantFrom("\n", "\r\n"))
    .map(([first, second, body, ending]) => `${first}${second}${body.join("\n")}\n`.replaceAll("\n", ending));
  const vault = fc.record({ "MEMORY.md": text, "kiln.md": text, "glaze-mix.md": text, "ops/clay.md": text });
  const layout = "claude-code";
  let mended = 0;
  const property = fc.asyncProperty(vault, async (files) => {
    const dir = makeVault(files);
    const before = findings(await audit(dir, { layout }));
    await repaired({}, { dir, flags: ["--layout", layout] });
    for (const finding of findings(await audit(dir, { layout }))) {
      const index = [finding, finding.replace(/^warn/, "fail")].map((old) => before.indexOf(old)).find((at) => at >= 0);
      expect(index, finding).toBeDefined();
      before.splice(index, 1);
    }
    mended += before.length;
  });
  await fc.assert(property, { numRuns: 12 });
  expect(mended).toBeGreaterThan(10);
});
