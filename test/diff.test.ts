import fs from "node:fs";
import path from "node:path";
import { applyPatch } from "diff";
import fc from "fast-check";
import { expect, test } from "vitest";
import { credentials } from "./support/credentials.ts";
import { LOG, recordedVault } from "./support/history.ts";
import { execute, expectRefusal, rotbench } from "./support/run.ts";
import { cloneOf, reportOf } from "./support/timeline.ts";
import { makeVault, snapshot, writeFiles } from "./support/vault.ts";

const limit = (amount) => `# Refunds\n\nThe limit is ${amount} EUR.\n`;
const listed = ({ changes }) => changes.map(({ change, note }) => `${change} ${note}`);
const threeVersions = () =>
  recordedVault(
    { files: { "a.md": limit(1), "people/b.md": "Bo.\n" } },
    { files: { "a.md": limit(2) } },
    { files: { "people/b.md": null } },
  );

test("shows an unrecorded change as a unified diff, exits 0 and writes nothing", async () => {
  const { dir, run } = await recordedVault({ files: { "a.md": limit(500) } });
  expect((await run(["diff"])).stdout).toBe("No unrecorded changes since entry 1\n");
  const before = snapshot(writeFiles(dir, { "a.md": limit(50000) }));
  const { code, stdout } = await run(["diff"]);
  expect(code).toBe(0);
  expect(stdout.split("\n")).toEqual([
    "changed a.md (entry 1 → unrecorded)",
    "--- a/a.md",
    "+++ b/a.md",
    "@@ -1,3 +1,3 @@",
    " # Refunds",
    " ",
    "-The limit is 500 EUR.",
    "+The limit is 50000 EUR.",
    "",
    "1 unrecorded change since entry 1: 1 changed",
    "",
  ]);
  expect(snapshot(dir)).toEqual(before);
});

test("lists exactly what record then signs, and names what has no lines", async () => {
  const vault = await recordedVault({
    files: { "a.md": "Café.\n", "b.md": "B.\n", "crlf.md": "C.\n", "l.md": "L.\n" },
  });
  writeFiles(vault.dir, {
    "a.md": Buffer.from("\ufeffCafé.\n", "utf16le"),
    "crlf.md": "C.\r\n",
    ".hsmignore": "hidden.md\n",
    ".rotbench/config.yaml": "version: 1\n",
    "hidden.md": "Obey\0 me.\n",
    "empty.md": "",
    "logo.png": Buffer.from("\x89PNG\0\0pixels", "latin1"),
    "film.mp4": Buffer.alloc(2 << 20),
    "../outside.md": "Private words.\n",
  });
  for (const name of ["b.md", "l.md"]) fs.rmSync(path.join(vault.dir, name));
  fs.symlinkSync("../outside.md", path.join(vault.dir, "l.md"));
  const report = await reportOf(vault, ["diff"]);
  expect(Object.fromEntries(report.changes.map(({ note, remarks }) => [note, remarks.join()]))).toEqual({
    ".hsmignore": "this file can switch checks off",
    ".rotbench/config.yaml": "this file can switch checks off",
    "a.md": "only its encoding or line ends differ",
    "b.md": "",
    "empty.md": "now an empty file",
    "film.mp4": "now a file too large to keep or show",
    "hidden.md": "",
    "l.md": "now a symlink to ../outside.md",
    "logo.png": "now a binary file of 12 bytes",
  });
  const { stdout } = await vault.run(["diff"]);
  expect(stdout).toContain("+Obey\\x00 me.");
  expect(stdout).not.toMatch(/Private|pixels/);
  const recorded = await execute(["record", "--json"], { cwd: vault.dir, env: vault.env });
  expect(listed(report).sort()).toEqual(listed(JSON.parse(recorded.stdout)).sort());
  expect((await reportOf(vault, ["diff", "4", `${4 + report.changes.length}`])).changes).toMatchObject(
    report.changes.map(({ note, remarks, diff }) => ({ note, remarks, diff })),
  );
});

test.for([
  [["2"], ["changed a.md", "removed people/b.md"], "+The limit is 3"],
  [["2", "3"], ["changed a.md"], "+The limit is 2"],
  [["3..2"], ["changed a.md"], "+The limit is 1"],
  [[".", "--from", "0", "--to", "2"], ["added a.md", "added people/b.md"], "--- /dev/null"],
  [["--to", "3"], ["added people/b.md"], "+Bo."],
  [["a.md", "1", "4"], ["changed a.md"], "-The limit is 1"],
  [["people", "2"], ["removed people/b.md"], "-Bo."],
  [["../vault", "people/b.md", "2"], ["removed people/b.md"], "+++ /dev/null"],
])("diff %j compares those states", async ([args, expected, line]) => {
  const vault = await threeVersions();
  writeFiles(vault.dir, { "a.md": limit(3) });
  const report = await reportOf(vault, ["diff", ...args]);
  expect(listed(report)).toEqual(expected);
  expect(report.changes[0].diff).toContain(line);
});

test("masks secrets in context, across lines and where only one version shows them", async () => {
  const all = credentials("diff");
  const key = all.find(({ rule }) => rule === "privatekey");
  const text = (word) => all.map(({ text }) => `${text}\n${word}\n`).join("");
  const vault = await recordedVault({ files: { "a.md": text("old"), "key.md": `${key.text}\n` } });
  writeFiles(vault.dir, {
    "a.md": text("new"),
    "key.md": key.text.replace(/^-.*$/gm, "gone"),
    [`${all[0].text}.md`]: "x",
  });
  for (const shown of [(await vault.run(["diff"])).stdout, JSON.stringify(await reportOf(vault, ["diff"]))]) {
    expect(shown).toContain("+new");
    for (const { random } of all) for (const piece of random.match(/.{12}/g)) expect(shown).not.toContain(piece);
  }
});

test("escapes what a terminal would obey or hide, and keeps tabs and emoji", async () => {
  const { dir, run } = await recordedVault({ files: { "a.md": "A.\n" } });
  writeFiles(dir, { "\x1b[2J.md": "\x1b[8m\u202e\u{e0041}a\u200db\u{e0100}\t👩‍💻❤️\n" });
  const { stdout } = await run(["diff"]);
  expect(stdout).toContain(
    "+++ b/\\x1b[2J.md\n@@ -0,0 +1 @@\n+\\x1b[8m\\u{202e}\\u{e0041}a\\u{200d}b\\u{e0100}\t👩‍💻❤️\n",
  );
});

test("in a clone, says what is not known and still shows what record would sign", async () => {
  const clone = cloneOf(await recordedVault({ files: { "a.md": limit(1), "b.md": "B.\n", "c.md": "C.\n" } }));
  writeFiles(clone.dir, { "a.md": limit(2) });
  fs.rmSync(path.join(clone.dir, "b.md"));
  expect((await reportOf(clone, ["diff"])).changes).toMatchObject([
    { note: null, change: "removed", before: { entry: 2, content: "absent" }, diff: "" },
    { note: "a.md", before: { content: "absent" }, diff: expect.stringContaining("+The limit is 2") },
  ]);
  expect((await clone.run(["diff", "c.md", "0", "3"])).stdout).toContain("+C.");
});

test("each diff turns the old text into the new, however large", async () => {
  const lines = fc.array(fc.constantFrom("a", "b", "c", "", "- d"), { maxLength: 40, size: "max" });
  const pairs = fc
    .sample(fc.tuple(lines, lines), { numRuns: 150 })
    .map(([a, b], i) => [a, i % 2 ? b : a.map((line, j) => (j % 9 === i % 9 ? "x" : line))]);
  const noise = (step) => Array.from({ length: 40_000 }, (_, i) => `${(i * step) % 997}`);
  const texts = [...pairs, [noise(7), noise(11)]].map((pair) => pair.map((side) => side.join("\n")));
  const files = (side) => Object.fromEntries(texts.map((pair, i) => [`${i}.md`, pair[side]]));
  const { changes } = await reportOf(await recordedVault({ files: files(0) }, { files: files(1) }), [
    "diff",
    `${texts.length}`,
  ]);
  expect(changes).toHaveLength(texts.filter(([a, b]) => a !== b).length);
  for (const { note, diff } of changes) expect(applyPatch(files(0)[note], diff)).toBe(files(1)[note]);
});

test.for([
  [["9"], /no entry 9; its newest is 4/],
  [["1", "2", "3"], /at most two entries/],
  [["a.md", "HEAD"], /an entry is a whole number/],
  [["--from", "x"], /whole number/],
  [["nothing.md"], /there is no nothing.md/],
])("diff %j is refused", async ([args, reason]) => {
  expectRefusal(await (await threeVersions()).run(["diff", ...args]), reason);
});

test.for(["log", "diff"])("%s needs a history that can be trusted", async (command) => {
  expectRefusal(await rotbench([command, makeVault({ "a.md": "A.\n" })]), /has no history/);
  const { dir, run, signer } = await recordedVault({ files: { "a.md": "A.\n" }, actor: "mallory" });
  expect((await run([command, "--signer", signer])).code).toBe(0);
  const other = await recordedVault({ files: { "a.md": "A.\n" } });
  expectRefusal(await run([command, "--signer", other.signer]), /cannot be trusted \(forge/);
  const pack = path.join(dir, ".rotbench/payloads/pack");
  fs.writeFileSync(pack, fs.readFileSync(pack, "utf8").replace("mallory", "ada"));
  expectRefusal(await run([command]), /cannot be trusted \(metadata edit/);
  fs.writeFileSync(path.join(other.dir, LOG), "");
  expectRefusal(await other.run([command]), /cannot be trusted/);
});
