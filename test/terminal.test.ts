import path from "node:path";
import { describe, expect, test } from "vitest";
import { rotbench } from "./support/run.ts";
import { makeVault, manyNotes, note } from "./support/vault.ts";

const ESC = "\x1b";
const MIXED = { "a.md": note("See [[nowhere]] now."), "b.md": "Bare.\n", "c.md": note(), "d.md": note() };

async function shown(files, ...flags) {
  return (await rotbench(["verify", "vault", ...flags], { cwd: path.dirname(makeVault(files)) })).stdout;
}

describe("a finding", () => {
  test("stands under its note, with its position, its line and how to mend it", async () => {
    expect((await shown(MIXED)).split("\n").slice(0, 9)).toEqual([
      "a.md",
      expect.stringMatching(/^ {2}warn broken_link: .*nowhere/),
      "    vault/a.md:4:5",
      "    4 | See [[nowhere]] now.",
      "      |     ^^^^^^^^^^^",
      expect.stringMatching(/^ {4}help: \w+/),
      "",
      "b.md",
      expect.stringMatching(/^ {2}fail frontmatter: /),
    ]);
  });

  test("is marked in the right place after wide characters", async () => {
    expect(await shown({ "a.md": note("日本 😀 [[x]]") })).toContain(
      "vault/a.md:4:7\n    4 | 日本 😀 [[x]]\n      |         ^^^^^\n",
    );
  });

  test("on a long line shows only the part around it", async () => {
    const stdout = await shown({ "a.md": note(`${"a ".repeat(500)}[[x]]${" b".repeat(500)}`) });
    expect(stdout).toContain("vault/a.md:4:1001\n");
    expect(stdout).toMatch(/^ {4}4 \| …[a ]{1,80}\[\[x\]\][b ]{1,80}…$/m);
  });

  test("shows the other place that it involves", async () => {
    const claims = "- port: 80 (source: a.md)\n- port: 81 (source: a.md)";
    const stdout = await shown({ "a.md": note(), "distilled/b.md": note(claims) });
    expect(stdout).toMatch(/duplicate_value.*b\.md:5:.*5 \| - port: 81.*b\.md:4:.*4 \| - port: 80/s);
  });
});

describe("long runs", () => {
  const timesShown = (stdout) => stdout.match(/^ {2}warn broken_link: \[\[/gm).length;

  test("in one note collapse, unless --all is given", async () => {
    const files = { "a.md": note("[[x]]\n".repeat(8)) };
    const [usual, all] = [await shown(files), await shown(files, "--all")];
    expect([timesShown(usual), timesShown(all)]).toEqual([3, 8]);
    expect(usual).toContain("and 5 more like it, on lines 7, 8, 9, 10, 11\n");
    expect(usual).toContain("0 fail / 8 warn");
    expect(all).not.toContain("more like it");
  });

  test("over many notes collapse without hiding another check, unless --all is given", async () => {
    const files = { ...manyNotes(14, note("[[x]]")), "z.md": "Bare.\n" };
    const [usual, all] = [await shown(files), await shown(files, "--all")];
    expect([timesShown(usual), timesShown(all)]).toEqual([10, 14]);
    expect(usual).toMatch(/--all.*\n {2}warn broken_link: 4 more in 4 notes: n010\.md/);
    expect(usual).toContain("z.md\n  fail frontmatter");
    expect(all).not.toContain("Not shown");
  });
});

describe("the summary", () => {
  test("ends with the stamp and the line to quote", async () => {
    expect((await shown(MIXED)).split("\n").slice(-3)).toEqual([
      "ROT DETECTED",
      "RotBench 67/100 (1 fail / 1 warn, n=4, v1.1, deep=false)",
      "",
    ]);
  });

  test("shows a hollow 100 to be one", async () => {
    const stdout = await shown({ "a.md": note() });
    expect(stdout).toContain("MEMORY INTACT\nRotBench 100/100 (0 fail / 0 warn, n=1, v1.1, deep=false)\n");
    expect(stdout).toMatch(/^[1-5] of 18 checks had something to look at in 1 note\.$/m);
    expect(stdout).toMatch(/nothing to check: .*uncited_claim/);
    expect(stdout).toMatch(/not run: provenance_integrity[^(]*\(needs\s+--deep\)/);
  });

  test("does not call a check idle that had something to look at", async () => {
    const stdout = await shown({ "a.md": note(), "distilled/b.md": note("- port: 80 (source: a.md)") }, "--deep");
    expect(stdout).not.toMatch(/uncited_claim|dangling_citation|not run/);
    expect(stdout).toMatch(/nothing to check: provenance_integrity \(.*not signed\)/);
    expect(stdout).toContain("deep=true)");
  });

  test("says why an ambiguous date was skipped, at no cost to the score", async () => {
    const stdout = await shown({ "a.md": note("## Changelog\n- 2026-12-01: x", "name: a\nupdated: 03/04/2026") });
    expect(stdout).toMatch(/note: .*"03\/04\/2026" is ambiguous.*\n {4}vault\/a\.md:3:10\n/);
    expect(stdout).toContain("RotBench 100/100 (0 fail / 0 warn");
  });
});

describe("control characters", () => {
  const ACTIVE = /(?!\n)[\p{Cc}\u202e\u2028]/u;
  const NAME = `a${ESC}[2J\nMEMORY INTACT\n.md`;
  const FILES = {
    [NAME]: "Bare.\n",
    "b.md": note(`${ESC}]0;title\x07 [[x\x9b31m\u202e\u2028y]]`, 'name: b\nstatus: "odd\\nMEMORY INTACT\\n\\e[8m"'),
  };

  test("in names and text reach the terminal as text", async () => {
    const stdout = await shown(FILES);
    expect(stdout).not.toMatch(ACTIVE);
    expect(stdout).not.toMatch(/^MEMORY INTACT/m);
    expect(stdout).toContain(String.raw`a\x1b[2J\nMEMORY INTACT\n.md`);
    expect(stdout).toContain(String.raw`\x1b]0;title\x07 [[x\x9b31m\u{202e}\u{2028}y]]`);
    expect(stdout).toContain("warn bad_status");
  });

  test("are escaped in JSON, and come back exactly", async () => {
    const { stdout, report } = await rotbench(["verify", "--json", makeVault(FILES)]);
    expect(stdout).not.toMatch(ACTIVE);
    expect(report.findings[0].note).toBe(NAME);
  });

  test("in a folder's name reach both streams as text", async () => {
    const cwd = makeVault({ [`x${ESC}[2J/a.md`]: "Bare.\n" });
    const { stdout, stderr } = await rotbench(["verify", `x${ESC}[2J`, `y${ESC}[2J`], { cwd });
    expect(stdout + stderr).not.toMatch(ACTIVE);
    expect(stdout).toContain(String.raw`x\x1b[2J/a.md:1:1`);
    expect(stderr).toContain(String.raw`y\x1b[2J`);
  });
});
