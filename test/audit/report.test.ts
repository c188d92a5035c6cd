import fs from "node:fs";
import path from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { checkPages } from "../../scripts/check-pages.js";
import * as explanation from "../../src/commands/explain/report.ts";
import { catalogue } from "../../src/engine/catalogue.ts";
import { markdownSoup, plausibleNote } from "../support/generators.ts";
import { audit, rotbench, TODAY } from "../support/run.ts";
import { makeVault, PROJECT } from "../support/vault.ts";

const dead = (from, count) => Array.from({ length: count }, (_, i) => `- [x](gone-${from}-${i}.md)\n`).join("");

test("the command prints what the library returns, fails first", async () => {
  const vault = makeVault({ "AGENTS.md": dead(0, 1), "CLAUDE.md": "@docs/gone.md\n" });
  const { code, report } = await rotbench(["audit", "--json", "--today", TODAY, vault]);
  expect(report).toEqual(await audit(vault));
  expect(report.findings.map(({ check }) => check)).toEqual(["dead_import", "broken_link"]);
  expect(report.coverage).toContainEqual({ check: "dead_import", status: "ran", notes: 1 });
  expect(report.coverage).toContainEqual({
    check: "dead_command",
    status: "idle",
    reason: expect.stringContaining("--repo"),
  });
  expect(code).toBe(1);
});

test("500 findings fit two screens, and --all lists each", async () => {
  const vault = makeVault(Object.fromEntries(Array.from({ length: 100 }, (_, i) => [`n${i}.md`, dead(i, 5)])));
  const { stdout } = await rotbench(["audit", vault]);
  expect(stdout.split("\n").length).toBeLessThan(100);
  expect(stdout).toMatch(/warn broken_link +500 in 100 notes/);
  expect(stdout).toMatch(/Read 100 notes in \. as plain: no layout was recognised/);
  expect((await rotbench(["audit", "--all", vault])).stdout.match(/warn broken_link:/g)).toHaveLength(500);
});

test("fingerprints are unique, and survive moved lines", async () => {
  const prints = async (text) =>
    (await audit(makeVault({ "a.md": text }))).findings.map(({ fingerprint }) => fingerprint);
  const before = await prints(dead(0, 3));
  expect(new Set(before).size).toBe(3);
  expect((await prints(`# New\n\n${dead(0, 3).trim().split("\n").reverse().join("\n")}`)).sort()).toEqual(
    before.sort(),
  );
});

test.each(["plain", "rotbench", "claude-code", "obsidian"])(
  "no text crashes an audit as %s, and how it is saved changes nothing",
  async (layout) => {
    const texts = fc
      .sample(fc.oneof(markdownSoup, plausibleNote), { numRuns: 150 })
      .map((text) => text.replace(/[\r\ufeff]/g, ""));
    const saved = (save) =>
      makeVault(
        Object.fromEntries(
          texts.map((text, i) => [i === 0 ? "MEMORY.md" : `${i % 2 ? "distilled/" : ""}${i}.md`, save(text)]),
        ),
      );
    const clean = await audit(
      saved((text) => text),
      { layout },
    );
    expect(clean.findings.length).toBeGreaterThan(0);
    expect(
      await audit(
        saved((text) => `\ufeff${text.replaceAll("\n", "\r\n")}`),
        { layout },
      ),
    ).toEqual(clean);
  },
);

test("the page of each check is up to date", () => {
  const folder = path.join(PROJECT, "docs/checks");
  const written = Object.fromEntries(
    fs.readdirSync(folder).map((name) => [name, fs.readFileSync(path.join(folder, name), "utf8")]),
  );
  expect(written).toEqual(checkPages(catalogue(), explanation));
});
