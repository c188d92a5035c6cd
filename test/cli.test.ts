import fs from "node:fs";
import path from "node:path";
import { describe, expect, test } from "vitest";
import { OWNER, signed } from "./support/keys.ts";
import { findings, rotbench, TODAY, verify } from "./support/run.ts";
import { makeVault, manyNotes, note, PROJECT, snapshot } from "./support/vault.ts";

const SOUND = { "a.md": note() };
const ROTTEN = { "a.md": note(), "b.md": "No frontmatter.\n" };
/** One warning in four notes scores 92. */
const WARNED = { ...manyNotes(3), "a.md": note("See [[nowhere]].") };
const COMMANDS = ["verify", "demo", "explain", "keygen", "sign", "completion"];

describe("verify", () => {
  test.for([
    ["a sound vault", SOUND, 0, 100],
    ["a vault with only warnings", WARNED, 0, 92],
    ["one fail, even at a high score", { ...manyNotes(19), "b.md": "No frontmatter.\n" }, 1, 95],
  ])("gives the exit code for %s", async ([, files, code, score]) => {
    const run = await rotbench(["verify", "--json", makeVault(files)]);
    expect(run).toMatchObject({ code, stderr: "", report: { ok: code === 0, score } });
  });

  test("scores the working folder by default", async () => {
    const { report } = await rotbench(["verify", "--json"], { cwd: makeVault(ROTTEN) });
    expect(findings(report)).toEqual(["fail frontmatter b.md"]);
  });

  test("takes a folder named like a number or a flag", async () => {
    const cwd = makeVault({ "007/a.md": note(), "--deep/a.md": note() });
    const { reports } = await rotbench(["verify", "--json", "007", "--", "--deep"], { cwd });
    expect(reports.map(({ vault }) => vault)).toEqual(["007", "--deep"]);
  });

  test.for([
    [[], {}, []],
    [["--deep"], { deep: true }, ["fixtures"]],
    [["--signer", OWNER.publicKey], { signer: OWNER.publicKey }, ["provenance_integrity", "fixtures"]],
  ])("prints the library's report, given %j", async ([flags, options, deepChecks]) => {
    const dir = makeVault({
      ".hsm/fixtures.json": "{",
      "distilled/é.md": note("- port: 80 (source: old.md)\n- host: «a»"),
      "old.md": note("Old.", "name: old\nupdated: 2020-01-01"),
    });
    const { report } = await rotbench(["verify", "--json", "--today", TODAY, ...flags, dir]);
    expect(report).toStrictEqual(await verify(dir, options));
    expect(report.findings.map(({ check }) => check).sort()).toEqual(
      ["citation_source_stale", "uncited_claim", ...deepChecks].sort(),
    );
  });

  test("counts ages from --today", async () => {
    const dir = makeVault({
      "distilled/a.md": note("- port: 80 (source: old.md)"),
      "old.md": note("Old.", "name: old\nupdated: 2020-01-01"),
    });
    const on = async (day) => findings((await rotbench(["verify", "--json", "--today", day, dir])).report);
    expect(await on("2020-03-31")).toEqual([]);
    expect(await on("2020-04-01")).toEqual(["warn citation_source_stale distilled/a.md"]);
  });

  test("never writes to the vault", async () => {
    const fixtures = JSON.stringify([{ query: "backups", expect: "a" }]);
    const vaults = [makeVault(ROTTEN), await signed(makeVault({ ...ROTTEN, ".hsm/fixtures.json": fixtures }))];
    for (const dir of vaults) {
      const before = snapshot(dir);
      expect((await rotbench(["verify", "--deep"], { cwd: dir })).code).toBe(1);
      await verify(dir, { signer: OWNER.publicKey });
      expect(snapshot(dir)).toEqual(before);
    }
  });
});

describe("several folders", () => {
  test("give one JSON line each, and the worst exit code", async () => {
    const dirs = [makeVault(ROTTEN), makeVault(SOUND)];
    const { code, stdout, reports } = await rotbench(["verify", "--json", ...dirs]);
    expect(stdout).toMatch(/^\{.+\}\n\{.+\}\n$/);
    expect(reports).toEqual([
      { vault: dirs[0], ...(await verify(dirs[0])) },
      { vault: dirs[1], ...(await verify(dirs[1])) },
    ]);
    expect(code).toBe(1);
  });

  test("are all scored when one cannot be", async () => {
    const dirs = [makeVault(SOUND), makeVault(ROTTEN)];
    const { code, stderr, reports } = await rotbench(["verify", "--json", dirs[0], "absent", dirs[1]]);
    expect(reports.map(({ vault }) => vault)).toEqual(dirs);
    expect(stderr).toBe("rotbench: absent: no such folder\n");
    expect(code).toBe(2);
  });

  test("each get a heading on the terminal", async () => {
    const cwd = makeVault({ "one/a.md": note(), "two/a.md": "Bare.\n" });
    const { stdout } = await rotbench(["verify", "one", "two"], { cwd });
    expect(stdout).toMatch(/^== one\n.*MEMORY INTACT\n.*\n== two\n.*ROT DETECTED\n/s);
  });
});

describe("thresholds", () => {
  test.for([
    ["--min-score", "92", 0],
    ["--min-score", "93", 1],
    ["--max-warnings", "1", 0],
    ["--max-warnings", "0", 1],
  ])("%s %s exits %i at 92 with one warning, and leaves the verdict alone", async ([flag, value, expected]) => {
    const { code, stderr, report } = await rotbench(["verify", "--json", flag, value, makeVault(WARNED)]);
    expect(code).toBe(expected);
    expect(stderr).toEqual(expected === 0 ? "" : expect.stringContaining(`${flag} ${value}`));
    expect(report).toMatchObject({ ok: true, score: 92, stamp: "MEMORY INTACT" });
  });

  test("never excuse a fail", async () => {
    const { code } = await rotbench(["verify", "--min-score", "0", "--max-warnings", "99", makeVault(ROTTEN)]);
    expect(code).toBe(1);
  });
});

describe("help", () => {
  const verbsIn = (help) => help.match(/(?<=^ {2}rotbench )[\w-]+/gm) ?? [];

  test("--help lists the commands and the exit codes", async () => {
    const { code, stdout, stderr } = await rotbench(["--help"]);
    for (const command of COMMANDS) expect(stdout).toContain(`rotbench ${command}`);
    expect(stdout).toMatch(/Exit 0.*Exit 1.*Exit 2/);
    expect({ code, stderr }).toEqual({ code: 0, stderr: "" });
  });

  test("--help opens with the commands that most people need, and groups the rest", async () => {
    const groups = (await rotbench(["--help"])).stdout.split("\n\n").filter((part) => verbsIn(part).length > 0);
    expect(verbsIn(groups[0])).toEqual(["audit", "fix", "context", "explain", "protect", "verify"]);
    for (const group of groups) expect(group).toMatch(/^[A-Z].*:\n( {2}.*\n?)+$/);
    expect(Math.max(...groups.map((group) => verbsIn(group).length))).toBeLessThan(9);
  });

  test("every command in src/commands is in --help once, is completed, and has its own help", async () => {
    const folder = path.join(PROJECT, "src/commands");
    const verbs = fs
      .readdirSync(folder, { recursive: true })
      .filter((file) => file.endsWith(".ts"))
      .map((file) => fs.readFileSync(path.join(folder, file), "utf8"))
      .filter((source) => source.includes("defineCommand("))
      .map((source) => /usage: "([\w-]+)/.exec(source)[1]);
    expect(verbsIn((await rotbench(["--help"])).stdout).sort()).toEqual([...verbs, "completion"].sort());
    const offered = await rotbench(["--get-yargs-completions", "rotbench", ""]);
    expect(offered.stdout.split("\n")).toEqual(expect.arrayContaining(verbs));
    for (const verb of verbs) {
      const { stdout } = await rotbench([verb, "--help"]);
      expect(stdout).toMatch(new RegExp(`^rotbench ${verb}\\s`));
      expect(stdout).not.toContain("Start here");
    }
  });

  test("verify --help lists its flags, and scores nothing", async () => {
    const { code, stdout } = await rotbench(["verify", "--help"], { cwd: makeVault(ROTTEN) });
    for (const flag of ["deep", "json", "all", "signer", "today", "min-score", "max-warnings"]) {
      expect(stdout).toContain(`--${flag} `);
    }
    expect(stdout).not.toContain("ROT DETECTED");
    expect(code).toBe(0);
  });

  test("--version is the package's", async () => {
    const { version } = JSON.parse(fs.readFileSync(path.join(PROJECT, "package.json"), "utf8"));
    expect(await rotbench(["--version"])).toMatchObject({ code: 0, stdout: `${version}\n` });
  });

  test.for([
    ["bash", /^complete .* rotbench$/m],
    ["zsh", /^#compdef rotbench$/m],
  ])("completion prints a script for %s", async ([shell, registration]) => {
    const { code, stdout } = await rotbench(["completion"], { env: { SHELL: `/bin/${shell}` } });
    expect(stdout).toMatch(registration);
    expect(stdout).toContain("rotbench --get-yargs-completions");
    expect(code).toBe(0);
  });

  test.for([
    [[""], COMMANDS],
    [
      ["verify", "--"],
      ["--deep", "--min-score"],
    ],
  ])("completion offers words after %j, and runs no command", async ([words, offered]) => {
    const { code, stdout } = await rotbench(["--get-yargs-completions", "rotbench", ...words]);
    expect(stdout.split("\n")).toEqual(expect.arrayContaining(offered));
    expect(code).toBe(0);
  });
});
