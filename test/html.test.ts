import fs from "node:fs";
import path from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { credentials } from "./support/credentials.ts";
import { dataOf, HOSTILE, htmlOf, SHOWN_NAME } from "./support/html.ts";
import { commitFiles } from "./support/project.ts";
import { rotbench, TODAY } from "./support/run.ts";
import { makeVault, manyNotes, note, tempFolder, writeFiles } from "./support/vault.ts";

const VERBS = ["audit", "verify"];
const tagsOf = (html) => new Set(html.replace(/<script>.*<\/script>/s, "").match(/<[!/]?[\w-]+/g));
const textOf = (html) =>
  html
    .replace(/<(script|style).*?<\/\1>/gs, "")
    .replace(/<[^>]*>/g, " ")
    .replace(/\s+/g, " ");

function edgesOf(html) {
  const { paths, edges } = dataOf(html);
  return edges.map(([from, to, kind, line]) => `${paths[from]}:${line} ${kind} ${paths[to]}`);
}

test.for(VERBS)("%s: the page has the findings, score and exit code of the JSON report", async (verb) => {
  const dir = makeVault({
    ...Object.fromEntries(["Tea", "Rent", "Keys", "Post", "Bins", "Milk"].map((word) => [`${word}.md`, note(word)])),
    "a.md": note("[[gone]]"),
    "distilled/b.md": note("- x: 1 (source: no.md)"),
  });
  const file = path.join(tempFolder(), "report.html");
  const { report, code } = await rotbench([verb, dir, "--json", "--today", TODAY]);
  expect(await rotbench([verb, dir, "--output", file, "--today", TODAY])).toMatchObject({ code, stdout: "" });
  const html = fs.readFileSync(file, "utf8");
  const { findings, paths, notes } = dataOf(html);
  expect(findings.map(({ check, path }) => [check, paths[path]]).sort()).toEqual(
    report.findings.map(({ check, note }) => [check, note]).sort(),
  );
  expect(notes).toBe(8);
  expect(report.score).toBe(84);
  expect(textOf(html)).toContain(
    "Start 100 1 note with a fail 100 × 1 ÷ 8 −12 1 warning 30 × 1 ÷ 8, at most 15 −4 Score 84",
  );
});

test("the same vault gives the same bytes, from workers and from the cache", async () => {
  const dir = makeVault(manyNotes(200, note("See [[n001]] and [[gone]].")));
  const env = { HOME: tempFolder() };
  const run = async (...flags) => (await rotbench(["audit", dir, "--format", "html", ...flags], { env })).stdout;
  const uncached = await run("--no-cache");
  expect(edgesOf(uncached)).toHaveLength(199);
  expect([await run(), await run()]).toEqual([uncached, uncached]);
});

test("audit's graph has each link, citation and import once, and none that is dead or in code", async () => {
  const dir = makeVault({
    "CLAUDE.md": "# Project\n\n@notes/a.md\n\n@notes/gone.md\n",
    "notes/a.md": note("[b](b.md) [[b]] [[a]] [[gone]]\n`[[log]]`\n[[Second]]", 'name: a\nsource: "[[survey]]"'),
    "notes/b.md": note(),
    "b.md": note(),
    "c.md": note("Text.", "aliases: [Second]"),
    "distilled/d.md": note("- port: 80 (source: raw/log.md)"),
    "raw/log.md": note("The port is 80."),
    "raw/survey.md": note(),
    ".obsidian/app.json": "{}",
  });
  expect(edgesOf(await htmlOf("audit", dir))).toEqual([
    "CLAUDE.md:3 import notes/a.md",
    "distilled/d.md:4 citation raw/log.md",
    "notes/a.md:3 citation raw/survey.md",
    "notes/a.md:5 link notes/b.md",
    "notes/a.md:7 link c.md",
  ]);
});

test("verify's graph has links and the citations of claims", async () => {
  const dir = makeVault({
    "distilled/d.md": note("- port: 80 (source: raw/log.md)\n\n[[a]] `[[log]]` [[gone]]"),
    "a.md": note("[log](raw/log.md) [out](../outside.md)"),
    "raw/log.md": note(),
    "../outside.md": note(),
  });
  expect(edgesOf(await htmlOf("verify", dir))).toEqual([
    "a.md:4 link raw/log.md",
    "distilled/d.md:4 citation raw/log.md",
    "distilled/d.md:6 link a.md",
  ]);
});

test("with --home, the graph holds the notes under the home folder too", async () => {
  const dir = makeVault({ "CLAUDE.md": "Use tabs.\n" });
  const memory = `.claude/projects/${dir.replace(/[^a-zA-Z0-9]/g, "-")}/memory`;
  const HOME = writeFiles(tempFolder(), { [`${memory}/MEMORY.md`]: "- [A](a.md)\n", [`${memory}/a.md`]: note() });
  const { stdout } = await rotbench(["audit", dir, "--home", "--format", "html"], { env: { HOME } });
  expect(edgesOf(stdout)).toEqual([`~/${memory}/MEMORY.md:1 link ~/${memory}/a.md`]);
  expect(dataOf(stdout).notes).toBe(3);
});

test.for(VERBS)("%s: a note past a limit is on the map, and stops nothing", async (verb) => {
  const html = await htmlOf(verb, makeVault({ "deep.md": `${"> ".repeat(400)}[[a]]\n`, "a.md": note("[[deep]]") }));
  expect(edgesOf(html)).toEqual(["a.md:4 link deep.md"]);
});

test.for(VERBS)("%s: a secret is masked in a line, in a note's path and in a link's target", async (verb) => {
  const { text, random } = credentials("html").find(({ rule }) => rule === "github");
  const dir = makeVault({
    [`${text}.md`]: note(),
    [`${text}.txt`]: "",
    "a.md": note(`[[gone]] [x](${text}.md) [y](${text}.txt)`),
  });
  const html = await htmlOf(verb, dir);
  expect(edgesOf(html)).toEqual(["md", "txt"].map((end) => `a.md:4 link ghp_${"*".repeat(36)}.${end}`));
  expect(html).not.toContain(random.slice(0, 8));
});

test.for(VERBS)("%s: hostile names and notes add no tag and no control character", async (verb) => {
  const tame = await htmlOf(verb, makeVault({ "a.md": note("[[gone]] [[gone]] [[gone]] [[gone]]") }));
  const html = await htmlOf(verb, writeFiles(path.join(tempFolder(), "<i>"), HOSTILE));
  expect([...tagsOf(html)].filter((tag) => !tagsOf(tame).has(tag))).toEqual([]);
  expect(html.match(/<\/?script/gi)).toHaveLength(4);
  expect(html.replaceAll("\n", "")).not.toMatch(/[\p{Cc}\u2028\u202e]|<!--/u);
  expect(dataOf(html).paths).toContain(SHOWN_NAME);
});

test("any mix of markup in a line comes back whole from the page's data", async () => {
  const marks = fc.constantFrom(
    "</script>",
    "</SCRIPT ",
    "<script>",
    "<!--",
    "-->",
    '"',
    "'",
    "\\",
    "&lt;",
    "$&",
    "😀",
  );
  const lines = fc
    .sample(fc.array(marks, { maxLength: 8 }), { numRuns: 80 })
    .map((some) => `[[gone]] ${some.join("")}.`);
  const html = await htmlOf(
    "verify",
    makeVault(Object.fromEntries(lines.map((line, i) => [`${100 + i}.md`, note(line)]))),
  );
  expect(dataOf(html).findings.map(({ source }) => source.slice(2).join(""))).toEqual(lines);
  expect(html.match(/<\/?script|<!--/gi)).toHaveLength(4);
});

test("the report of a change says what it was compared with, and how the start-up tokens moved", async () => {
  const dir = makeVault({ "CLAUDE.md": "Use tabs.\n" });
  commitFiles(dir, {});
  writeFiles(dir, { "CLAUDE.md": "Use tabs. Keep each change to one topic.\n" });
  const env = { PATH: process.env.PATH };
  const { stdout } = await rotbench(["audit", dir, "--since", "HEAD", "--format", "html"], { env });
  expect(textOf(stdout)).toMatch(/Compared with HEAD.*Start-up tokens: \d+ → /);
});
