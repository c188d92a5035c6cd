import fs from "node:fs";
import path from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import yargs from "yargs";
import { defineCommand } from "../src/commands/support/command.ts";
import { pathList, REPORT_FLAGS } from "../src/commands/support/options.ts";
import { plainArguments } from "../src/commands/support/plain-arguments.ts";
import { verifyVault } from "../src/engine/verify.ts";
import { readFlatYaml } from "../src/notes/frontmatter/flat-yaml.ts";
import { readWithParser } from "../src/notes/frontmatter/yaml.ts";
import { standardReport } from "../src/report/formats/json.ts";
import { plausibleNote, yamlSoup } from "./support/generators.ts";
import { rotbench } from "./support/run.ts";
import { makeVault, tempFolder, writeFiles } from "./support/vault.ts";

test("a plain command line is read as yargs reads it", async () => {
  const options = { ...REPORT_FLAGS, cache: { type: "boolean", default: true } } as const;
  const valuesOf = (argv) => ["operands", ...Object.keys(options)].map((name) => argv[name]);
  const seen: unknown[] = [];
  const command = defineCommand({
    usage: "audit [dirs..]",
    describe: "",
    positionals: { dirs: pathList("") },
    options,
    async run(argv) {
      seen.push(valuesOf(argv));
    },
  });
  const flags = ["--json", "--no-json", "--no-cache", "--output", "--no-output", "--min-score", "--format", "--all=1"];
  const others = ["a", "b c", "007", "1e3", "90", "sarif", "true", "false", "help", "", "-", "--", "-h", '"q"', "a=b"];
  let plain = 0;
  for (const words of fc.sample(fc.array(fc.constantFrom(...flags, ...others), { minLength: 1, maxLength: 4 }), {
    numRuns: 600,
    seed: 1,
  })) {
    const argv = plainArguments(words, options);
    if (!argv) continue;
    plain++;
    await yargs()
      .command(command)
      .parserConfiguration({ "camel-case-expansion": false, "parse-positional-numbers": false })
      .strict()
      .fail(false)
      .parseAsync(["audit", ...words]);
    expect(seen.pop(), words.join(" ")).toEqual(valuesOf(argv));
  }
  expect(plain).toBeGreaterThan(50);
});

test("the report of verify is the same without excerpts", () => {
  const secrets = ["", "\npostgres://ines:Tr4vel9mule@db.harbour.pt [[Tr4vel9mule]]\n"];
  const notes = fc.sample(plausibleNote, { numRuns: 100, seed: 1 });
  const dir = makeVault(Object.fromEntries(notes.map((text, i) => [`${i}.md`, text + secrets[i % 2]])));
  const [brief, whole] = [true, false].map((brief) => standardReport(verifyVault(dir, { brief })));
  expect(brief.findings.map(({ detail }) => detail)).toContain("[[***********]] leads nowhere");
  expect(brief).toEqual(whole);
});

test("flat YAML is read as the parser reads it", () => {
  const word = fc.constantFrom(
    "a",
    "b c",
    "2026-01-05",
    "1.10",
    "null",
    "~",
    "true",
    "é",
    "x:y",
    "x: y",
    "#",
    " #z",
    "'",
    '"',
    "'q'",
    '"q"',
    "[",
    "]",
    ",",
    " ",
    "-",
    "*",
    "\\",
    "\u00a0",
    "{",
    ":",
  );
  const text = fc.array(word, { maxLength: 3 }).map((words) => words.join(""));
  const value = fc.oneof(
    fc.constantFrom("a", "b c", '"q"', "", ">\n  x: y \n  # z", "|-\n x\n y", ">\n  x\n\n  y", "|\n  x\n   y", ">"),
    text,
    fc.array(text, { maxLength: 3 }).map((items) => `[${items.join(", ")}]`),
  );
  const lead = fc.constantFrom(
    "name: ",
    "tags:",
    "tags: ",
    "b-c: ",
    "d:  ",
    "null: ",
    "  e: ",
    "  f: ",
    "    g: ",
    "- ",
    "  - ",
    "  - ",
  );
  const block = fc
    .array(fc.tuple(lead, value), { minLength: 1, maxLength: 4 })
    .map((lines) => lines.map((line) => `${line.join("")}\n`).join(""))
    .chain((lines) => fc.constantFrom(lines, `${lines}\n`));
  const sources = fc.sample(fc.oneof({ arbitrary: block, weight: 9 }, { arbitrary: yamlSoup, weight: 1 }), {
    numRuns: 30_000,
  });
  const flat = sources.filter((source) => readFlatYaml(source, 4));
  expect(flat.length).toBeGreaterThan(1500);
  // Where a block's last line break belongs makes no difference, since an excerpt ends with its first line.
  const shape = ({ kind, text, items, entries, at }) =>
    kind === "text"
      ? { text, at }
      : { start: at.start, inner: items?.map(shape) ?? [...entries].map(([key, entry]) => [key, shape(entry)]) };
  for (const source of flat) {
    const { value, ...rest } = readWithParser(source, 4);
    expect(rest, source).toEqual({ kind: "read", repeats: [], repaired: [] });
    expect(shape(readFlatYaml(source, 4)), source).toEqual(shape(value));
  }
});

describe("an audit", () => {
  test("sees an edit that keeps a note's size and time", async () => {
    const small = makeVault({ "a.md": "See [x](b.md).\n", "b.md": "Bee.\n" });
    const env = { XDG_CACHE_HOME: tempFolder() };
    const checks = async () =>
      (await rotbench(["audit", "--json", small], { env })).report.findings.map(({ check }) => check);
    expect(await checks()).toEqual([]);
    const { atime, mtime } = fs.statSync(path.join(small, "a.md"));
    writeFiles(small, { "a.md": "See [x](c.md).\n" });
    fs.utimesSync(path.join(small, "a.md"), atime, mtime);
    expect(await checks()).toEqual(["broken_link"]);
  });

  test("writes no cache with --no-cache, nor where it would lie in the vault", async () => {
    const small = makeVault({ "a.md": "Ant.\n" });
    const elsewhere = tempFolder();
    await rotbench(["audit", "--no-cache", small], { env: { XDG_CACHE_HOME: elsewhere } });
    await rotbench(["audit", small], { env: { XDG_CACHE_HOME: path.join(small, ".cache") } });
    expect([fs.readdirSync(elsewhere), fs.readdirSync(small)]).toEqual([[], ["a.md"]]);
  });
});
