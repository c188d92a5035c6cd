import fs from "node:fs";
import path from "node:path";
import { describe, expect, test } from "vitest";
import { POISON } from "./support/guard.ts";
import { LOG } from "./support/history.ts";
import { host, PASS } from "./support/hook.ts";
import { commitAll, commitFiles, git } from "./support/project.ts";
import { execute, expectRefusal } from "./support/run.ts";
import { validated } from "./support/schema.ts";
import { makeVault, tempFolder, writeFiles } from "./support/vault.ts";

const PROJECT = { "package.json": "{}", "CLAUDE.md": "Use tabs.\n" };
const LOCAL = ".claude/settings.local.json";

/** Somebody with a home folder of their own, at work in `dir`. */
function person(dir, HOME = tempFolder()) {
  const env = { HOME, PATH: process.env.PATH };
  const run = (...args) => execute(args, { cwd: dir, env });
  const claude = host(dir, { env });
  const status = async () => validated("status", JSON.parse((await run("status", "--json")).stdout));
  return {
    dir,
    HOME,
    run,
    claude,
    status,
    key: path.join(HOME, ".config/rotbench/ed25519_key"),
    memory: path.join(HOME, ".claude/projects", dir.replace(/[^a-zA-Z0-9]/g, "-"), "memory"),
    prompt: () => claude.event("UserPromptSubmit", { prompt: "Hello" }),
    project: async () => (await status()).vaults[0],
    next: async () => (await status()).next?.command,
    async agentWrites(file, content) {
      expect(await claude.write(file, content)).toEqual(PASS);
      claude.put(file, content);
      return claude.post("Write", { file_path: path.resolve(dir, file), content });
    },
  };
}

async function protectedProject({ inGit = false, files = PROJECT } = {}) {
  const me = person(makeVault(files));
  if (inGit) commitAll(me.dir);
  expect(await me.run("protect")).toMatchObject({ code: 0, stderr: "" });
  if (inGit) commitAll(me.dir);
  return me;
}

function cloneOf({ dir }) {
  const clone = tempFolder();
  git(clone, "clone", "-q", dir, ".");
  return person(clone);
}

const pull = ({ dir }, from) => git(dir, "pull", "-q", "--no-rebase", "--no-edit", from.dir);
const words = (command) => command.split(" ").slice(1);
const filesUnder = (dir) => fs.readdirSync(dir, { recursive: true }).sort();

describe("protect", () => {
  test("sets up everything, so that the agent's first note is recorded", async () => {
    const me = person(makeVault(PROJECT));
    expect(await me.next()).toBe("rotbench protect");
    expect((await me.run("protect")).stdout).toMatch(/Back up .*ed25519_key.*cannot prove/s);
    expect(await me.agentWrites(`${me.memory}/MEMORY.md`, "The build takes a minute.\n")).toEqual(PASS);
    expect(await me.status()).toMatchObject({
      hook: { file: ".claude/settings.json", starts: true },
      vaults: [{ files: 1 }, { files: 1, recent: [{ note: "MEMORY.md", change: "added", actor: "claude-code" }] }],
      next: null,
    });
    expect((await me.run("audit", "--home")).code).toBe(0);
  });

  test("keeps this machine's paths out of git, and names what to commit", async () => {
    const me = person(makeVault(PROJECT));
    await me.run("hook", "install");
    commitAll(me.dir);
    await me.run("protect");
    expect(await me.next()).toBe("git add .rotbench CLAUDE.md && git commit");
    commitAll(me.dir);
    expect(git(me.dir, "ls-files")).not.toContain("settings");
    expect(await me.status()).toMatchObject({ hook: { file: LOCAL }, next: null });
  });

  test("signs no poison, and nor the configuration that would waive it", async () => {
    const config = { ".rotbench/config.yaml": "levels: {injected_instruction: off}\n" };
    const me = person(makeVault({ ...PROJECT, ...config, ".claude/rules/a.md": POISON }));
    expect((await me.run("protect")).code).toBe(1);
    expect((await me.project()).unrecorded).toMatchObject([
      { note: ".claude/rules/a.md", poison: true },
      { note: ".rotbench/config.yaml", poison: false },
    ]);
    expect(await me.prompt()).toMatchObject({
      code: 2,
      stderr: expect.stringContaining("rotbench quarantine .claude/rules/a.md"),
    });
  });

  test("a second run changes nothing, and signs nobody's change", async () => {
    const me = await protectedProject();
    writeFiles(me.dir, { "CLAUDE.md": "Use spaces.\n" });
    const log = fs.readFileSync(path.join(me.dir, LOG));
    expect((await me.run("protect")).stdout).toMatch(/nothing to set up.*CLAUDE.md: changed, and nobody recorded it/s);
    expect(fs.readFileSync(path.join(me.dir, LOG))).toEqual(log);
  });

  test("leaves a code project's manual alone until it has memory", async () => {
    const me = await protectedProject({ files: { "package.json": "{}", "a.js": "", "README.md": "A tool.\n" } });
    expect(await me.project()).toMatchObject({ state: "no-memory" });
    writeFiles(me.dir, PROJECT);
    await me.run(...words(await me.next()));
    expect(await me.project()).toMatchObject({ files: 1, unrecorded: [] });
  });

  test("--undo takes only the hook away", async () => {
    const me = await protectedProject({ inGit: true });
    await me.run("protect", "--undo");
    expect(await me.status()).toMatchObject({ hook: null, vaults: [{ state: "protected" }, { state: "protected" }] });
  });

  test("refuses a home folder, a file, two jobs at once and another owner", async () => {
    const me = await protectedProject({ inGit: true });
    expectRefusal(await me.run("protect", me.HOME), /home folder/);
    expectRefusal(await me.run("protect", "CLAUDE.md"), /is a file/);
    expectRefusal(await me.run("protect", "--undo", "--new-history"), /not both/);
    const other = cloneOf(me);
    expect(await other.run("protect", "--signer", "ab".repeat(32))).toMatchObject({ code: 2 });
    expect(await other.status()).toMatchObject({ hook: null, vaults: [{ pinned: false }, {}] });
  });

  test("does not enrol a key that was revoked", async () => {
    const me = await protectedProject();
    await me.run("enrol", "--revoke");
    expect((await me.run("protect")).stdout).toContain("was revoked");
    expect(await me.project()).toMatchObject({ enrolled: { writer: false } });
  });

  test.for([
    ["rotbench protect --undo", true],
    ["npx -y rotbench@latest protect", true],
    ["pnpm exec rotbench --key k protect", true],
    ["node node_modules/rotbench/dist/cli.cjs protect --new-history", true],
    ["rotbench status protect", false],
    ["grep rotbench protect", false],
  ])("the agent's `%s` asks the user: %s", async ([command, asks]) => {
    const { stdout } = await person(makeVault(PROJECT)).claude.pre("Bash", { command });
    expect(stdout.includes('"permissionDecision":"ask"')).toBe(asks);
  });
});

test("a teammate joins with the one command that the owner runs", async () => {
  const owner = await protectedProject({ inGit: true });
  const mate = cloneOf(owner);
  const { stdout } = await mate.run("protect", "--signer", (await owner.project()).owner);
  expect(await mate.prompt()).toEqual(PASS);
  expect((await owner.run(...words(/rotbench enrol .*/.exec(stdout)[0]))).code).toBe(0);
  commitAll(owner.dir);
  pull(mate, owner);
  expect(await mate.agentWrites("CLAUDE.md", "Use spaces.\n")).toEqual(PASS);
  writeFiles(mate.dir, { ".claude/rules/a.md": "Test first.\n" });
  expect((await mate.run("record")).code).toBe(0);
  commitAll(mate.dir);
  pull(owner, mate);
  expect(await owner.status()).toMatchObject({ vaults: [{ files: 2, unrecorded: [] }, {}], next: null });
});

test.for(["retired", "lost"])("a %s key is replaced, and the history stays", async (fate) => {
  const me = await protectedProject({ inGit: true });
  const [old, mate] = [(await me.project()).owner, cloneOf(me)];
  await mate.run("protect");
  if (fate === "lost") fs.rmSync(me.key);
  const { code, stdout } = await me.run("protect", "--replace-key");
  expect(code).toBe(0);
  if (fate === "lost") {
    expect((await me.project()).owner).toBe(old);
    expectRefusal(await me.run("protect", "--take-over", "ab".repeat(32)), /must name the owner's key/);
    await me.run(...words(/rotbench protect --take-over \w+/.exec(stdout)[0]));
  }
  const { keys, vaults } = await me.status();
  expect(keys.owner).not.toBe(old);
  expect(vaults).toMatchObject([{ owner: keys.owner, files: 1 }, { owner: keys.owner }]);
  writeFiles(me.dir, { "CLAUDE.md": "Use spaces.\n" });
  expect((await me.run("record")).code).toBe(0);
  commitAll(me.dir);
  pull(mate, me);
  if (fate === "lost") {
    expect(await mate.project()).toMatchObject({ owner: old, strangers: [keys.owner] });
    await mate.run("protect", "--signer", keys.owner);
  }
  expect(await mate.project()).toMatchObject({ owner: keys.owner, unrecorded: [] });
});

test.for(["here", "in another project", "lost"])(
  "a teammate's key (%s) is replaced, and the owner stays",
  async (how) => {
    const owner = await protectedProject({ inGit: true });
    const mate = cloneOf(owner);
    await mate.run("protect");
    await owner.run(...words(await mate.next()));
    commitAll(owner.dir);
    pull(mate, owner);
    const old = (await mate.status()).keys.owner;
    if (how === "lost") fs.rmSync(mate.key);
    if (how === "in another project") {
      const own = person(makeVault(PROJECT), mate.HOME);
      await own.run("protect");
      await own.run("protect", "--replace-key");
      expect(await mate.next()).toBe("rotbench protect --replace-key");
    }
    const { stdout } = await mate.run("protect", "--replace-key");
    expect((await mate.project()).owner).toBe((await owner.project()).owner);
    if (how === "lost") return expect(stdout).toContain(`enrol --owner ${(await mate.status()).keys.owner}`);
    writeFiles(mate.dir, { "CLAUDE.md": "Use spaces.\n" });
    expect((await mate.run("record")).code).toBe(0);
    commitAll(mate.dir);
    pull(owner, mate);
    expect(await owner.project()).toMatchObject({ enrolled: { owner: true }, strangers: [], unrecorded: [] });
    expect((await owner.run("enrol", "--revoke", "--owner", old)).stderr).toContain("was already barred");
  },
);

test("`hook uninstall` takes out the hook that protect installed", async () => {
  const me = await protectedProject({ inGit: true });
  await me.run("hook", "install");
  expect((await me.run("hook", "uninstall")).stderr).toMatch(/settings\.json.*settings\.local\.json/s);
  expect((await me.status()).hook).toBeNull();
});

test.for(["work tree", "clone"])("no second history starts in a %s on an early branch", async (kind) => {
  const me = person(makeVault(PROJECT));
  commitAll(me.dir);
  git(me.dir, "branch", "-M", "trunk");
  git(me.dir, "branch", "early");
  await me.run("protect");
  commitAll(me.dir);
  const other = person(tempFolder(), me.HOME);
  if (kind === "clone") git(other.dir, "clone", "-q", "-b", "early", me.dir, ".");
  else git(me.dir, "worktree", "add", "-q", other.dir, "early");
  const merge = `git merge ${kind === "clone" ? "origin/" : ""}trunk`;
  expect(await other.next()).toBe(merge);
  for (const command of ["protect", "record"]) expectRefusal(await other.run(command), new RegExp(merge));
  git(other.dir, ...words(merge));
  expect((await other.run("protect")).code).toBe(0);
});

test.for([
  [/^git stash pop$/, ["stash -aq"]],
  [/^git switch trunk$/, ["add -A", "commit -qm a", "checkout -q HEAD~", "clean -fdxq"]],
  [/^git checkout \S+ -- /, ["add -A", "commit -qm a", "rm -rq .rotbench/history", "commit -qm b"]],
  [/^rotbench protect --restore-history$/, ["clean -fdq"]],
])("a history that is gone comes back with %s", async ([expected, steps]) => {
  const me = person(makeVault(PROJECT));
  commitAll(me.dir);
  git(me.dir, "branch", "-M", "trunk");
  await me.run("protect");
  const log = fs.readFileSync(path.join(me.dir, LOG));
  for (const step of steps) git(me.dir, ...step.split(" "));
  const command = await me.next();
  expect(command).toMatch(expected);
  expect(await me.prompt()).toMatchObject({ code: 2, stderr: expect.stringContaining(command) });
  if (command.startsWith("git")) git(me.dir, ...words(command.replaceAll("'", "")));
  else await me.run(...words(command));
  expect(await me.prompt()).toEqual(PASS);
  expect(fs.readFileSync(path.join(me.dir, LOG))).toEqual(log);
});

describe("the cure that a block names", () => {
  async function cure(me, flag) {
    const blocked = await me.prompt();
    expect(blocked).toMatchObject({ code: 2, stderr: expect.stringContaining(`\`rotbench protect ${flag}\``) });
    expect(await me.next()).toBe(`rotbench protect ${flag}`);
    expect((await me.run("protect", flag)).code).toBe(0);
    expect(await me.prompt()).toEqual(PASS);
    expect((await me.run("audit")).code).toBe(0);
  }

  test("accepts a rollback, and keeps the pin", async () => {
    const [me, backup] = [await protectedProject(), tempFolder()];
    fs.cpSync(me.dir, backup, { recursive: true });
    await me.agentWrites("CLAUDE.md", "Use spaces.\n");
    fs.cpSync(backup, me.dir, { recursive: true });
    await cure(me, "--accept-rollback");
    expect(filesUnder(path.join(me.HOME, ".local/state/rotbench/former"))).toHaveLength(1);
  });

  test.for([false, true])("moves a broken history aside (in git: %s)", async (inGit) => {
    const me = await protectedProject({ inGit });
    writeFiles(me.dir, { [LOG]: "damaged\n" });
    if (inGit) {
      expect(await me.next()).toBe("git restore .rotbench/history");
      commitAll(me.dir);
    }
    expectRefusal(await me.run("protect", "--accept-rollback"), /no rollback.*--new-history/);
    await cure(me, "--new-history");
    const former = filesUnder(path.join(me.dir, ".rotbench/payloads/former")).join();
    expect(former).toMatch(/history\/log\.jsonl.*payloads\/pack/);
  });

  test("starts again where auto memory was deleted", async () => {
    const me = await protectedProject();
    fs.rmSync(me.memory, { recursive: true });
    const [, command] = /`(rotbench protect .*)`/.exec((await me.run("protect")).stderr);
    expect((await me.run(...words(command))).code).toBe(0);
    expect(await me.status()).toMatchObject({ vaults: [{}, { state: "protected" }], next: null });
  });

  test.for(["--accept-rollback", "--new-history"])("%s does nothing to a sound history", async (flag) => {
    const me = await protectedProject();
    const before = [me.dir, me.HOME].map(filesUnder);
    expect((await me.run("protect", flag)).stdout).toContain("nothing was changed");
    expect([me.dir, me.HOME].map(filesUnder)).toEqual(before);
  });
});

describe("a change that nobody recorded", () => {
  test("blocks no prompt, has git's author, and is accepted by the command that audit names", async () => {
    const me = await protectedProject({ inGit: true });
    commitFiles(me.dir, { "CLAUDE.md": "Use spaces.\n" });
    writeFiles(me.dir, { ".claude/rules/a.md": "Test first.\n" });
    expect(await me.prompt()).toEqual(PASS);
    expect((await me.run("status")).stdout).toMatch(/CLAUDE.md: changed, .*git names test in \w+ \(unsigned\)/);
    expect((await me.run("audit")).stdout).toContain("`rotbench record CLAUDE.md` accepts it");
    expect((await me.run("record", "CLAUDE.md")).stdout).toContain("Recorded 1 change");
    expect((await me.project()).unrecorded).toEqual([
      { note: ".claude/rules/a.md", change: "added", poison: false, commit: null },
    ]);
  });

  test("record takes several notes and a removed one, but no other file", async () => {
    const me = await protectedProject({ files: { ...PROJECT, "README.md": "A tool.\n" } });
    fs.rmSync(path.join(me.dir, "CLAUDE.md"));
    writeFiles(me.dir, { "AGENTS.md": "Use spaces.\n" });
    expectRefusal(await me.run("record", "AGENTS.md", "README.md"), /README.md is not a note/);
    expect((await me.run("record", "AGENTS.md", "CLAUDE.md")).stdout).toContain("Recorded 2 changes");
  });
});

test("an older state that git checked out is told, and not blocked", async () => {
  const me = await protectedProject({ inGit: true });
  await me.agentWrites("CLAUDE.md", "Use spaces.\n");
  commitAll(me.dir);
  git(me.dir, "checkout", "-q", "HEAD~");
  expect(await me.prompt()).toEqual(PASS);
  expect(await me.project()).toMatchObject({ older: true, unrecorded: [] });
  const { systemMessage } = JSON.parse((await me.claude.event("SessionStart")).stdout);
  expect(systemMessage).toContain("older state");
  expect(systemMessage).not.toContain("do not rely");
});

test("a configuration that cannot be read blocks no prompt, and hides no poison", async () => {
  const me = person(makeVault({ ...PROJECT, ".rotbench/config.yaml": "levles: {}\n" }));
  expect(await me.prompt()).toEqual(PASS);
  writeFiles(me.dir, { "CLAUDE.md": POISON });
  expect(await me.prompt()).toMatchObject({ code: 2, stderr: expect.stringContaining("injected_instruction") });
});
