import fs from "node:fs";
import path from "node:path";
import remarkGfm from "remark-gfm";
import remarkParse from "remark-parse";
import { unified } from "unified";
import { expect, test } from "vitest";
import { flatten, readPage as read } from "./support/doc-examples.ts";
import { commitFiles } from "./support/project.ts";
import { rotbench } from "./support/run.ts";
import { makeVault, PROJECT } from "./support/vault.ts";

const pagesIn = (folder) =>
  fs.readdirSync(path.join(PROJECT, folder)).flatMap((name) => (name.endsWith(".md") ? path.join(folder, name) : []));
const PAGES = [
  ".",
  "docs",
  "docs/guides",
  "docs/reference",
  "docs/checks",
  "spec",
  "fixtures",
  "breakit",
  "test/hosts",
].flatMap(pagesIn);

const parser = unified().use(remarkParse).use(remarkGfm);
const NODES = new Map(PAGES.map((page) => [page, flatten(parser.parse(read(page)))]));

/** The anchor that GitHub gives a heading. */
const anchorOf = (heading) =>
  flatten(heading)
    .map(({ value = "" }) => value)
    .join("")
    .toLowerCase()
    .replace(/[^\p{L}\p{N}_ -]/gu, "")
    .replaceAll(" ", "-");

function resolves(page, url) {
  const [file, anchor] = decodeURI(url).split("#");
  const target = file ? path.join(path.dirname(page), file) : page;
  if (!anchor) return fs.existsSync(path.join(PROJECT, target));
  return NODES.get(target)?.some((node) => node.type === "heading" && anchorOf(node) === anchor);
}

test("every relative link in the docs leads to a file, and to a heading if it names one", () => {
  const links = [...NODES].flatMap(([page, nodes]) =>
    nodes.flatMap(({ url }) => (url && !URL.canParse(url) ? { page, url } : [])),
  );
  expect(links.length).toBeGreaterThan(100);
  expect(links.filter(({ page, url }) => !resolves(page, url))).toEqual([]);
});

test("the README's sample is what its change gives", async () => {
  const sample = /^\$ rotbench audit\n(.*?)^```/ms.exec(read("README.md"))[1];
  const manifest = (tool) => JSON.stringify({ scripts: { test: tool }, devDependencies: { [tool]: "*" } });
  const line = /9 \| (.*)/.exec(sample)[1];
  const cwd = makeVault({ "CLAUDE.md": `# Guide${"\n".repeat(7)}\`\`\`sh\n${line}\n\`\`\`\n` });
  const [, commit] = ["jest", "vitest"].map((tool) => commitFiles(cwd, { "package.json": manifest(tool) }));
  const { stdout } = await rotbench(["audit"], { cwd, env: { PATH: process.env.PATH } });
  const shown = stdout.replace(new RegExp(`${commit}\\w*`), /commit (\w+)/.exec(sample)[1]);
  for (const part of sample.split("…\n")) expect(shown).toContain(part);
});

const MANUAL = {
  audit: ["audit"],
  verify: ["verify", "keygen", "sign"],
  fix: ["fix"],
  context: ["context"],
  inventory: ["inventory"],
  stores: ["import"],
  "set-up": ["protect", "status"],
  history: ["record", "anchor", "enrol"],
  timeline: ["log", "diff"],
  incident: ["trace", "blast-radius", "restore"],
  mcp: ["mcp"],
  hook: ["hook"],
  editors: ["lsp"],
  lifecycle: ["quarantine", "forget"],
  drill: ["drill"],
  conformance: ["conform"],
};
const flagsOf = async (command) =>
  [...(await rotbench([command, "--help"])).stdout.matchAll(/^ {6}--(?!version)([\w-]+)/gm)].map(([, flag]) => flag);

test.for(
  Object.entries(MANUAL).flatMap(([page, commands]) =>
    commands.map((command) => [command, `docs/${page.includes("/") ? "" : "reference/"}${page}.md`]),
  ),
)("every flag of %s is in %s, and the docs show it with no other", async ([command, page]) => {
  const flags = await flagsOf(command);
  expect(flags).not.toEqual([]);
  expect(flags.filter((flag) => !new RegExp(`--(?:no-)?${flag}(?![\\w-])`).test(read(page)))).toEqual([]);
  const calls = PAGES.flatMap((other) => read(other).match(new RegExp(`rotbench ${command} [^\\n\`|#&;]*`, "g")) ?? []);
  const shown = calls.flatMap((call) => call.split(" -- ")[0].match(/(?<= --(?:no-)?)(?!no-)[\w-]+/g) ?? []);
  expect(shown.filter((flag) => ![...flags, "help"].includes(flag))).toEqual([]);
});

test("the manual names every command", async () => {
  const commands = [...(await rotbench(["--help"])).stdout.matchAll(/^ {2}rotbench ([\w-]+)/gm)].map(
    ([, name]) => name,
  );
  const manual = ["docs/guides", "docs/reference"].flatMap(pagesIn).map(read).join("");
  expect(commands.filter((name) => !new RegExp(`[\` ]${name}[\` ]`).test(manual))).toEqual([]);
});

test("the manual's index links every page", () => {
  const pages = ["docs/guides", "docs/reference"].flatMap(pagesIn).map((page) => path.relative("docs", page));
  expect(pages.filter((page) => !read("docs/README.md").includes(`(${page})`))).toEqual([]);
});
