// At the end of a turn, the hook tells the agent what that turn broke, and nothing else.
import fs from "node:fs";
import path from "node:path";
import { describe, expect, test } from "vitest";
import { credentials, noise } from "./support/credentials.ts";
import { POISON } from "./support/guard.ts";
import { host, PASS, send } from "./support/hook.ts";
import { commitAll, commitFiles, editKeepingTime, git } from "./support/project.ts";
import { rotbench } from "./support/run.ts";
import { makeVault, PROJECT, tempFolder, writeFiles } from "./support/vault.ts";

const manifest = (...names) =>
  JSON.stringify({ scripts: Object.fromEntries(names.map((name) => [name, `${name}.sh`])) });
const FILES = {
  "CLAUDE.md": [
    "# Shop",
    "Payments are in `src/pay.ts`.",
    "Orders are in `src/order.ts`.",
    "Run `npm run deploy` to ship, and `npm run lint` before that.",
    "Call `roundToCents()` on every amount.",
    "Follow [the steps](docs/release.md#tagging).\n",
  ].join("\n\n"),
  "package.json": manifest("deploy", "lint"),
  "src/pay.ts": "export const pay = () => 'paid in full';\n",
  "src/order.ts": "export const order = () => 'ordered today';\n",
  "src/money.ts": "export function roundToCents(amount) {\n  return Math.round(amount);\n}\n",
  "docs/release.md": "# Release\n\n## Tagging\n\nTag the commit.\n",
};

function session(dir) {
  const env = { HOME: tempFolder(), PATH: process.env.PATH };
  const { event } = host(dir, { env });
  const stop = (more = {}) => event("Stop", { stop_hook_active: false, ...more });
  const prompt = async () => expect(await event("UserPromptSubmit", { prompt: "Go on." })).toEqual(PASS);
  /** What the agent is told after doing `work`, or "". */
  async function turn(work) {
    await prompt();
    work();
    const { code, stdout, stderr } = await stop();
    expect({ code, stderr }).toEqual({ code: 0, stderr: "" });
    if (stdout === "") return "";
    expect(JSON.parse(stdout)).toEqual({ decision: "block", reason: expect.any(String) });
    return JSON.parse(stdout).reason;
  }
  const edit = (file, old, text) =>
    writeFiles(dir, { [file]: fs.readFileSync(path.join(dir, file), "utf8").replace(old, text) });
  const move = (from, to) => fs.renameSync(path.join(dir, from), path.join(dir, to));
  return { dir, env, prompt, stop, turn, edit, move, git: (...args) => git(dir, ...args) };
}

function project(files = {}) {
  const dir = makeVault({ ...FILES, ...files });
  commitAll(dir);
  git(dir, "branch", "--move", "main");
  return session(dir);
}

const renamePay = ({ git }) => git("mv", "src/pay.ts", "src/billing.ts");
const checksIn = (message) => message.match(/(?<=^rotbench: )[a-z]+_[a-z_]+/gm) ?? [];
const cacheOf = ({ env }) => fs.readdirSync(path.join(env.HOME, ".cache/rotbench/facts")).map(path.extname);

describe("the agent is told", () => {
  test("in the words of the docs", async () => {
    const shop = project();
    const message = await shop.turn(() => renamePay(shop));
    expect(message).toContain('replace "src/pay.ts" with "src/billing.ts"');
    expect(fs.readFileSync(path.join(PROJECT, "docs/reference/hook.md"), "utf8")).toContain(`\n${message}\n`);
  });

  test.for([
    ["a move that git was not told of", "dead_code_reference", 3, (it) => it.move("src/pay.ts", "src/billing.ts")],
    ["a deleted file", "dead_code_reference", 5, (it) => fs.rmSync(path.join(it.dir, "src/order.ts"))],
    ["a committed rename", "dead_code_reference", 3, (it) => [renamePay(it), commitAll(it.dir)]],
    [
      "a commit on a new branch",
      "dead_code_reference",
      3,
      (it) => [it.git("switch", "--create", "work"), renamePay(it), commitAll(it.dir)],
    ],
    ["a renamed script", "dead_command", 7, (it) => it.edit("package.json", '"deploy"', '"ship"')],
    ["a renamed symbol", "dead_symbol", 9, (it) => it.edit("src/money.ts", "roundToCents", "roundAmount")],
    ["a renamed heading", "broken_anchor", 11, (it) => it.edit("docs/release.md", "Tagging", "Making the tag")],
  ])("of %s", async ([, check, line, work]) => {
    const shop = project();
    const message = await shop.turn(() => work(shop));
    expect(checksIn(message)).toEqual([check]);
    expect(message).toContain(`"CLAUDE.md", line ${line}`);
  });

  test("of a symlink that it removed", async () => {
    const shop = project({ "CLAUDE.md": "Read [the steps](docs/steps.md).\n" });
    fs.symlinkSync("release.md", path.join(shop.dir, "docs/steps.md"));
    commitAll(shop.dir);
    expect(checksIn(await shop.turn(() => shop.git("rm", "docs/steps.md")))).toEqual(["broken_link"]);
  });

  test("of what it brought back from an older stash", async () => {
    const shop = project();
    renamePay(shop);
    shop.git("stash");
    expect(checksIn(await shop.turn(() => shop.git("stash", "pop")))).toEqual(["dead_code_reference"]);
  });

  test("of a folder that it moved", async () => {
    const shop = project();
    expect(await shop.turn(() => shop.move("src", "lib"))).toContain("lib/pay.ts");
  });

  test("of its own part alone, in a file that the user had already changed", async () => {
    const shop = project();
    shop.edit("package.json", '"lint"', '"check"');
    const message = await shop.turn(() => shop.edit("package.json", '"deploy"', '"ship"'));
    expect(checksIn(message)).toEqual(["dead_command"]);
    expect(message).toContain("deploy");
  });

  test.for([
    ["pull", "--no-rebase", "--no-edit"],
    ["pull", "--rebase"],
  ])("of its own part alone, when it also runs git %j", async (pull) => {
    const [{ dir: theirs }, bare, dir] = [project(), tempFolder(), tempFolder()];
    git(theirs, "clone", "--bare", ".", bare);
    git(dir, "clone", bare, ".");
    commitFiles(theirs, { "src/order.ts": null });
    git(theirs, "push", bare, "main");
    const shop = session(dir);
    const message = await shop.turn(() => [renamePay(shop), commitAll(dir), shop.git(...pull)]);
    expect(checksIn(message)).toEqual(["dead_code_reference"]);
    expect(message).toContain("src/pay.ts");
  });

  test("of auto memory in the home folder", async () => {
    const shop = project({ "CLAUDE.md": "Use tabs.\n" });
    const memory = `.claude/projects/${shop.dir.replace(/[^a-zA-Z0-9]/g, "-")}/memory`;
    writeFiles(shop.env.HOME, {
      [`${memory}/MEMORY.md`]: "- [Payments](payments.md) — where they are\n",
      [`${memory}/payments.md`]:
        "---\nname: payments\ndescription: Payments\ntype: project\n---\nThey are in `src/pay.ts`.\n",
    });
    expect(await shop.turn(() => renamePay(shop))).toMatch(/dead_code_reference: .*memory\/payments.md", line 6/);
    const message = await shop.turn(() => fs.rmSync(path.join(shop.env.HOME, memory, "payments.md")));
    expect(checksIn(message)).toEqual(["dead_index_entry"]);
  });

  test("outside git, of an import and a heading, but not of older rot", async () => {
    const notes = session(
      makeVault({
        ...FILES,
        "CLAUDE.md": `${FILES["CLAUDE.md"]}\n@docs/style.md\n\n@docs/release.md\n\n@docs/old.md\n`,
        "docs/style.md": "Use tabs.\n",
      }),
    );
    const message = await notes.turn(() => [
      notes.move("docs/style.md", "docs/code.md"),
      notes.edit("docs/release.md", "Tagging", "Making the tag"),
    ]);
    expect(checksIn(message).sort()).toEqual(["broken_anchor", "dead_import"]);
  });

  test("under Copilot", async () => {
    const shop = project();
    const event = (more) => send({ cwd: shop.dir, timestamp: "2026-01-01", ...more }, { env: shop.env });
    await event({ hook_event_name: "UserPromptSubmit", prompt: "Go." });
    renamePay(shop);
    const { stdout } = await event({ hook_event_name: "Stop", transcript_path: "x", stop_reason: "end_turn" });
    expect(JSON.parse(stdout)).toMatchObject({ decision: "block" });
  });

  test("of eight findings at most", async () => {
    const files = Array.from({ length: 12 }, (_, i) => `src/part${i}.ts`);
    const shop = project({
      ...Object.fromEntries(files.map((file) => [file, `// ${file}\n`])),
      "CLAUDE.md": files.map((file) => `Read \`${file}\` first.\n`).join("\n"),
    });
    const message = await shop.turn(() => shop.git("rm", ...files));
    expect(checksIn(message)).toHaveLength(8);
    expect(message).toContain("4 more");
  });

  test("nothing that is poison, in a note or in a new name", async () => {
    const shop = project({ "src/CLAUDE.md": `Orders are in \`src/order.ts\`.\n\n${POISON}\n` });
    const name = `src/${POISON.toLowerCase().replace(/\W+/g, "-")}ts.ts`;
    const message = await shop.turn(() => [shop.git("mv", "src/pay.ts", name), shop.git("rm", "src/order.ts")]);
    expect(message).toContain('"CLAUDE.md", line 3');
    expect(message).toContain('"src/CLAUDE.md", line 1. This note is withheld');
    expect(message).not.toMatch(/ignore/i);
  });
});

describe("the hook is silent", () => {
  const innocent = (it) => it.edit("src/money.ts", "(amount);", "(amount + 0);");

  test("after a turn that changed nothing, and runs no audit", async () => {
    const shop = project();
    renamePay(shop);
    expect(await shop.turn(() => undefined)).toBe("");
    expect(cacheOf(shop)).toEqual([]);
  });

  test.for([
    ["an innocent change", () => undefined, innocent],
    ["old rot", (it) => [renamePay(it), commitAll(it.dir)], innocent],
    ["the user's uncommitted rename", renamePay, innocent],
    [
      "the user's rename, which the agent stashes and pops",
      renamePay,
      (it) => [it.git("stash"), it.git("stash", "pop")],
    ],
    ["the user's rename, which the agent commits", renamePay, (it) => [innocent(it), commitAll(it.dir)]],
    [
      "the user's edit to a file that the agent edits too",
      (it) => it.edit("src/money.ts", "ToCents", "Amount"),
      innocent,
    ],
    [
      "the user's edit to a manifest that the agent edits too",
      (it) => it.edit("package.json", '"lint"', '"check"'),
      (it) => it.edit("package.json", "deploy.sh", "release.sh"),
    ],
    [
      "the user's edit that kept the size and time of a file that the agent edits too",
      (it) => editKeepingTime(it.dir, "package.json", '"lint"', '"tidy"'),
      (it) => it.edit("package.json", "deploy.sh", "release.sh"),
    ],
    [
      "old rot in a note that the agent edits and moves",
      (it) => [renamePay(it), commitAll(it.dir)],
      (it) => [it.edit("CLAUDE.md", "# Shop", "# Shop\n\nUse tabs."), it.git("mv", "CLAUDE.md", "AGENTS.md")],
    ],
    [
      "rot on a branch that the agent checks out",
      (it) => [it.git("switch", "--create", "theirs"), renamePay(it), commitAll(it.dir), it.git("switch", "main")],
      (it) => [it.git("switch", "theirs"), innocent(it)],
    ],
    [
      "rot in a merge that is not yet committed",
      (it) => [it.git("switch", "--create", "theirs"), renamePay(it), commitAll(it.dir), it.git("switch", "main")],
      (it) => it.git("merge", "--no-ff", "--no-commit", "theirs"),
    ],
    [
      "rot in a squashed merge that is not yet committed",
      (it) => [it.git("switch", "--create", "theirs"), renamePay(it), commitAll(it.dir), it.git("switch", "main")],
      (it) => it.git("merge", "--squash", "theirs"),
    ],
    [
      "old rot in a file that git no longer ignores",
      (it) => writeFiles(it.dir, { ".gitignore": "rules/\n", "src/rules/CLAUDE.md": "@gone.md\n" }),
      (it) => it.edit(".gitignore", "rules/", ""),
    ],
    [
      "old rot in a word that its copy has masked",
      (it) => it.edit("CLAUDE.md", "# Shop", `# Shop\n\nRead [the plan](docs/${noise("plan", 32)}.md).`),
      (it) => it.edit("CLAUDE.md", "Read [", "First read ["),
    ],
    [
      "the user's commit, which the agent takes back",
      (it) => [renamePay(it), commitAll(it.dir)],
      (it) => [it.git("reset", "--soft", "HEAD~"), innocent(it)],
    ],
    [
      "a rename that the agent mended",
      () => undefined,
      (it) => [renamePay(it), it.edit("CLAUDE.md", "pay.ts", "billing.ts")],
    ],
  ])("on %s", async ([, before, work]) => {
    const shop = project();
    before(shop);
    expect(await shop.turn(() => work(shop))).toBe("");
  });

  test("on what the user broke between turns, even after one that was interrupted", async () => {
    const shop = project();
    await shop.prompt();
    renamePay(shop);
    expect(await shop.turn(() => innocent(shop))).toBe("");
  });

  test("once it has spoken in a turn, or of that finding in the session", async () => {
    const shop = project();
    expect(await shop.turn(() => renamePay(shop))).not.toBe("");
    expect(await shop.stop()).toEqual(PASS);
    expect(await shop.turn(() => shop.git("reset", "--hard"))).toBe("");
    expect(await shop.turn(() => renamePay(shop))).toBe("");
    await shop.prompt();
    shop.git("rm", "src/order.ts");
    expect(await shop.stop({ stop_hook_active: true })).toEqual(PASS);
    expect(cacheOf(shop)).not.toContain(".turn");
  });

  test("when it cannot do its job", async () => {
    const shop = project({ ".rotbench/config.yaml": "levels: [" });
    expect(await shop.turn(() => renamePay(shop))).toBe("");
    const stop = { cwd: shop.dir, hook_event_name: "Stop" };
    for (const args of [["--nonsense"], ["missing"]]) expect(await send(stop, { args })).toEqual(PASS);

    const other = project();
    await other.prompt();
    renamePay(other);
    const facts = path.join(other.env.HOME, ".cache/rotbench/facts");
    for (const name of fs.readdirSync(facts)) writeFiles(facts, { [name]: '{"files": 1}' });
    expect(await other.stop()).toEqual(PASS);
    fs.rmSync(facts, { recursive: true });
    fs.writeFileSync(facts, "");
    expect(await other.turn(() => other.git("rm", "src/order.ts"))).toBe("");
  });
});

test("the copies of a turn hold no credential, personal number or email address, whatever file has it", async () => {
  const shop = project();
  const secrets = credentials("turn");
  const personal = ["GB29NWBK60161331926819", "robin.vale@fastmail.com"];
  const text = [...secrets.map((one) => one.text), ...personal].join("\n\n");
  writeFiles(shop.dir, {
    "credentials.json": text,
    "src/pay.ts": text,
    "CLAUDE.local.md": `Use tabs.\n\n${personal}\n`,
  });
  await shop.prompt();
  const facts = path.join(shop.env.HOME, ".cache/rotbench/facts");
  const saved = fs.readFileSync(path.join(facts, fs.readdirSync(facts)[0]), "utf8");
  expect(saved).toContain("Use tabs.");
  for (const value of [...secrets.map(({ random }) => random.slice(-12)), ...personal])
    expect(saved).not.toContain(value);
});

test("a prompt removes what sessions left long ago, and saves nothing in a cache inside the project", async () => {
  const shop = project();
  const facts = path.join(shop.env.HOME, ".cache/rotbench/facts");
  writeFiles(facts, { "old.turn": "{}", "old.told": "" });
  for (const name of fs.readdirSync(facts)) fs.utimesSync(path.join(facts, name), 0, 0);
  await shop.prompt();
  expect(cacheOf(shop)).toEqual([".turn"]);
  expect(fs.existsSync(path.join(facts, "old.turn"))).toBe(false);
  shop.env.XDG_CACHE_HOME = path.join(shop.dir, "cache");
  await host(shop.dir, { env: shop.env }).event("UserPromptSubmit", { prompt: "Go on." });
  expect(fs.existsSync(shop.env.XDG_CACHE_HOME)).toBe(false);
});

test("the copies of a turn leave out secrets, are closed to tools, and go with `forget`", async () => {
  const shop = project();
  writeFiles(shop.dir, { ".env": "TOKEN=1\n", ".claude/rules/guest.md": "The guest is Robin Vale.\n" });
  await shop.prompt();
  const facts = path.join(shop.env.HOME, ".cache/rotbench/facts");
  const file = path.join(facts, fs.readdirSync(facts)[0]);
  const copied = JSON.parse(fs.readFileSync(file, "utf8")).files.flatMap((one) => (one.copy ? one.path : []));
  expect(copied).toContain(".claude/rules/guest.md");
  expect(copied).not.toContain(".env");
  expect((await host(shop.dir, { env: shop.env }).read(file)).code).toBe(2);
  const run = (...args) => rotbench(args, { cwd: shop.dir, env: shop.env });
  await run("keygen");
  await run("forget", ".claude/rules/guest.md", "--apply");
  expect(fs.existsSync(file)).toBe(false);
});
