// The pack holds the payloads of every branch, so an erasure must reach them all.
import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { alarms, PACK, read } from "./history/support.ts";
import { recordedVault } from "./support/history.ts";
import { commitAll, git } from "./support/project.ts";
import { audit } from "./support/run.ts";
import { validated } from "./support/schema.ts";
import { tempFolder } from "./support/vault.ts";

const INES = "# Ines Duarte\n\nShe keeps eleven bee hives behind the old mill in Braga.\n";
const LATER = "Her quagga sanctuary opens with the brass key under the flowerpot.\n";
const WITH_GIT = { env: { PATH: process.env.PATH } };
const pack = (dir) => read(dir, PACK).toString();

/** `trial` has the files, and `main` is checked out. */
async function branched(onMain, onTrial) {
  const vault = await recordedVault();
  git(vault.dir, "init", "-b", "main");
  await vault.record({ files: { "a.md": "Use tabs.\n", ...onMain } });
  commitAll(vault.dir);
  git(vault.dir, "checkout", "-b", "trial");
  await vault.record({ files: { "own.md": "The trial ships on Mondays.\n", ...onTrial } });
  commitAll(vault.dir);
  git(vault.dir, "checkout", "main");
  return { ...vault, run: (args) => vault.run(args, WITH_GIT) };
}

test("forget erases a note and its text from other branches, and keeps their other payloads", async () => {
  const { dir, run } = await branched({ "ines.md": INES }, { "ines.md": INES + LATER, "copy.md": `# Zoo\n\n${LATER}` });
  expect((await run(["forget", "ines.md"])).stdout).toContain("copy.md: 1 entry on other branches");
  const exported = path.join(tempFolder(), "export.json");
  const report = JSON.parse((await run(["forget", "ines.md", "--apply", "--json=true", "--export", exported])).stdout);
  validated("forget-report", report);
  expect(report.otherBranches.map(({ path }) => path).sort()).toEqual(["copy.md", "ines.md"]);
  const copies = JSON.parse(fs.readFileSync(exported, "utf8"));
  validated("export", copies);
  expect(copies.notes[0].otherBranches[0].content.text).toBe(INES + LATER);
  expect(pack(dir)).not.toMatch(/quagga|Braga|ines/i);
  expect(pack(dir)).toContain("Mondays");
  expect((await run(["forget", "--verify", report.receipt])).code).toBe(0);
  expect(await alarms(dir)).toEqual([]);

  commitAll(dir);
  git(dir, "checkout", "trial");
  const { findings } = await audit(dir);
  const back = findings.filter(({ check }) => check === "erased_reappeared").map(({ note }) => note);
  expect(back.sort()).toEqual(["copy.md", "ines.md"]);
  expect(await alarms(dir)).toEqual([]);
  expect((await run(["audit"])).stdout).not.toContain("no payload is here");
  // A second erasure keeps the tombstone of the first.
  expect((await run(["forget", "a.md", "--apply"])).code).toBe(0);
  expect((await run(["audit"])).stdout).toContain("erased_reappeared");
  expect(pack(dir)).toContain("Mondays");
});

test.for([[["ines.md"]], [["--subject", "Ines Duarte"]]])(
  "forget %s finds a note that only another branch has",
  async ([args]) => {
    const { dir, run } = await branched({}, { "ines.md": INES, "team.md": "Ask Ines Duarte.\n" });
    const { code, stdout } = await run(["forget", ...args, "--apply"]);
    expect(code).toBe(0);
    expect(stdout).toContain("another branch's entries of team.md");
    expect(pack(dir)).not.toContain("Braga");
    await run(["forget", "--subject", "Ines Duarte", "--redact", "--apply"]);
    expect(pack(dir)).not.toContain("Ines");
    expect(pack(dir)).toContain("Mondays");
  },
);

test("forget at an older commit of the first log keeps what newer ones recorded, but for the note", async () => {
  const { dir, run, record } = await recordedVault({ files: { "ines.md": INES } });
  const [bare, repository] = [tempFolder(), path.join(dir, ".git")];
  // Out of git's sight the first log grows, as it always did in version 1.
  git(dir, "init", "-b", "main");
  commitAll(dir);
  fs.renameSync(repository, `${bare}/git`);
  await record({ files: { "ines.md": INES + LATER, "own.md": "It ships on Mondays.\n" } });
  fs.renameSync(`${bare}/git`, repository);
  commitAll(dir);
  git(dir, "checkout", "-b", "old", "HEAD~1");
  expect((await run(["forget", "ines.md", "--apply"], WITH_GIT)).code).toBe(0);
  expect(pack(dir)).not.toMatch(/quagga|Braga/);
  expect(pack(dir)).toContain("Mondays");
});
