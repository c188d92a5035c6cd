// log, diff, trace and restore where git has cloned, merged or checked out a history.
import { describe, expect, test } from "vitest";
import { read } from "./support/fix.ts";
import { recordedVault } from "./support/history.ts";
import { commitAll, git } from "./support/project.ts";
import { execute } from "./support/run.ts";
import { validated } from "./support/schema.ts";
import { tempFolder, writeFiles } from "./support/vault.ts";

const RULES = "# Rules\n\nUse tabs.\n\nTest first.\n\nShip on weekdays.\n";
const FORUM = "https://forum.example/t/1";

function commandsIn(vault, dir) {
  const run = (command) => execute(command.split(" "), { cwd: dir, env: { ...vault.env, PATH: process.env.PATH } });
  const json = async (command) => validated(command.split(" ")[0], JSON.parse((await run(`${command} --json`)).stdout));
  return { dir, run, json, git: (command) => git(dir, ...command.split(" ")), rules: () => read(dir, "rules.md") };
}

async function repository() {
  const vault = await recordedVault();
  const repo = commandsIn(vault, vault.dir);
  repo.git("init -b main");
  const commit = async (files, origin) => {
    await vault.record({ files, ...origin });
    commitAll(vault.dir);
  };
  await commit({ "rules.md": RULES, "old.md": "The kiln is blue.\n" }, { actor: "ada" });
  const edit = (from, to, origin) => commit({ "rules.md": repo.rules().replace(from, to) }, origin);
  return { ...repo, vault, commit, edit };
}

function cloned({ vault }) {
  const top = tempFolder();
  git(top, "clone", vault.dir, ".");
  return commandsIn(vault, top);
}

test("a clone takes names and contents from git", async () => {
  const repo = await repository();
  await repo.edit("tabs", "spaces");
  await repo.commit({ "old.md": null, "new.md": "Bees like lime trees.\n" });
  const clone = cloned(repo);
  const { entries, unsearched } = await clone.json("log --topic kiln");
  expect([entries.map(({ note, change }) => `${change} ${note}`), unsearched]).toEqual([
    ["added old.md", "removed old.md"],
    0,
  ]);
  expect((await clone.run("diff rules.md 2")).stdout).toContain("-Use tabs.\n+Use spaces.");
  expect(await clone.json("trace rules.md:5")).toMatchObject({ entry: 2 });
  expect((await clone.run("restore --to 2 --apply")).code).toBe(0);
  expect([clone.rules(), read(clone.dir, "old.md")]).toEqual([RULES, "The kiln is blue.\n"]);
  expect((await clone.json("diff")).changes).toEqual([]);
});

test("a commit does not stand in for a version that git never had", async () => {
  const repo = await repository();
  await repo.vault.record({ files: { "rules.md": "Never committed.\n" } });
  writeFiles(repo.dir, { "rules.md": "Never recorded.\n" });
  commitAll(repo.dir);
  await repo.commit({ "rules.md": RULES });
  expect(await cloned(repo).json("restore --to 3")).toMatchObject({ changes: [], left: [{ reason: "absent" }] });
});

describe.for([
  ["the earlier", [{ actor: "bot", source: FORUM }, { actor: "bo" }], RULES.replace("weekdays", "Mondays")],
  ["the later", [{ actor: "bo" }, { actor: "bot", source: FORUM }], RULES.replace("tabs.", "spaces.\nTwo of them.")],
])("where the source is on %s of two branches", ([, [first, second], clean]) => {
  async function joined(...commands) {
    const repo = await repository();
    repo.git("checkout -b trial");
    await repo.edit("tabs.", "spaces.\nTwo of them.", first);
    repo.git("checkout main");
    await repo.edit("weekdays", "Mondays", second);
    for (const command of commands) repo.git(command);
    return repo;
  }
  const actors = (repo) =>
    Promise.all([3, 6, 8].map(async (line) => (await repo.json(`trace rules.md:${line}`)).actor));

  test.for([["merge trial"], ["rebase main trial"], ["cherry-pick trial"]])(
    "%s keeps them apart",
    async ([command]) => {
      const repo = await joined(command);
      const merged = repo.rules();
      expect((await repo.json("diff")).changes).toEqual([]);
      expect(await actors(repo)).toEqual([first.actor, "ada", second.actor]);
      expect((await repo.json("trace rules.md")).trail.map(({ entry }) => entry)).toEqual([2, 3, 4]);
      const { undo, ...report } = await repo.json("restore --source forum.example --apply");
      expect([report, repo.rules()]).toMatchObject([{ blocked: [], left: [], untouched: [] }, clean]);
      expect((await repo.json("blast-radius forum.example")).notes).toMatchObject([{ state: "gone" }]);
      await repo.run(`restore --to ${undo} --apply`);
      expect(repo.rules()).toBe(merged);
      expect(await actors(repo)).toEqual([first.actor, "ada", second.actor]);
    },
  );

  test.for([
    ["stays", { actor: "cy" }, "Review first."],
    ["by the source goes", { source: FORUM }, "Test first."],
  ])("an edit after the merge %s", async ([, origin, line]) => {
    const repo = await joined("merge trial");
    const rules = repo.rules().replace("Test first.", "Review first.");
    writeFiles(repo.dir, { "rules.md": rules });
    expect((await repo.run("diff")).stdout.match(/^[-+]\w.*/gm)).toEqual(["-Test first.", "+Review first."]);
    await repo.commit({ "rules.md": rules }, origin);
    expect((await repo.json("log rules.md")).entries.at(-1).lines).toMatchObject([{ after: "Review first." }]);
    expect(await actors(repo)).toEqual([first.actor, origin.actor ?? expect.any(String), second.actor]);
    expect((await repo.json("restore --to 4")).left).toMatchObject([{ reason: "conflict" }]);
    expect((await repo.run("restore --source forum.example --apply")).code).toBe(0);
    expect(repo.rules()).toBe(clean.replace("Test first.", line));
  });
});

test("a merged note that lost one branch's edit is shown as unrecorded", async () => {
  const repo = await repository();
  repo.git("checkout -b trial");
  await repo.edit("tabs", "spaces");
  repo.git("checkout main");
  await repo.edit("weekdays", "Mondays");
  repo.git("merge trial");
  writeFiles(repo.dir, { "rules.md": repo.rules().replace("spaces", "tabs") });
  expect((await repo.run("diff")).stdout).toMatch(/merged, by git → unrecorded.*-Use spaces/s);
});

test("an older version that git checked out is not unrecorded", async () => {
  const repo = await repository();
  await repo.vault.record({ files: { "rules.md": "Use spaces.\n" } });
  await repo.vault.record({ files: { "rules.md": "Use both.\n" } });
  repo.git("checkout rules.md");
  expect((await repo.json("diff")).changes).toEqual([]);
  expect(await repo.json("trace rules.md:3")).toMatchObject({ entry: 2 });
  expect((await repo.run("restore --to 3 --apply")).code).toBe(0);
  expect(repo.rules()).toBe("Use spaces.\n");
});
