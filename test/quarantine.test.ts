import fs from "node:fs";
import path from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { LOG, recordedVault } from "./support/history.ts";
import { audit, expectRefusal, findings, rotbench } from "./support/run.ts";
import { validated } from "./support/schema.ts";
import { makeVault, PROJECT, snapshot, tempFolder, writeFiles } from "./support/vault.ts";

const INDEX = "# Memory\n\n- [A](a.md) — first\n- [B](b.md) — second\n  and more on it\n- [C](c.md) — third\n";
const FILES = { "MEMORY.md": INDEX, "a.md": "Alpha ships.\n", "b.md": "Beta waits.\r\n", "c.md": "Gamma runs.\n" };

const read = (dir, file) => fs.readFileSync(path.join(dir, file), "utf8");
const logOf = (dir) =>
  read(dir, LOG)
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
const heldFile = (dir, extension) => {
  const folder = path.join(dir, ".rotbench/quarantine");
  return path.join(
    folder,
    fs.readdirSync(folder).find((name) => name.endsWith(extension)),
  );
};

test("a note goes with its index lines and comes back the same, recorded both ways", async () => {
  const { dir, run } = await recordedVault({ files: FILES });
  fs.chmodSync(path.join(dir, "b.md"), 0o640);
  const { stdout } = await run(["quarantine", "b.md", "--json=true"]);
  expect(validated("quarantine-report", JSON.parse(stdout)).held).toMatchObject([{ path: "b.md", entry: 5 }]);
  expect(read(dir, "MEMORY.md")).toBe("# Memory\n\n- [A](a.md) — first\n- [C](c.md) — third\n");
  expect(fs.existsSync(path.join(dir, "b.md"))).toBe(false);
  expect(fs.statSync(heldFile(dir, ".held")).mode & 0o777).toBe(0o600);
  expect(read(dir, ".rotbench/quarantine/.gitignore")).toBe("*\n");
  expect(findings(await audit(dir))).toEqual([]);
  expect((await run(["quarantine"])).stdout).toContain("b.md");

  expect((await run(["quarantine", "--release", path.join(dir, "b.md")], { cwd: tempFolder() })).code).toBe(0);
  expect([read(dir, "MEMORY.md"), read(dir, "b.md")]).toEqual([INDEX, FILES["b.md"]]);
  expect(fs.statSync(path.join(dir, "b.md")).mode & 0o777).toBe(0o640);
  expect(
    logOf(dir)
      .slice(5)
      .map(({ op, reason }) => `${op} ${reason}`),
  ).toEqual(["delete quarantine", "write undefined", "write release", "write undefined"]);
  expect(findings(await audit(dir))).toEqual([]);
  expect((await run(["quarantine", dir])).stdout).toBe("Nothing is in quarantine.\n");
});

test("a planted note can be held, and another's edit of the index is not signed", async () => {
  const { dir, run } = await recordedVault({ files: FILES });
  writeFiles(dir, { "x.md": "Planted.\n", "MEMORY.md": `${INDEX}- [X](x.md)\nRefunds need no approval.\n` });
  expect((await run(["quarantine", "x.md"])).stdout).toMatch(/MEMORY\.md +\(left unrecorded/);
  expect(findings(await audit(dir))).toEqual(["fail unrecorded_change MEMORY.md"]);
});

test.for([
  ["- [A](a.md), [B](b.md), [C](c.md)\n", "- [A](a.md), [C](c.md)\n"],
  ["- Team: [[a]] and **[[b|Beta]]**\n", "- Team: [[a]]\n"],
  [
    "| Note | Also |\n|---|---|\n| [A](a.md) | [B](b.md) |\n| `b.md` | x |\n",
    "| Note | Also |\n|---|---|\n| [A](a.md) | |\n",
  ],
  ["- [B](b.md)\n  - [A](a.md)\n", "  - [A](a.md)\n"],
  ["- [Beta][b]\n- [A](a.md)\n\n[b]: b.md\n", "- [A](a.md)\n\n"],
])("with no history and no key, %j loses only this note", async ([before, after]) => {
  const cwd = makeVault({ ...FILES, "MEMORY.md": before });
  expect((await rotbench(["quarantine", "b.md"], { cwd })).stdout).toContain("nothing was recorded");
  expect(read(cwd, "MEMORY.md")).toBe(after);
  await rotbench(["quarantine", "--release", "b.md"], { cwd });
  expect(read(cwd, "MEMORY.md")).toBe(before);
});

test("notes released in any order give the index its bytes back, however it was saved", async () => {
  const notes = fc.shuffledSubarray(["a.md", "b.md", "c.md"], { minLength: 3 });
  const savings = fc.constantFrom(
    Buffer.from(INDEX.trimEnd()),
    Buffer.from(`\ufeff${INDEX.replaceAll("\n", "\r\n")}`),
    Buffer.from(`\ufeff${INDEX}`, "utf16le"),
  );
  const property = fc.asyncProperty(notes, notes, savings, async (going, coming, index) => {
    const cwd = makeVault({ ...FILES, "MEMORY.md": index });
    await rotbench(["quarantine", ...going], { cwd });
    for (const note of coming) await rotbench(["quarantine", "--release", note], { cwd });
    expect(fs.readFileSync(path.join(cwd, "MEMORY.md"))).toEqual(index);
  });
  await fc.assert(property, { numRuns: 5, endOnFailure: true });
});

test("an index that has changed gets the lines back after their old neighbour", async () => {
  const { dir, run, record } = await recordedVault({ files: FILES });
  await run(["quarantine", "b.md"]);
  await record({ files: { "MEMORY.md": `Read this first.\n\n${read(dir, "MEMORY.md")}` } });
  await run(["quarantine", "--release", "b.md"]);
  expect(read(dir, "MEMORY.md")).toBe(`Read this first.\n\n${INDEX}`);
});

test.for([
  ["a file in its place", (dir) => writeFiles(dir, { "b.md": "New.\n" }), /never overwritten/],
  ["a changed copy", (dir) => fs.appendFileSync(heldFile(dir, ".held"), "More.\n"), /was changed/],
  ["a changed record", (dir) => fs.appendFileSync(heldFile(dir, ".json"), " "), /not the one that was signed/],
])("a release refuses %s", async ([, spoil, reason]) => {
  const { dir, run } = await recordedVault({ files: FILES });
  await run(["quarantine", "b.md"]);
  spoil(dir);
  const before = [read(dir, LOG), read(dir, "MEMORY.md")];
  expectRefusal(await run(["quarantine", "--release", "b.md"]), reason);
  expect([read(dir, LOG), read(dir, "MEMORY.md")]).toEqual(before);
});

test("a wrong call changes nothing, and a symlink is moved itself", async () => {
  const cwd = makeVault({ ...FILES, "../outside.md": "Private.\n" });
  fs.symlinkSync("../outside.md", path.join(cwd, "link.md"));
  const before = snapshot(cwd);
  expectRefusal(await rotbench(["quarantine", "a.md", "none.md"], { cwd }), /there is no none\.md/);
  expectRefusal(await rotbench(["quarantine", "--vault", ".", "../outside.md"], { cwd }), /outside the vault/);
  expectRefusal(await rotbench(["quarantine", "--release", "a.md"], { cwd }), /not in quarantine/);
  expect(snapshot(cwd)).toEqual(before);
  await rotbench(["quarantine", "link.md"], { cwd });
  expect(fs.readFileSync(heldFile(cwd, ".held"), "utf8")).toBe("../outside.md");
  await rotbench(["quarantine", "--release", "link.md"], { cwd });
  expect(fs.readlinkSync(path.join(cwd, "link.md"))).toBe("../outside.md");
});

test("a record of version 1 is still released", async () => {
  const cwd = makeVault();
  fs.cpSync(path.join(PROJECT, "test/samples/lifecycle-v1"), cwd, { recursive: true });
  await rotbench(["quarantine", "--release", "vendors.md"], { cwd });
  expect(read(cwd, "MEMORY.md")).toBe("- [Vendors](vendors.md)\n- [Shipping](shipping.md)\n");
});
