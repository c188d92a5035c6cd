import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { git } from "../support/project.ts";
import { makeVault, tempFolder } from "../support/vault.ts";
import { accuracy, clonesOf, dataOf, repository } from "./accuracy-support.ts";

const memory = (...lines) => `# Shop\n\n${lines.join("\n")}\n`;
const CART = "- The cart is in `src/cart.js`.";
const BASKET = "- The cart is in `src/basket.js`.";
const PRICES = "- Prices are in `src/price.js`.";
const SHOP = {
  "CLAUDE.md": memory(CART, PRICES),
  "package.json": "{}",
  "src/cart.js": "export const cart = [];\n",
  "src/price.js": "export function priceOf() {}\n",
  "src/old.js": "export const old = 1;\n",
};
const RENAME = { "src/cart.js": null, "src/basket.js": SHOP["src/cart.js"] };

/** Mines a repository with a commit for each step, and gives a way to measure its rows. */
function mined(...steps) {
  const { dir, commits } = repository(...steps);
  const clones = clonesOf(dir);
  const { stdout } = accuracy("mine-changes", "--clones", clones, "--data", dataOf(commits.at(-1)));
  const file = path.join(makeVault({ "rows.jsonl": stdout }), "rows.jsonl");
  const rows = stdout.trim().split("\n").map(JSON.parse);
  const labelled = (wanted) => rows.filter(({ label }) => label === wanted);
  const measure = (...args) => accuracy("changes", "--clones", clones, "--rows", file, ...args);
  return { commits, breaking: labelled("breaking"), innocent: labelled("innocent"), measure };
}

/** A stand-in for rotbench, whose audit ends with `code` and whose `fix` makes one replacement. */
function standIn(code, from = "", to = "") {
  const script = `const fs = require("node:fs");
    const note = process.argv.at(-1) + "/CLAUDE.md";
    if (process.argv[2] === "audit") process.exit(${code});
    fs.writeFileSync(note, fs.readFileSync(note, "utf8").replace(...${JSON.stringify([from, to])}));`;
  return path.join(makeVault({ "cli.cjs": script }), "cli.cjs");
}

test("a rename that its owner mended later is breaking, and the commits around it are innocent", () => {
  const { commits, breaking, innocent } = mined(SHOP, RENAME, { "src/old.js": null }, { "CLAUDE.md": memory(BASKET) });
  const place = { note: "CLAUDE.md", line: 3, kind: "path", name: "src/cart.js", mendedLine: 3 };
  expect(breaking).toMatchObject([{ parent: commits[0], commit: commits[1], mended: commits[3], ...place }]);
  expect(innocent.map(({ commit }) => commit).sort()).toEqual(commits.slice(2).sort());
});

test("rotbench fails the breaking commit on its line, and passes the innocent one", () => {
  const { measure } = mined(SHOP, { ...RENAME, "CLAUDE.md": memory(BASKET, PRICES) }, { "src/old.js": null });
  const { stdout, code } = measure();
  expect(stdout).toContain("| path | 1 | 1 | 1 |");
  expect(stdout).toContain("| innocent commits that fail | 0 of 1 |");
  expect(code).toBe(0);
});

test("a miss and a false fail are printed, and miss their targets", () => {
  const { measure } = mined(SHOP, { ...RENAME, "CLAUDE.md": memory(BASKET, PRICES) }, { "src/old.js": null });
  const silent = measure("--cli", standIn(0));
  expect(silent.stdout).toContain(`CLAUDE.md:3 (path src/cart.js)\n line: ${CART}\n owner: ${BASKET}\n`);
  expect(silent.code).toBe(1);
  const loud = measure("--cli", standIn(1), "--kind", "innocent");
  expect(loud.stdout).toMatch(/^false fail: acme\/shop/);
  expect(loud.code).toBe(1);
  expect(measure("--cli", standIn(2)).code).toBe(2);
});

test.each([
  ["agrees", "src/cart.js", "src/basket.js", [BASKET, PRICES], 0],
  ["agrees", "src/cart.js", "src/shop/cart.js", ["- The cart is in `src/shop/`.", PRICES], 0],
  ["agrees", "src/cart.js", "src/shop/cart.js", ["- The cart is in `cart.js`.", PRICES], 0],
  ["contradicts", "src/cart.js", "src/old.js", [BASKET, PRICES], 1],
  ["removed", "src/cart.js", "src/basket.js", ["- Orders ship daily.", PRICES], 0],
  ["untouched", "src/price.js", "src/old.js", [BASKET, PRICES], 0],
])("an edit is judged against the owner's note: %s", (verdict, from, to, owners, code) => {
  const { measure } = mined(SHOP, { ...RENAME, "CLAUDE.md": memory(...owners) });
  const args = ["--cli", standIn(1, from, to), "--kind", "breaking", "--work", tempFolder()];
  const first = measure(...args);
  expect(first.stdout).toMatch(new RegExp(`\\| ${verdict} \\| [^|]+ \\| 1 \\|`));
  expect(first.code).toBe(code);
  expect(measure(...args)).toEqual(first);
});

test.each([
  ["a note", ".claude/rules/tax.md", { ".claude/rules/tax.md": null }, ["D\t.claude/rules/tax.md"]],
  ["a heading", ".claude/rules/tax.md#rates", { ".claude/rules/tax.md": "# Levies\n" }, ["M\t.claude/rules/tax.md"]],
  ["a folder with a note", "api/", { "api/CLAUDE.md": null, "api/a.js": null }, ["D\tapi/CLAUDE.md", "D\tapi/a.js"]],
])("putting the memory back does not bring back %s that the commit removed", (_, target, change, expected) => {
  const files = { ".claude/rules/tax.md": "# Rates\n", "api/CLAUDE.md": "# API\n", "api/a.js": "" };
  const before = { ...SHOP, ...files, "CLAUDE.md": memory(`- Read [this](${target}).`) };
  const { measure } = mined(before, { ...change, "CLAUDE.md": memory(CART) });
  const work = tempFolder();
  measure("--cli", standIn(1), "--kind", "breaking", "--work", work);
  const root = path.join(work, "checkouts/acme/shop");
  expect(git(root, "diff", "--name-status", "HEAD^").split("\n")).toEqual(expected);
  expect(fs.existsSync(path.join(root, ".git/objects/info/alternates"))).toBe(false);
});

test("the project's own changes are well formed", () => {
  expect(accuracy("changes", "--clones", tempFolder()).stdout).toMatch(/^git clone /);
});
