import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { blocksOf } from "../support/doc-examples.ts";
import { git } from "../support/project.ts";
import { PROJECT, tempFolder } from "../support/vault.ts";
import { accuracy, clonesOf, dataOf, REPO, repository } from "./accuracy-support.ts";
import { runProgram } from "./support/ci.ts";

const LINKS = {
  "CLAUDE.md": "# Shop\n\nRead [setup](setup.md).\n\nRead [billing](billing.md).\n\nRead [the guide](guide.md).\n",
  "guide.md": "# Guide\n\nOrders are kept for a year.\n",
};
const link = (line, label, more) => ({ note: "CLAUDE.md", line, check: "broken_link", label, kind: "link", ...more });

test.each([
  ["acme+shop", []],
  ["acme+shop", ["--bare"]],
  ["acme+shop/repo", []],
  ["acme+shop/repo", ["--bare"]],
])("findings are counted by their labels, from a clone in %s %j", (folder, flags) => {
  const { dir, commits } = repository(LINKS, { "CLAUDE.md": "# Shop\n" });
  const data = dataOf(commits[0], { findings: [link(3, "true")] });
  const rest = path.join(tempFolder(), "rest.jsonl");
  const run = accuracy("--clones", clonesOf(dir, folder, ...flags), "--data", data, "--unlabelled", rest);
  expect(run.stdout).toMatch(/\| broken_link \| \w+ \| 2 \| 1 \| 0 \| 1 \| 100% \|/);
  expect(JSON.parse(fs.readFileSync(rest, "utf8"))).toMatchObject({ repo: REPO, note: "CLAUDE.md", line: 5 });
  expect(run.code).toBe(0);
});

test("a false alarm misses a target, and a set is judged alone", () => {
  const { dir, commits } = repository(LINKS);
  const data = dataOf(commits[0], { findings: [link(3, "true", { set: "unseen" }), link(5, "false")] });
  const args = ["--clones", clonesOf(dir), "--data", data];
  const whole = accuracy(...args, "--verbose");
  expect(whole.stdout).toMatch(/that are right \| 1 of 2 \| 50% \| \d+% \| missed/);
  expect(whole.stdout).toMatch(/false alarm: acme\/shop \w+ CLAUDE.md:5/);
  expect(whole.code).toBe(1);
  expect(accuracy(...args, "--set", "unseen").code).toBe(0);
});

test("silence on a provable fix misses a target", () => {
  const { dir, commits } = repository(LINKS, { "CLAUDE.md": "# Shop\n" });
  const fix = (line, label) => ({ note: "CLAUDE.md", line, label, kind: "link", fix: commits[1] });
  const data = dataOf(commits[0], { fixes: [fix(3, "provable"), fix(7, "provable"), fix(1, "unprovable")] });
  const run = accuracy("--clones", clonesOf(dir), "--data", data);
  expect(run.stdout).toContain("| provable | link | 2 | 1 | 50% |\n| unprovable | link | 1 | 0 | 0% |");
  expect(run.stdout).toContain("| provable fixes that are found | 1 of 2 | 50% | 75% | missed |");
  expect(run.code).toBe(1);
});

test("a file whose blob the clone lacks still exists", () => {
  const { dir, commits } = repository(LINKS);
  const clones = clonesOf(dir, "acme+shop", "--bare");
  const blob = git(dir, "rev-parse", "HEAD:guide.md");
  fs.rmSync(path.join(clones, "acme+shop/objects", blob.slice(0, 2), blob.slice(2)));
  const run = accuracy("--clones", clones, "--data", dataOf(commits[0]));
  expect(run.stdout).toMatch(/\| broken_link \| \w+ \| 2 \|/);
  expect(run.code).toBe(0);
});

test("mining finds what left the code and the memory at once, and the measure rebuilds that state", () => {
  const memory = (...lines) => `# Shop\n\n${lines.join("\n")}\n`;
  const { dir, commits } = repository(
    {
      "CLAUDE.md": memory(
        "- [ ] Delete `src/cart.js`.",
        "- Prices are in `src/price.js`, in `priceOf`, and checked by `npm run test`.",
        "- The cart is in `src/cart.js`.",
        "- Ship with `npm run deploy`.",
        "- Taxes come from `addTax`.",
      ),
      "package.json": '{ "scripts": { "deploy": "node ship.js", "test": "node --test" } }',
      "src/cart.js": "export const cart = [];\n",
      "src/price.js": "export function priceOf() {}\nexport function addTax() {}\n",
    },
    {
      "CLAUDE.md": memory("- The cart is in `src/basket.js`."),
      "package.json": '{ "scripts": { "test": "node --test" } }',
      "src/cart.js": null,
      "src/basket.js": "export const cart = [];\n",
      "src/price.js": "export function priceOf() {}\n",
    },
  );
  const clones = clonesOf(dir);
  const { stdout } = accuracy("mine", "--clones", clones, "--data", dataOf(commits[1]));
  const mined = stdout.trim().split("\n").map(JSON.parse);
  expect(mined.map(({ kind, line }) => `${kind} ${line}`)).toEqual(["script 6", "name 7", "path 5"]);
  expect(mined[0]).toMatchObject({ repo: REPO, commit: commits[0], fix: commits[1], note: "CLAUDE.md" });

  const run = accuracy("--clones", clones, "--data", dataOf(commits[1], { mined }));
  expect(run.stdout).toContain("| mined | path | 1 | 1 | 100% |\n| mined | script | 1 | 1 | 100% |");
  expect(git(path.join(clones, "acme+shop"), "status", "--porcelain")).toBe("");
});

test("a code project with no memory counts as silent", () => {
  const { dir, commits } = repository({
    "package.json": "{}",
    "index.js": "",
    "README.md": "See [setup](setup.md).\n",
  });
  const data = dataOf(commits[0], { findings: [link(1, "false", { note: "README.md" })] });
  expect(accuracy("--clones", clonesOf(dir), "--data", data).code).toBe(0);
});

test("what cannot be measured is exit 2", () => {
  const clones = clonesOf(repository(LINKS).dir);
  const absent = "1".repeat(40);
  const empty = tempFolder();
  expect(accuracy("--clones", empty, "--data", dataOf(absent))).toMatchObject({
    code: 2,
    stdout: `git clone --bare https://github.com/acme/shop.git ${empty}/acme+shop\n`,
  });
  const refusal = (pattern, data, ...args) => {
    const { code, stdout, stderr } = accuracy("--clones", clones, "--data", data, ...args);
    expect(stdout + stderr).toMatch(pattern);
    expect(code).toBe(2);
  };
  refusal(/not audited: .* lacks the commit/, dataOf(absent));
  refusal(/No repository matches/, dataOf(absent), "--only", "other");
  refusal(/findings.jsonl:1: .*"text"/, dataOf(absent, { findings: [link(3, "true", { text: "a quoted line" })] }));
});

test("the project's own rows are well formed, and name at least 150 repositories", () => {
  const { stdout } = accuracy("--clones", tempFolder());
  expect(stdout.match(/^git clone /gm).length).toBeGreaterThanOrEqual(150);
});

test("the manual's commands run on one tiny repository", async () => {
  const { dir, commits } = repository(
    { "CLAUDE.md": "The cart is in `src/cart.js`.\n", "src/cart.js": "export const cart = [];\n" },
    {
      "CLAUDE.md": "The cart is in `src/basket.js`.\n",
      "src/cart.js": null,
      "src/basket.js": "export const cart = [];\n",
    },
  );
  const listed = { ecosystems: ["npm"], hosts: ["claude-code"], language: "en" };
  const data = dataOf(commits[1], { repositories: [listed, { ...listed, repo: "acme/serena", set: "unseen" }] });
  const top = tempFolder();
  const [clones, cwd] = ["clones", "rotbench"].map((name) => path.join(top, name));
  for (const name of ["acme+shop", "acme+serena"]) git(top, "clone", "-q", dir, path.join(clones, name));
  fs.mkdirSync(cwd);
  fs.writeFileSync(
    path.join(data, "changes.jsonl"),
    accuracy("mine-changes", "--clones", clones, "--data", data).stdout,
  );

  const lines = blocksOf("docs/reference/accuracy.md").flatMap(({ lang, value }) =>
    lang === "sh" ? value.split("\n") : [],
  );
  const variables = { SCRIPT: path.join(PROJECT, "accuracy/run.js"), DATA: data, INIT_CWD: cwd };
  for (const line of lines) {
    // npm would first rebuild dist/, which other tests are running.
    const command = line.replace(/^npm run (?:--silent )?accuracy --/, 'node "$SCRIPT" --data "$DATA"');
    const { code, stdout, stderr } = await runProgram("/bin/sh", ["-c", command], cwd, variables);
    expect(code, `${line}\n${stdout}${stderr}`).toBe(0);
  }
  for (const name of ["mined.jsonl", "changes.jsonl"])
    expect(fs.readFileSync(path.join(cwd, name), "utf8")).toContain(REPO);
});
