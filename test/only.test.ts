import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { audit, expectRefusal, findings, rotbench } from "./support/run.ts";
import { makeVault, note, snapshot } from "./support/vault.ts";

const env = { PATH: process.env.PATH };
const run = (cwd, ...flags) => rotbench(["audit", ...flags], { cwd, env });
const CONFLICT = "<<<<<<< HEAD\na\n=======\nb\n>>>>>>> main\n";
const MIXED = { "a.md": CONFLICT, "b.md": "See [x](gone.md).\n", "c.md": "" };

test("the findings, the verdict and the exit code follow the checks that are named", async () => {
  const dir = makeVault(MIXED);
  const { code, report } = await run(dir, "--json", "--only", "broken_link");
  expect([code, report.stamp, report.only]).toEqual([0, "NEEDS REVIEW", ["broken_link"]]);
  expect(findings(report)).toEqual(["warn broken_link b.md"]);
  const both = ["fail merge_conflict a.md", "warn broken_link b.md"];
  for (const flags of [
    ["--only=broken_link, merge_conflict"],
    ["--only", "broken_link", "--only", "merge_conflict", "."],
  ])
    expect(findings((await run(dir, "--json", ...flags)).report)).toEqual(both);
  expect(findings(await audit(dir, { only: ["broken_link", "merge_conflict"] }))).toEqual(both);
});

test.for(["text", "github", "junit", "markdown", "html", "badge"])("%s says that it was filtered", async (format) => {
  const dir = makeVault(MIXED);
  const output = path.join(makeVault(), "report");
  for (const _ of [1, 2])
    expect((await run(dir, "--only=secret", "--format", format, "--output", output)).code).toBe(0);
  expect(fs.readFileSync(output, "utf8")).toMatch(/Filtered to the findings of `?secret|, filtered/);
});

test("a wrong name, and --update-baseline, are refused", async () => {
  const dir = makeVault(MIXED);
  for (const verb of ["audit", "fix"])
    expectRefusal(await rotbench([verb, "--only", "broken-link", dir]), /did you mean broken_link\?/);
  expectRefusal(await run(dir, "--only", "secret,"), /no check ""/);
  expectRefusal(await run(dir, "--only", "secret", "--update-baseline"), /would drop/);
  for (const only of [[], "secret", ["secrets"]]) await expect(audit(dir, { only })).rejects.toThrow(/check/);
  expect(fs.readdirSync(dir)).not.toContain(".rotbench");
});

test("the baseline's entries of other checks are not taken for mended", async () => {
  const dir = makeVault(MIXED);
  await run(dir, "--update-baseline");
  expect((await audit(dir, { only: ["broken_link"] })).gate.baseline).toMatchObject({ accepted: 1, mended: [] });
});

test("a finding that another check would hide is shown, unless that check is named too", async () => {
  const dir = makeVault({ "MEMORY.md": "- [Kiln](kiln.md)\n", "kiln.md": note(), "glaze.md": "" });
  const checks = async (only) =>
    (await audit(dir, { layout: "claude-code", only })).findings
      .filter((finding) => finding.note === "glaze.md")
      .map(({ check }) => check);
  expect(await checks(undefined)).toEqual(["empty_note"]);
  expect(await checks(["unindexed_note"])).toEqual(["unindexed_note"]);
  expect(await checks(["unindexed_note", "empty_note"])).toEqual(["empty_note"]);
});

test("a comment that waives another check's finding is not unused", async () => {
  const dir = makeVault({ "a.md": "<!-- rotbench-disable-next-line broken_link -- planned -->\nSee [x](gone.md).\n" });
  expect((await audit(dir)).findings).toMatchObject([{ waived: "planned" }]);
  expect((await audit(dir, { only: ["unused_suppression"] })).findings).toEqual([]);
});

test("a note that no check could read is listed as unchecked", async () => {
  const dir = makeVault({ "a.md": note(), "b.md": `${">".repeat(300)} Thanks!\n` });
  expect(findings(await audit(dir))).toEqual(["fail unreadable_note b.md"]);
  expect((await audit(dir, { only: ["broken_link"] })).unchecked).toMatchObject([{ path: "b.md" }]);
});

test("fix makes only the repairs of the checks that are named", async () => {
  const dir = makeVault({ "a.md": "See [b](B.md).\n", "b.md": "---\ntitle: Kiln: firing\n---\nBee.\n" });
  const before = snapshot(dir);
  const whole = (await rotbench(["fix", dir])).stdout;
  expect([whole.includes("+++ b/a.md"), whole.includes("+++ b/b.md")]).toEqual([true, true]);
  await rotbench(["fix", "--apply", "--only", "secret", dir]);
  expect(snapshot(dir)).toEqual(before);
  await rotbench(["fix", "--apply", "--only", "frontmatter", dir]);
  expect(findings(await audit(dir))).toEqual(["warn broken_link a.md"]);
});
