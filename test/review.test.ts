// The edits that reports carry, and the Markdown report as a review comment.
import fs from "node:fs";
import path from "node:path";
import { describe, expect, test } from "vitest";
import { credentials } from "./support/credentials.ts";
import { markdownNodes, sarifRun } from "./support/formats.ts";
import { commitFiles, git } from "./support/project.ts";
import { audit, expectRefusal, rotbench } from "./support/run.ts";
import { makeVault, manyNotes, note, tempFolder, writeFiles } from "./support/vault.ts";

const env = { PATH: process.env.PATH };
const run = (cwd, ...flags) => rotbench(["audit", ...flags], { cwd, env });
const shown = async (cwd, format, ...flags) => (await run(cwd, "--format", format, ...flags)).stdout;
const CODE = "export const check = (session) => session.isValid;\n";
const LINE = "Sessions are checked in `src/auth.ts`.";

const OLD_REPORT = [
  "<!-- rotbench report -->",
  "",
  "## MEMORY INTACT in `m`",
  "",
  "Audit 85/100 (0 fail / 1 warn, n=1, audit-1)",
  "",
  "| Level | Check | Findings | Notes |",
  "| --- | --- | ---: | ---: |",
  "| warn | `broken_link` | 1 | 1 |",
  "",
  "- **warn** `broken_link` at `m/a.md:1:5`",
  "  - `gone.md does not exist`",
  "",
  "`rotbench explain CHECK` says how to mend a finding.",
  "",
  "13 of 49 checks had something to look at. Not run: `provenance_integrity`.",
].join("\n");

/** A project whose last commit renamed the file that its memory names. */
function renamed({ memory = `# Project\n\n${LINE}\n`, to = "src/session.ts", folder = "" } = {}) {
  const dir = makeVault();
  commitFiles(dir, { [`${folder}CLAUDE.md`]: memory, "src/auth.ts": CODE, "src/main.ts": "" });
  commitFiles(dir, { "src/auth.ts": null, [to]: CODE });
  return dir;
}

describe("a finding's edit", () => {
  const to = `src/${"a-long-folder-name/".repeat(8)}session.ts`;

  test("is whole in JSON, in the library and in SARIF", async () => {
    const dir = renamed({ to, folder: "app/" });
    const edit = { note: "CLAUDE.md", line: 3, column: 26, endLine: 3, endColumn: 37, text: to };
    for (const { findings } of [(await run(dir, "--json", "app")).report, await audit(path.join(dir, "app"))]) {
      expect(findings).toMatchObject([{ proof: { replacement: to } }]);
      expect(findings[0].fix).toEqual({ proven: true, edits: [edit] });
    }
    const [{ fixes, partialFingerprints }] = sarifRun(await shown(dir, "sarif", "app")).results;
    const deletedRegion = { startLine: 3, startColumn: 26, endLine: 3, endColumn: 37 };
    expect(fixes).toMatchObject([{ properties: { proven: true } }]);
    expect(fixes[0].artifactChanges).toMatchObject([
      { artifactLocation: { uri: "app/CLAUDE.md" }, replacements: [{ deletedRegion, insertedContent: { text: to } }] },
    ]);
    expect(Object.keys(partialFingerprints)).toEqual(["rotbench/v1"]);
  });

  test.for([
    ["LF", (text) => text],
    ["CRLF and a byte order mark", (text) => `\ufeff${text.replaceAll("\n", "\r\n")}`],
    ["UTF-16", (text) => Buffer.from(`\ufeff${text}`, "utf16le")],
  ])("is the same in a note with %s", async ([, save]) => {
    const dir = renamed({ memory: save(`🔑 ${LINE}\n\nTag each release.\n`) });
    expect((await audit(dir)).findings.at(0).fix.edits).toMatchObject([{ line: 1, column: 29, endColumn: 40 }]);
    expect(await shown(dir, "markdown")).toContain(`-🔑 ${LINE}\n  +🔑 ${LINE.replace("auth", "session")}\n  \`\`\``);
  });
});

describe("the Markdown report", () => {
  test("of a plain audit gives the place, the commit and the edit, and can be replaced", async () => {
    const dir = renamed();
    const text = await shown(dir, "markdown");
    expect(text).toContain(`at \`CLAUDE.md:3:26\`, broken by ${git(dir, "rev-parse", "--short=7", "HEAD")}\n`);
    expect(markdownNodes(text).filter(({ type }) => type === "code")).toMatchObject([
      { lang: "diff", value: `-${LINE}\n+${LINE.replace("auth", "session")}` },
    ]);
    expect(text).not.toContain("tokens");
    const output = path.join(tempFolder(), "report.md");
    for (const _ of [1, 2]) expect((await run(dir, "--output", output)).code).toBe(1);
  });

  test("shows an edit to another note under that note's name", async () => {
    const dir = makeVault({ "MEMORY.md": "- [Kiln](kiln.md)\n", "kiln.md": note(), "glaze.md": note("Dip twice.") });
    expect(await shown(dir, "markdown", "--layout", "claude-code")).toMatch(/@@ MEMORY.md:2\n {2}\+- .*glaze.md/);
  });

  test("keeps the rest of an edited line as text, masked and short", async () => {
    const { text: secret, random } = credentials(1)[3];
    const line = `${"Go on. ".repeat(500)}${secret} ${LINE} @all <b>x</b> ![x](a.png) \`\`\` ##[error] \x1b[2J`;
    const text = await shown(renamed({ memory: `# Project\n\n${line}\n` }), "markdown");
    const nodes = markdownNodes(text);
    expect(nodes.find(({ type }) => type === "code").value).toMatch(/^-….*@all.*\n\+….*session.*@all.*$/);
    expect(
      nodes.filter(({ type, value }) => /html|link|image/i.test(type) || (type === "text" && /@/.test(value))),
    ).toHaveLength(1);
    for (const part of [random.slice(0, 8), "##[", "\x1b", "Go on. ".repeat(20)]) expect(text).not.toContain(part);
  });

  test("of many folders fits a comment, and counts those that it leaves out", async () => {
    const names = Array.from({ length: 120 }, (_, i) => `${"long".repeat(50)}/`.repeat(3) + i);
    const cwd = makeVault(Object.fromEntries(names.map((name) => [`${name}/a.md`, "No frontmatter.\n"])));
    const { stdout } = await rotbench(["verify", "--format", "markdown", ...names], { cwd });
    expect(stdout.length).toBeLessThan(65_536);
    expect(stdout).toMatch(/## And (\d+) more folders, \1 with rot/);
  });

  test("that the first release wrote can be replaced", async () => {
    const cwd = writeFiles(makeVault(), { "m/a.md": note(), "r.md": OLD_REPORT });
    expect((await run(cwd, "m", "--output", "r.md")).code).toBe(0);
  });
});

describe("the report of a change", () => {
  const memory = `# Project\n\n${LINE}\n`;
  const grown = (dir) => writeFiles(dir, { "CLAUDE.md": `${memory}\nTag each release after the smoke tests pass.\n` });
  const TOKENS = /^Start-up tokens: \d+ → \d+ \(\+\d+\) for claude-code.*\.$/m;

  test.for(["text", "markdown"])("in %s names the base, the tokens and the repair", async (format) => {
    const dir = grown(renamed());
    git(dir, "tag", "@all", "HEAD~");
    const text = await shown(dir, format, "--since", "@all");
    const name = format === "text" ? "@all" : "`@all`";
    expect(text).toContain(`Compared with ${name} (${git(dir, "rev-parse", "--short=7", "HEAD~")}): only`);
    expect(text).toMatch(TOKENS);
    expect(text).toContain(
      `\`rotbench fix --apply --since ${git(dir, "rev-parse", "--short=7", "HEAD~")}\` would mend 1 finding.`,
    );
    const flags = ["--format", format, "--output", path.join(tempFolder(), "report")];
    for (const [since, code] of [
      ["HEAD", 0],
      ["@all", 1],
      ["HEAD", 0],
    ])
      expect((await run(dir, "--since", since, ...flags)).code).toBe(code);
  });

  test("gives the tokens in a terminal only where they changed", async () => {
    const dir = renamed();
    expect(await shown(dir, "text", "--since", "HEAD~")).not.toContain("tokens");
    expect(await shown(dir, "markdown", "--since", "HEAD~")).toContain("Start-up tokens: no change.");
  });

  test("is data in JSON, in SARIF and in the library, and can be filtered", async () => {
    const dir = grown(renamed());
    const { change, findings } = await audit(dir, { since: "HEAD~" });
    expect(change).toMatchObject({ base: git(dir, "rev-parse", "HEAD~"), label: "HEAD~" });
    const { before, after } = change.start_up_tokens.find(({ agent }) => agent === "claude-code");
    expect(after).toBeGreaterThan(before);
    expect(findings).toMatchObject([{ fix: { proven: true } }]);
    expect(sarifRun(await shown(dir, "sarif", "--since", "HEAD~")).properties.scores[0].change).toEqual(change);
    expect((await audit(dir, { since: "HEAD~", only: ["secret"] })).findings).toEqual([]);
    expect((await audit(dir, { since: "HEAD~", only: ["dead_code_reference"] })).findings).toEqual(findings);
  });

  test("under --staged shows the staged line, and not the one on disk", async () => {
    const dir = renamed();
    git(dir, "reset", "--soft", "HEAD~");
    writeFiles(dir, { "CLAUDE.md": "Something else.\n" });
    expect(await shown(dir, "markdown", "--staged")).toContain(`  -${LINE}\n`);
  });

  test("before the first commit has no base", async () => {
    const dir = makeVault({ "CLAUDE.md": memory });
    for (const args of [["init"], ["add", "."]]) git(dir, ...args);
    expect((await audit(dir, { staged: true })).change.base).toBeNull();
    expect(await shown(dir, "text", "--staged")).toContain("Compared with an empty repository");
  });
});

describe("--also", () => {
  test.for(["audit", "verify"])("makes %s write what separate runs would", async (verb) => {
    const [cwd, out] = [makeVault(manyNotes(2, note("See [x](gone.md)."))), tempFolder()];
    const formats = ["json", "sarif", "github", "markdown", "text"];
    const both = await rotbench([verb, ...formats.map((format) => `--also=${format}=${out}/a=${format}`)], { cwd });
    expect(both).toEqual(await rotbench([verb], { cwd }));
    for (const format of formats)
      expect(fs.readFileSync(`${out}/a=${format}`, "utf8")).toBe(
        (await rotbench([verb, "--format", format], { cwd })).stdout,
      );
  });

  test.for([
    [["--also", "r.sarif"], /takes FORMAT=FILE/],
    [["--also", "pdf=r"], /no format "pdf"/],
    [["--also", "json=-"], /two reports would be written to stdout/],
    [["--also", "json=r", "--output", "./r"], /two reports/],
    [["--also", "md=a.md"], /may be a note/],
  ])("%j is refused", async ([flags, reason]) => {
    expectRefusal(await run(makeVault({ "a.md": note() }), ...flags), reason);
  });
});
