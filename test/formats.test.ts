import fs from "node:fs";
import path from "node:path";
import fc from "fast-check";
import { SaxesParser } from "saxes";
import { describe, expect, test } from "vitest";
import { credentials } from "./support/credentials.ts";
import { markdownNodes, sarifRun } from "./support/formats.ts";
import { commitAll } from "./support/project.ts";
import { expectRefusal, rotbench } from "./support/run.ts";
import { makeVault, manyNotes, note, snapshot, tempFolder } from "./support/vault.ts";

const FORMATS = ["sarif", "github", "gitlab", "junit", "markdown", "badge"];

/** Every element of a document, which must be well formed. */
function elements(xml) {
  const found = [];
  const parser = new SaxesParser();
  parser.on("opentag", ({ name, attributes }) => found.push({ tag: name, ...attributes }));
  parser.write(xml).close();
  return found;
}

function commands(text) {
  const unescaped = (value) => value.replace(/%(25|0A|0D|3A|2C)/g, (code) => decodeURIComponent(code));
  return text
    .trimEnd()
    .split(/[\r\n]/)
    .map((line) => {
      const [, command, properties, message] = /^::(error|warning|notice) ([^:]*)::(.*)$/.exec(line);
      const pairs = properties.split(",").map((pair) => /^(\w+)=(.*)$/.exec(pair).slice(1).map(unescaped));
      return { command, ...Object.fromEntries(pairs), message: unescaped(message) };
    });
}

/** Each format's findings as "FILE:LINE". */
const PLACES = {
  sarif: (text) =>
    sarifRun(text).results.map(({ locations: [{ physicalLocation: at }] }) => {
      return `${decodeURIComponent(at.artifactLocation.uri)}:${at.region.startLine}`;
    }),
  github: (text) => commands(text).flatMap(({ file, line }) => (file ? `${file}:${line}` : [])),
  gitlab: (text) => JSON.parse(text).map(({ location }) => `${location.path}:${location.lines.begin}`),
  junit: (text) => elements(text).flatMap(({ file, line }) => (file ? `${file}:${line}` : [])),
  markdown: (text) =>
    markdownNodes(text).flatMap(
      ({ type, value }) => (type === "inlineCode" && /^(.*:\d+):\d+$/.exec(value)?.[1]) || [],
    ),
};

const ROTTEN = { "distilled/shop.md": note("- port: 80"), "plan.md": note("\nSee [[nowhere]]."), ".hsm/keep": "" };
const under = (folder, files) => Object.fromEntries(Object.entries(files).map(([name, text]) => [folder + name, text]));

/** With git at hand, a report has no remark on missing history. */
const env = { PATH: process.env.PATH };

function repository(files) {
  const root = makeVault(files);
  commitAll(root);
  return root;
}

describe.for(["audit", "verify"])("%s", (verb) => {
  test.for(Object.keys(PLACES))("%s gives paths from the repository's root, wherever it is run", async (format) => {
    const root = repository(under("team/my memory/", ROTTEN));
    const link = path.join(tempFolder(), "link");
    fs.symlinkSync(path.join(root, "team/my memory"), link);
    const before = snapshot(root);
    for (const [cwd, dir] of [
      [root, "team/my memory"],
      [path.join(root, "team/my memory"), "."],
      [tempFolder(), link],
    ]) {
      const { code, stdout } = await rotbench([verb, "--format", format, dir], { cwd, env });
      expect(PLACES[format](stdout)).toEqual(["team/my memory/distilled/shop.md:4", "team/my memory/plan.md:5"]);
      expect(code).toBe(1);
    }
    expect(snapshot(root)).toEqual(before);
  });

  test.for(Object.keys(PLACES))("%s is valid, and empty, for a sound vault", async (format) => {
    const { code, stdout } = await rotbench([verb, "--format", format, makeVault({ "a.md": note() })]);
    expect({ code, places: PLACES[format](stdout) }).toEqual({ code: 0, places: [] });
  });

  test("each SARIF result names a rule that is described", async () => {
    const { tool, results } = sarifRun((await rotbench([verb, "--format", "sarif", makeVault(ROTTEN)])).stdout);
    expect(results.map(({ ruleIndex, ruleId, level }) => [tool.driver.rules[ruleIndex].id, ruleId, level])).toEqual([
      ["uncited_claim", "uncited_claim", "error"],
      ["broken_link", "broken_link", "warning"],
    ]);
    expect(new Set(tool.driver.rules.map(({ id }) => id)).size).toBe(tool.driver.rules.length);
    expect(tool.driver.rules.filter(({ fullDescription }) => fullDescription.text.length > 1024)).toEqual([]);
  });
});

test("without a repository, paths start at the working folder", async () => {
  const { stdout } = await rotbench(["audit", "--format", "gitlab", "m"], { cwd: makeVault(under("m/", ROTTEN)) });
  expect(PLACES.gitlab(stdout)).toEqual(["m/distilled/shop.md:4", "m/plan.md:5"]);
});

test("a finding about the whole vault is put on its folder", async () => {
  const fixtures = JSON.stringify([{ query: "zebra", expect: "a" }]);
  const cwd = repository({ "m/a.md": note(), "m/b.md": note("Zebra."), "m/.hsm/fixtures.json": fixtures });
  const run = async (format) => (await rotbench(["verify", "--deep", "--format", format, "m"], { cwd })).stdout;
  expect(JSON.parse(await run("json")).findings).toMatchObject([{ note: "a" }]);
  expect([...PLACES.sarif(await run("sarif")), ...PLACES.gitlab(await run("gitlab"))]).toEqual(["m:1", "m:1"]);
});

test("several folders make one report, past one that is missing", async () => {
  const cwd = repository({ ...under("a/", ROTTEN), ...under("b/", ROTTEN) });
  const { code, stdout } = await rotbench(["audit", "--format", "gitlab", "a", "gone", "b"], { cwd, env });
  expect(new Set(JSON.parse(stdout).map(({ fingerprint }) => fingerprint)).size).toBe(4);
  expect(code).toBe(2);
  expectRefusal(await rotbench(["audit", "--format", "badge", "a", "b"], { cwd }), /takes one folder/);
});

test("JUnit fails exactly when the run does", async () => {
  const dir = makeVault({ ...manyNotes(3), "plan.md": note("See [[nowhere]].") });
  for (const [flags, code, failures] of [
    [[], 0, "0"],
    [["--max-warnings", "0"], 1, "2"],
  ]) {
    const run = await rotbench(["verify", "--format", "junit", ...flags, dir]);
    const all = elements(run.stdout);
    expect([run.code, all[0].failures]).toEqual([code, failures]);
    expect(all.filter(({ tag }) => tag === "testcase")).toHaveLength(Number(all[0].tests));
  }
});

test("the badge names the rule set and the score", async () => {
  const dir = makeVault(ROTTEN);
  const { score } = (await rotbench(["verify", "--json", dir])).report;
  const [svg] = elements((await rotbench(["verify", "--format", "badge", dir])).stdout);
  expect(svg["aria-label"]).toBe(`RotBench v1.1: ${score}/100, ROT DETECTED`);
  expect((await rotbench(["audit", "--format", "badge", dir])).stdout).not.toContain("RotBench");
});

test("a Markdown report fits a comment, unless --all is given", async () => {
  const dir = makeVault(under(`${"long".repeat(60)}/`.repeat(3), manyNotes(150, note("See [[nowhere]]."))));
  const { stdout } = await rotbench(["verify", "--format", "markdown", dir]);
  expect(stdout.length).toBeLessThan(65_536);
  expect(stdout).toContain(`and ${150 - PLACES.markdown(stdout).length} more findings`);
  expect(PLACES.markdown((await rotbench(["verify", "--format", "markdown", "--all", dir])).stdout)).toHaveLength(150);
});

describe("a hostile name or note stays text", () => {
  const PIECES = [
    ...["\n::error::x", "\r", "%0A", ",line=9", "::", "##[error]", "\x1b[2J", "\u202e", "\uffff", "\x07"],
    ...["<script>", "]]>", "<!--", '"', "'", "&amp;", "`", "``", "|", "![x](y)", "@all", "www.example.com", "{0}", " "],
  ];

  async function expectInert(pieces) {
    const name = `a${pieces.join("")}.md`;
    const target = pieces.join("").replace(/[\n\r[\]|#`]|<!--/g, "");
    const dir = makeVault({ [name]: note(`See [[x${target}x]].`) });
    const runs = await Promise.all(FORMATS.map((format) => rotbench(["verify", "--format", format, dir])));
    const out = Object.fromEntries(FORMATS.map((format, i) => [format, runs[i].stdout]));
    for (const { stdout } of runs) expect(stdout).not.toMatch(/(?!\n)[\p{Cc}\u202e]/u);
    expect([...PLACES.sarif(out.sarif), ...PLACES.gitlab(out.gitlab)]).toEqual([`${name}:4`, `${name}:4`]);
    expect(commands(out.github).map((command) => Object.keys(command).join())).toEqual([
      "command,file,line,col,title,message",
      "command,title,message",
    ]);
    expect(out.github).not.toContain("##[");
    expect(PLACES.junit(out.junit)).toHaveLength(1);
    expect(elements(out.junit).filter(({ tag }) => !/^(?:test|skipped|system-out)/.test(tag))).toEqual([]);
    expect(markdownNodes(out.markdown).filter(({ type }) => /html|link|image/i.test(type))).toHaveLength(1);
    expect(markdownNodes(out.markdown).filter(({ type, value }) => type === "text" && /[@<]/.test(value))).toEqual([]);
    expect(elements(out.badge)[0].tag).toBe("svg");
  }

  test("with every trick at once", () => expectInert(PIECES));

  test("with any few", () =>
    fc.assert(fc.asyncProperty(fc.array(fc.constantFrom(...PIECES), { minLength: 1, maxLength: 5 }), expectInert), {
      numRuns: 6,
    }));

  test.for(FORMATS)("%s repeats no secret", async (format) => {
    const { text, random } = credentials(1)[3];
    const { code, stdout } = await rotbench(["audit", "--format", format, makeVault({ [`${text}.md`]: text })]);
    expect(code).toBe(1);
    expect(stdout).not.toContain(random.slice(0, 8));
  });
});

describe("--output", () => {
  test("writes the file, in the format of its extension, and keeps the exit code", async () => {
    const [cwd, dir] = [tempFolder(), makeVault(ROTTEN)];
    const { code, stdout, stderr } = await rotbench(["audit", "--output", "out/r.sarif", dir], { cwd });
    expect({ code, stdout }).toEqual({ code: 1, stdout: "" });
    expect(stderr).toContain("ROT DETECTED");
    expect(PLACES.sarif(fs.readFileSync(path.join(cwd, "out/r.sarif"), "utf8"))).toHaveLength(2);
  });

  test("replaces its own report, but no note, and nothing when the run fails", async () => {
    const cwd = makeVault({ "CLAUDE.md": "Run the tests.\n", "old.json": '{"rotbench_version":"v1.1","findings":[]}' });
    for (const _ of [1, 2]) expect((await rotbench(["audit", "--output", "report.md"], { cwd })).code).toBe(0);
    const before = snapshot(cwd);
    expectRefusal(await rotbench(["audit", "--output", "CLAUDE.md"], { cwd }), /may be a note/);
    expectRefusal(await rotbench(["audit", "--output", "old.json", "gone"], { cwd }), /no such folder/);
    expect(snapshot(cwd)).toEqual(before);
  });

  test("a file that cannot be written is exit 2", async () => {
    const { code, stderr } = await rotbench(["verify", "--output", "plan.md/x"], { cwd: makeVault(ROTTEN) });
    expect(stderr).toContain("cannot write plan.md/x: not a directory");
    expect(code).toBe(2);
  });

  test.for([
    [["--format", "pdf"], /no format "pdf"/],
    [["--json", "--format", "sarif"], /different reports/],
  ])("%j is refused", async ([flags, reason]) => {
    expectRefusal(await rotbench(["verify", ...flags], { cwd: makeVault(ROTTEN) }), reason);
  });
});

test("a format may be named in capitals or by its extension, and .htm is HTML", async () => {
  const cwd = makeVault({ "a.md": note() });
  sarifRun((await rotbench(["audit", "--format", "SARIF"], { cwd })).stdout);
  expect((await rotbench(["audit", "--format", "svg"], { cwd })).stdout).toMatch(/^<svg/);
  await rotbench(["audit", "--output", "r.htm"], { cwd });
  expect(fs.readFileSync(path.join(cwd, "r.htm"), "utf8")).toMatch(/^<!doctype html>/);
});
