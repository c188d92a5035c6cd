import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { markdownSoup, plausibleNote } from "../support/generators.ts";
import { rotbench, TODAY } from "../support/run.ts";
import { makeVault, note } from "../support/vault.ts";

const hasNativeParser = await import("satteri").then(
  () => true,
  () => false,
);

/** Scores the texts as one vault with each parser, expects one report, and returns it. */
async function agreedReport(texts) {
  const files = Object.fromEntries(texts.map((text, i) => [`distilled/${i}.md`, text]));
  const args = ["verify", "--json", "--today", TODAY, makeVault({ ...files, "a.md": note() })];
  const [native, remark] = await Promise.all([rotbench(args), rotbench(args, { env: { ROTBENCH_PARSER: "remark" } })]);
  expect([native.stderr, remark.stderr]).toEqual(["", ""]);

  // Note by note first, so that a failure shows the text at fault.
  const on = ({ report }, name) =>
    report.findings.filter((finding) => finding.note === name).map(({ check, detail }) => `${check}: ${detail}`);
  const disagreements = Object.entries(files)
    .filter(([name]) => String(on(native, name)) !== String(on(remark, name)))
    .map(([name, text]) => JSON.stringify({ text, native: on(native, name), remark: on(remark, name) }));
  expect(disagreements).toEqual([]);
  expect(native.report).toEqual(remark.report);
  return remark.report;
}

describe.skipIf(!hasNativeParser)("the native parser and remark give the same report on", () => {
  test.for([
    ["plausible notes", plausibleNote],
    ["soups of Markdown", markdownSoup.map((soup) => note(soup))],
  ])("%s", async ([, arbitrary]) => {
    const report = await agreedReport(fc.sample(arbitrary, { numRuns: 500 }));
    expect(report.findings.length).toBeGreaterThan(250);
  });

  test("what follows an empty task", async () => {
    await agreedReport([note("- [ ] \n  - port: 80"), note("- [ ] \n1. \nwords")]);
  });
});

test.each([
  ["verify", "frontmatter"],
  ["audit", "unreadable_note"],
])("without the native parser, %s fails a note that remark cannot finish, and goes on", async (verb, check) => {
  // remark would need many minutes for this table, on any machine.
  const table = `|a|b|\n|-|-|\n${"| [[gone]] | x |\n".repeat(120_000)}`;
  const vault = makeVault({ "big.md": note(table), "small.md": note("See [[gone]].") });
  const { report } = await rotbench([verb, "--json", vault], { env: { ROTBENCH_PARSER: "remark" } });
  expect(report.findings).toMatchObject([
    { check, note: "big.md", detail: expect.stringContaining("without the native parser") },
    { check: "broken_link", note: "small.md" },
  ]);
});
