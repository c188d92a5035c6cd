import fs from "node:fs";
import path from "node:path";
import stringWidth from "string-width";
import { expect, test } from "vitest";
import { credentials, noise } from "./support/credentials.ts";
import { execute, expectRefusal } from "./support/run.ts";
import { validated } from "./support/schema.ts";
import { makeVault, tempFolder, writeFiles } from "./support/vault.ts";

const project = (files) => makeVault({ ".git/HEAD": "ref: refs/heads/main\n", ...files });
const skill = (name, description = `Helps with ${name}.`) =>
  `---\nname: ${name}\ndescription: ${description}\n---\nThe steps of ${name}.\n`;
const skills = (count) =>
  Object.fromEntries(Array.from({ length: count }, (_, i) => [`.claude/skills/s${i}/SKILL.md`, skill(`s${i}`)]));
/** Lines of 64 bytes, so that Codex's 32,768 hold 512 of them. */
const lines = (count) => Array.from({ length: count }, (_, i) => `${`Rule ${i + 1} `.padEnd(63, "-")}\n`).join("");

const SHOP = {
  "CLAUDE.md": "# Shop\n\nBefore a release, follow @docs/release.md\n\n<!-- Ask Amara first. -->\n",
  "docs/release.md": "Tag the commit, and then push the tag.\n",
  "AGENTS.md": "Run the tests.\n",
  ".claude/rules/sql.md": "---\npaths: ['**/*.sql']\n---\nName every constraint.\n",
  ".claude/skills/deploy/SKILL.md": skill("deploy"),
};

async function shown(cwd, args = [], env = {}) {
  const { code, stdout, stderr } = await execute(["context", ...args], { cwd, env });
  expect({ code, stderr }).toEqual({ code: 0, stderr: "" });
  return stdout;
}
const report = async (cwd, args = [], env = {}) =>
  validated("context", JSON.parse(await shown(cwd, [...args, "--json"], env)));
const filesOf = async (cwd, host, env = {}) => (await report(cwd, ["--host", host], env)).hosts[0].files;

test("each file comes in load order, with when it loads, and the total is their sum", async () => {
  const HOME = writeFiles(tempFolder(), { ".claude/CLAUDE.md": "Answer briefly.\n" });
  const { hosts, other_hosts } = await report(project(SHOP), [], { HOME });
  expect(hosts.map(({ host }) => host)).toEqual(["claude-code"]);
  expect(other_hosts).toContain("codex");
  const [{ files, total }] = hosts;
  const sent = files.filter(({ tokens }) => tokens > 0);
  expect(sent).toMatchObject([
    { path: "~/.claude/CLAUDE.md", when: "start", cut: null },
    { path: "CLAUDE.md", when: "start", cut: null },
    { path: "docs/release.md", when: "start", imported_by: "CLAUDE.md" },
    { path: ".claude/skills/deploy/SKILL.md", when: "listed", name: "deploy" },
  ]);
  expect(files.filter(({ tokens }) => tokens === 0).toSorted((a, b) => (a.path < b.path ? -1 : 1))).toMatchObject([
    { path: ".claude/rules/sql.md", when: "on-demand" },
    { path: "AGENTS.md", when: "never", hidden_by: "CLAUDE.md", file_tokens: 4 },
  ]);
  expect(total).toBe(sent.reduce((sum, { tokens }) => sum + tokens, 0));
});

test("paths are from the project's root wherever the agent starts", async () => {
  const cwd = project({ "AGENTS.md": "Top.\n", "api/AGENTS.md": "Api.\n" });
  const { folder, hosts } = await report(cwd, ["api", "--host", "codex"]);
  expect(folder).toBe("api");
  expect(hosts[0].files.map((file) => file.path)).toEqual(["AGENTS.md", "api/AGENTS.md"]);
});

test.for([
  ["at the limit", lines(512), null, undefined],
  ["between lines", lines(520), [{ from: 513, to: 520 }], "lines 513–520"],
  ["before a line's ending", `#${lines(520)}`, [{ from: 513, to: 520 }], "lines 513–520"],
  ["within a line", `# Rules ${lines(520)}`, [{ from: 512, from_column: 57, to: 520 }], "lines 512:57–520"],
  [
    "within the last line",
    `# Rules ${lines(512)}`,
    [{ from: 512, from_column: 57, to: 512 }],
    "line 512, from column 57",
  ],
])("a cut %s names its exact lines", async ([, text, cut, words]) => {
  const cwd = project({ "AGENTS.md": text });
  const [file] = await filesOf(cwd, "codex");
  expect(file.cut).toEqual(cut?.map((part) => ({ ...part, tokens: expect.any(Number) })) ?? null);
  expect(/cut: (.*) \(/.exec(await shown(cwd, ["--host", "codex"]))?.[1]).toBe(words);
});

test("with no sign of a host, those that would read the project are shown, and alike ones once", async () => {
  const cwd = project({ "AGENTS.md": "Run the tests.\n" });
  const names = (await report(cwd)).hosts.map(({ host }) => host);
  expect(names).toEqual(expect.arrayContaining(["claude-code", "codex", "copilot", "opencode"]));
  expect(names).not.toContain("gemini");
  expect((await shown(cwd)).match(/─ AGENTS\.md/g)).toHaveLength(1);
  expect((await shown(cwd, ["--print"])).match(/Run the tests/g)).toHaveLength(1);
});

test("a project with nothing to load says so", async () => {
  const cwd = project({ "README.md": "Hello.\n" });
  expect((await report(cwd)).hosts).toEqual([]);
  expect(await shown(cwd)).toMatch(/^No host finds/);
  expect(await shown(cwd, ["--host", "gemini"])).toContain("It finds nothing to load.");
  expect(await execute(["context", "--print"], { cwd })).toMatchObject({
    code: 0,
    stdout: "",
    stderr: /is sent no file/,
  });
});

test.for([
  [["--host", "clod"], /no host is called "clod"; use one of .*claude-code, codex/],
  [["gone"], /gone: no such folder/],
  [["CLAUDE.md"], /CLAUDE\.md is a file, not a folder/],
  [[".", "--", "docs"], /takes one folder/],
])("context %j is refused", async ([args, reason]) => {
  expectRefusal(await execute(["context", ...args], { cwd: project(SHOP) }), reason);
});

test("--print gives what is sent in order, without comments, bodies of skills or what is cut", async () => {
  const text = await shown(project(SHOP), ["--print"]);
  expect(text).toMatch(/^==> CLAUDE\.md <==\n# Shop\n.*==> docs\/release\.md <==\nTag the.*Helps with deploy/s);
  expect(text).not.toMatch(/Amara|The steps|Run the tests|constraint/);
  const cut = await shown(project({ "AGENTS.md": lines(520) }), ["--print", "--host", "codex"]);
  expect(cut.trimEnd().split("\n").at(-1)).toMatch(/^Rule 512 /);
});

test("--print masks secrets, and spells out what a terminal would act on or hide", async () => {
  const secrets = credentials("context");
  const cwd = project({
    "CLAUDE.md": `${secrets.map(({ text }) => text).join("\n\n")}\n\nA\u001b[2Jb\u202ec\rd\u{e0041}\n`,
  });
  const [text, json] = [await shown(cwd, ["--print"]), await shown(cwd, ["--print", "--json"])];
  for (const { random } of secrets) expect(text + json).not.toContain(random.slice(2, 14));
  expect(text).toContain("A\\x1b[2Jb\\u{202e}c\\rd\\u{e0041}");
  expect(JSON.parse(json).hosts[0].files[0].text).toContain("ghp_****");
});

test("--print masks a secret that a limit cuts in two", async () => {
  const random = noise("cut", 36);
  const cwd = project({ "AGENTS.md": `${lines(511)}${"Use".padEnd(46)}ghp_${random}\n` });
  const text = await shown(cwd, ["--print", "--host", "codex"]);
  expect(text).toContain("ghp_");
  expect(text).not.toContain(random.slice(0, 8));
});

test("a project cannot have a file outside it printed or measured", async () => {
  const HOME = writeFiles(tempFolder(), { "diary.md": "Dear diary.\n" });
  const diary = path.join(HOME, "diary.md");
  const cwd = project({
    "CLAUDE.md": `See @~/diary.md and @${diary} and @link.md\n`,
    "opencode.json": JSON.stringify({ instructions: [diary, "~/diary.md"] }),
  });
  for (const name of ["link.md", "AGENTS.md", "GEMINI.md"]) fs.symlinkSync(diary, path.join(cwd, name));
  for (const host of ["claude-code", "codex", "gemini", "copilot", "opencode"]) {
    const { files } = (await report(cwd, ["--host", host, "--print"], { HOME })).hosts[0];
    expect(files.filter((file) => file.path !== "CLAUDE.md" && (file.text || file.file_tokens))).toEqual([]);
  }
});

test("the tree folds 200 skills, keeps the largest and the faulty, and --all lists them", async () => {
  const cwd = project({
    ...SHOP,
    ...skills(200),
    ".claude/skills/wordy/SKILL.md": skill("wordy", "Does a great many things. ".repeat(20)),
    ".claude/skills/small/skill.md": skill("small"),
  });
  const tree = await shown(cwd);
  expect(tree.split("\n").length).toBeLessThan(45);
  expect(tree).toMatch(/wordy\/SKILL\.md.*… and 197 more skills.*small\/skill\.md.*help: /s);
  expect((await shown(cwd, ["--all"])).match(/─ s\d+\/SKILL/g)).toHaveLength(200);
});

test.for([40, 64, 80, 120])("hostile and long names stay within %i columns", async (columns) => {
  const { text: key, random } = credentials("name").find(({ rule }) => rule === "github");
  const names = ["\u001b[31mred\u202e\nname", "規則".repeat(30), `${"long ".repeat(40)}name`, key];
  const cwd = project({ ...SHOP, ...Object.fromEntries(names.map((name) => [`.claude/rules/${name}.md`, "Rule.\n"])) });
  const tree = await shown(cwd, [], { COLUMNS: String(columns) });
  expect(tree.split("\n").filter((line) => stringWidth(line) > columns)).toEqual([]);
  expect(tree.replaceAll("\n", "")).not.toMatch(/[\p{Cc}\u202e]/u);
  expect(tree + (await shown(cwd, ["--json"]))).not.toContain(random.slice(0, 8));
});

// The counts are those of o200k_base.
test.for([
  ["English", "Run the tests before every commit, and never push to the main branch.", 15],
  ["Chinese", "每次提交之前都要运行测试，并且不要直接推送到主分支。", 19],
  ["Arabic", "شغّل الاختبارات قبل كل إيداع، ولا تدفع التغييرات إلى الفرع الرئيسي أبدًا.", 25],
  ["Hebrew", "הריצו את הבדיקות לפני כל שינוי, ולעולם אל תדחפו לענף הראשי.", 23],
  ["Hindi", "हर बदलाव से पहले परीक्षण चलाएँ, और मुख्य शाखा में कभी सीधे न भेजें।", 19],
  ["Thai", "เรียกใช้การทดสอบก่อนการคอมมิตทุกครั้ง และห้ามส่งไปยังสาขาหลัก", 26],
])("the estimate for %s is within a third of the true count", async ([, text, tokens]) => {
  const [file] = await filesOf(project({ "AGENTS.md": text }), "codex");
  expect(Math.abs(file.tokens / tokens - 1)).toBeLessThan(1 / 3);
});

test("the HTML report has the section, with the user's own files only under --home", async () => {
  const env = { HOME: writeFiles(tempFolder(), { ".claude/rules/own.md": "Answer briefly.\n" }) };
  const cwd = project({
    ...SHOP,
    ".claude/rules/<img src=x>.md": "Rule.\n",
    ".codex/config.toml": "",
    "AGENTS.md": lines(520),
  });
  const sectionOf = async (dir, ...flags) =>
    /<section id="context".*?<\/section>/s.exec(
      (await execute(["audit", "--format", "html", ...flags], { cwd: dir, env })).stdout,
    )?.[0];
  const section = await sectionOf(cwd);
  expect(section).toMatch(/Claude Code.*data-depth="1"><div><code>docs\/release\.md.*Codex.*lines 513–520/);
  expect(section).toContain("&lt;img src=x&gt;.md");
  expect(section).not.toContain("own.md");
  expect(await sectionOf(cwd, "--home")).toContain("~/.claude/rules/own.md");
  expect(await sectionOf(makeVault({ "a.md": "A note.\n" }))).toBeUndefined();
});
