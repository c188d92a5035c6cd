import { execFileSync } from "node:child_process";
import { expect, test } from "vitest";
import { fix, read } from "./support/fix.ts";
import { recordedVault } from "./support/history.ts";
import { rotbench } from "./support/run.ts";
import { makeVault } from "./support/vault.ts";

const COMMAND = /^\s*::|##(?:vso)?\[/m;
const NAMES = ["::warning::x.md", " ::error::y.md", "a ##[error]b.md", "c##vso[task.complete]d.md"];
const FILES = Object.fromEntries(NAMES.map((name, i) => [name, `::error::${i} ##[group] [x](gone${i}.md)\n`]));

test("no command prints a line that CI would obey", async () => {
  const { run } = await recordedVault({ files: FILES });
  const formats = ["text", "json", "markdown", "junit", "html", "sarif", "gitlab"];
  const calls = [
    ...formats.map((format) => ["audit", "--all", "--format", format]),
    ["verify", "--all"],
    ["log", "--all"],
    ["trace", "gone1"],
    ["forget", NAMES[2]],
    ["audit", "##[error]"],
  ];
  for (const call of calls) {
    const { stdout, stderr } = await run(call);
    expect(stdout + stderr, call.join(" ")).not.toMatch(COMMAND);
  }
});

test("JSON keeps its values, and the github format its own commands", async () => {
  const dir = makeVault(FILES);
  const { report } = await rotbench(["audit", "--json", dir]);
  expect(report.findings.map(({ note }) => note)).toEqual(expect.arrayContaining(NAMES));
  const { stdout } = await rotbench(["audit", "--format", "github", dir]);
  expect(stdout).toMatch(/^(?:::(?:warning|notice) .*\n)+$/);
  expect(stdout).not.toMatch(/##(?:vso)?\[/);
});

test("a patch with such lines around its change still applies", async () => {
  const text = (name) => `::error::one\n[x](${name})\n  ::error::two`;
  const dir = makeVault({ "##[error]a.md": text("Roll.md"), "roll.md": "Revert.\n" });
  const { stdout } = await fix(dir);
  expect(stdout).not.toMatch(COMMAND);
  execFileSync("git", ["apply"], { cwd: dir, input: stdout, stdio: "pipe" });
  expect(read(dir, "##[error]a.md")).toBe(text("roll.md"));
});
