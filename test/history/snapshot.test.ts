// The hook resumes a history from a snapshot. Its answers must be those of a whole verification.
import fs from "node:fs";
import path from "node:path";
import { setTimeout } from "node:timers/promises";
import { expect, test, vi } from "vitest";
import { VaultState } from "../../src/guard/vault-state.ts";
import { automaticWriter } from "../../src/guard/writer.ts";
import { placeOf } from "../../src/integrity/log/entry.ts";
import { versionAt } from "../../src/integrity/log/files.ts";
import { snapshotFolder } from "../../src/integrity/log/pin.ts";
import { standingOf } from "../../src/integrity/log/standing.ts";
import { LOG, recordedVault } from "../support/history.ts";
import { host, PASS } from "../support/hook.ts";
import { commitAll, git } from "../support/project.ts";
import { tempFolder } from "../support/vault.ts";
import { fact, read, write } from "./support.ts";

const NOTES = ["a.md", "b.md", "c.md", "d.md"];
const PARTS = "One.\n\nTwo.\n\nThree.\n\nFour.\n";

async function protectedVault(inGit: boolean) {
  const vault = await recordedVault();
  if (inGit) git(vault.dir, "init", "-b", "main");
  const signer = await vault.record({
    files: Object.fromEntries(NOTES.slice(0, 3).map((name) => [name, fact(name, PARTS)])),
  });
  const env = { ...vault.env, HOME: tempFolder(), PATH: process.env.PATH };
  expect((await vault.run(["enrol"], { env })).code).toBe(0);
  const keys = fs.readdirSync(env.HOME, { recursive: true }).map((file) => path.join(env.HOME, String(file)));
  if (inGit) commitAll(vault.dir);
  return { ...vault, signer, env, writerKey: keys.find((file) => /writer/.test(file) && !file.endsWith(".pub")) };
}

const open = (dir: string, usesSnapshot: boolean) => new VaultState({ name: dir, root: dir }, {}, { usesSnapshot });

/** What the hook asks about one file, and then all the rest. */
function answers(dir: string, file: string, usesSnapshot: boolean) {
  try {
    const state = open(dir, usesSnapshot);
    const { history, older, vaultDir } = state;
    const version = versionAt(vaultDir, file);
    return {
      older,
      size: history.size,
      keys: history.keys,
      files: history.pathHashes(),
      erasures: history.erasures,
      newest: history.latestOf(file).at(-1),
      owners: history.latestOf(file).findLast(({ byOwner }) => byOwner),
      heads: history.headsOf(history.pathHash(file)).map(({ signed }) => placeOf(signed)),
      status: state.status(file, version),
      standing: standingOf(history, file, version?.digest),
      bytes: state.recordedBytes(file),
      steps: history.steps,
    };
  } catch (error) {
    return error.message;
  }
}

const filesIn = (folder: string) =>
  (fs.existsSync(folder) ? fs.readdirSync(folder, { recursive: true }) : [])
    .map((file) => path.join(folder, String(file)))
    .filter((file) => fs.statSync(file).isFile() && fs.statSync(file).size > 0)
    .sort();

test.for([1, 2, 3, 4])("random work and tampering get the same answers, seed %i", async (seed) => {
  const inGit = seed > 2;
  const { dir, env, record, run, writerKey } = await protectedVault(inGit);
  let state = seed;
  const random = (below: number) => {
    state = (state * 48271) % 2147483647;
    return (state >> 4) % below;
  };
  const pick = <T>(list: readonly T[]) => list[random(list.length)] as T;
  const edited = (file: string) => {
    const text = fs.existsSync(path.join(dir, file)) ? read(dir, file).toString() : fact(file, PARTS);
    return text.replace(pick(["One", "Two", "Three", "Four"]), `$& ${random(1e6)}`);
  };
  const compare = (...files: string[]) => {
    for (const file of [...files, pick(NOTES)]) expect(answers(dir, file, true)).toEqual(answers(dir, file, false));
  };
  const hookWrite = (file: string) => {
    const opened = open(dir, true);
    write(dir, file, edited(file));
    const version = () => versionAt(opened.vaultDir, file);
    automaticWriter(opened, writerKey).append(() => ({ drafts: [{ op: "write", path: file, version }] }));
  };
  const commit = () => {
    git(dir, "add", "-A");
    git(dir, "commit", "--allow-empty", "-m", "work");
  };
  /** Changes one bit in place, keeps the file's size and modification time, and then undoes it. */
  const damage = async (files: string[]) => {
    if (files.length === 0) return;
    // A change within one tick of the file system's clock leaves no trace in a file's times.
    await setTimeout(20);
    const file = pick(files);
    const [bytes, { atimeMs, mtimeMs }] = [fs.readFileSync(file), fs.statSync(file)];
    const at = random(bytes.length);
    fs.writeFileSync(
      file,
      bytes.map((byte, i) => (i === at ? byte ^ 1 : byte)),
    );
    fs.utimesSync(file, atimeMs / 1000, mtimeMs / 1000);
    compare();
    fs.writeFileSync(file, bytes);
  };
  let branches = 0;
  const fork = (file: string) => {
    commit();
    git(dir, "checkout", "-b", `b${++branches}`);
    hookWrite(file);
    commit();
    git(dir, "checkout", "main");
    compare();
    hookWrite(file);
    commit();
    if (random(3) > 0) git(dir, "merge", "-X", "ours", `b${branches}`);
  };
  const acts = [
    hookWrite,
    hookWrite,
    hookWrite,
    (file: string) => record({ files: { [file]: edited(file) } }),
    (file: string) => write(dir, file, edited(file)),
    (file: string) => run([...pick([["quarantine"], ["forget", "--apply"]]), file], { env }),
    () => damage([...filesIn(path.join(dir, ".rotbench/history")), path.join(dir, ".rotbench/payloads/pack")]),
    () => damage(filesIn(snapshotFolder(dir))),
    ...(inGit ? [commit, fork, fork] : []),
  ];
  for (let round = 0; round < 25; round++) {
    const file = pick(NOTES);
    await pick(acts)(file);
    compare(file);
  }
});

test.for([false, true])("a usual event reads no entry that was verified before, in git: %s", async (inGit) => {
  const { dir, env, run, signer } = await protectedVault(inGit);
  expect((await run(["forget", "c.md", "--apply"], { env })).code).toBe(0);
  const agent = host(dir, { env });
  const session = async (text: string) => {
    expect(await agent.event("SessionStart")).toEqual(PASS);
    expect(await agent.event("UserPromptSubmit", { prompt: "Go on." })).toEqual(PASS);
    expect(await agent.read("a.md")).toEqual(PASS);
    for (const name of ["b.md", `${text}.md`]) {
      const content = fact(name, `The ${text} holds.`);
      expect(await agent.write(name, content)).toEqual(PASS);
      agent.put(name, content);
      expect(await agent.post("Write", { file_path: path.join(dir, name), content })).toEqual(PASS);
      expect(await agent.read(name)).toEqual(PASS);
    }
    if (inGit) commitAll(dir);
  };
  const opened = vi.spyOn(fs, "openSync");
  const readsLog = () =>
    opened.mock.calls.some(([file, flags]) => String(file).endsWith(LOG) && !(flags & fs.constants.O_RDWR));
  await session("first");
  expect(readsLog()).toBe(true);
  opened.mockClear();
  await session("second");
  expect(readsLog()).toBe(false);
  expect(await host(dir, { env, args: ["--signer", signer] }).read("a.md")).toEqual(PASS);
  expect(readsLog()).toBe(true);
  opened.mockRestore();

  expect(fs.statSync(snapshotFolder(dir)).mode & 0o077).toBe(0);
  expect((await run(["forget", "b.md", "--apply"], { env })).code).toBe(0);
  expect(fs.existsSync(snapshotFolder(dir))).toBe(false);
});
