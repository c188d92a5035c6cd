import { describe, expect, test } from "vitest";
import { findings, rotbench } from "../support/run.ts";
import { makeVault, note } from "../support/vault.ts";

const MIB = 1024 * 1024;
const lines = (count, line) => Array.from({ length: count }, (_, i) => line(i)).join("\n");

/** Scores `text` between two notes that must still be checked, and returns its own findings. */
async function findingsOn(text) {
  const dir = makeVault({ "a.md": note("[[x]]"), "distilled/big.md": text, "z.md": note("[[x]]") });
  const env = { NODE_OPTIONS: "--max-old-space-size=512" };
  const { code, stderr, report } = await rotbench(["verify", "--deep", "--json", dir], { env });
  expect({ code, stderr }).toEqual({ code: report?.ok ? 0 : 1, stderr: "" });
  expect(report.notes).toBe(3);
  const all = findings(report);
  expect([all[0], all.at(-1)]).toEqual(["warn broken_link a.md", "warn broken_link z.md"]);
  return report.findings.slice(1, -1);
}

function aliasBomb(levels) {
  const level = (i) => `a${i + 1}: &a${i + 1} [${Array(9).fill(`*a${i}`).join(", ")}]`;
  return note("", `name: bomb\na0: &a0 [x]\n${lines(levels, level)}`);
}

describe("past a limit, a note gets one fail that names it", () => {
  test.for([
    ["a 50 MB note", () => note("word ".repeat(10_000_000)), "8,388,608 bytes"],
    ["one byte too many", () => note().padEnd(8 * MIB + 1, "x"), "8,388,608 bytes"],
    ["10,000 nested quotes", () => note(`${">".repeat(10_000)} x`), "256 levels of nesting"],
    ["10,000 list levels on a line", () => note(`${"- ".repeat(10_000)}x`), "256 levels of nesting"],
    ["a staircase of lists", () => note(lines(2000, (i) => `${"  ".repeat(i)}- x`)), "256 levels of nesting"],
    ["50,000 broken wikilinks on a line", () => note("[[x]] ".repeat(50_000)), "10,000 findings"],
    ["a million lines", () => note("x\n".repeat(1_000_001)), "1,000,000 lines"],
    ["a paragraph of emphasis marks", () => note("*a ".repeat(50_001)), "50,000 emphasis marks"],
    ["a YAML alias bomb", () => aliasBomb(30), "10,000 values reached through YAML aliases"],
    ["deep YAML", () => note("", `name: ${"[".repeat(10_000)}${"]".repeat(10_000)}`), "64 levels of YAML nesting"],
    ["huge frontmatter", () => note("", `name: ${"x".repeat(300_000)}`), "131,072 characters of frontmatter"],
  ])("%s", async ([, text, limit]) => {
    expect(await findingsOn(text())).toMatchObject([
      { level: "fail", check: "frontmatter", detail: expect.stringContaining(`limit of ${limit}`) },
    ]);
  });
});

describe("within the limits, a note is checked to its end", () => {
  const CLAIM = "\n\n- last: claim";

  test.for([
    ["the largest note", () => note().padEnd(8 * MIB - CLAIM.length, "word ")],
    ["100 KB of [", () => note("[".repeat(100_000))],
    ["256 nested quotes", () => note(`${">".repeat(256)} x`)],
    ["a 500 KB table", () => note(`| a | b |\n|---|---|\n${"| one cell | [[a]] cell |\n".repeat(20_000)}`)],
    ["50,000 sound wikilinks on a line", () => note("[[a]] ".repeat(50_000))],
    ["a bullet followed by 100 KB of spaces", () => note(`-${" ".repeat(100_000)}`)],
    ["a claim with 100 KB of spaces in it", () => note(`- a${" ".repeat(100_000)}b (source: a.md)`)],
    ["a few YAML aliases", () => aliasBomb(2)],
  ])("%s", async ([, text]) => {
    expect(await findingsOn(text() + CLAIM)).toMatchObject([
      { check: "uncited_claim", detail: expect.stringContaining("last: claim") },
    ]);
  });
});
