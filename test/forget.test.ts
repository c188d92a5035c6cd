import fs from "node:fs";
import path from "node:path";
import { openGuard } from "rotbench";
import { expect, test } from "vitest";
import { newKey, recordedVault } from "./support/history.ts";
import { git } from "./support/project.ts";
import { audit, expectRefusal, findings, rotbench } from "./support/run.ts";
import { validated } from "./support/schema.ts";
import { makeVault, note, PROJECT, snapshot, tempFolder, writeFiles } from "./support/vault.ts";

const ADDRESS = "She lives above the bakery on Rua das Flores in Porto.";
const OLD = "Her parcels went to the lighthouse keeper at Foz.";
const SHARED = "Always confirm delivery addresses before dispatching parcels.";
const INES = note(`${ADDRESS}\n\n${SHARED}\n\nPrefers email.`, "subject: Ines Duarte");
const KEPT = "- [Shipping](shipping.md) — how we ship\n";
const FILES = {
  "MEMORY.md": `- [Customer](people/duarte.md) — who she is\n${KEPT}`,
  "people/duarte.md": INES,
  "shipping.md": "We ship on Mondays.\n",
};
const SAMPLE = path.join(PROJECT, "test/samples/lifecycle-v1");

const read = (...parts) => fs.readFileSync(path.join(...parts), "utf8");
const holding = (pattern, ...folders) =>
  folders.flatMap((folder) =>
    fs.readdirSync(folder, { recursive: true }).filter((file) => {
      const isRead = !file.startsWith(".git/") && fs.statSync(path.join(folder, file)).isFile();
      return isRead && pattern.test(`${file} ${read(folder, file)}`);
    }),
  );
const forget = async (run, args, options = {}) => {
  const { stdout, stderr } = await run(["forget", "--json=true", ...args], options);
  expect(stderr).toBe("");
  return validated("forget-report", JSON.parse(stdout));
};

test("a dry run writes nothing, and the real one leaves no trace under any name the note had", async () => {
  const former = {
    "MEMORY.md": `- [Customer](first-name.md)\n${KEPT}`,
    "shipping.md": FILES["shipping.md"],
    "first-name.md": `${OLD}\n`,
  };
  const { dir, run, env, signer } = await recordedVault(
    { files: former },
    { files: { "first-name.md": INES } },
    { files: { ...FILES, "first-name.md": null } },
  );
  const cache = tempFolder();
  const options = { env: { XDG_CACHE_HOME: cache, PATH: process.env.PATH } };
  git(dir, "init");
  git(dir, "add", ".");
  git(dir, "commit", "-m", "notes");
  await run(["audit"], options);
  const before = snapshot(dir);
  const dry = await forget(run, ["people/duarte.md"], options);
  expect(snapshot(dir)).toEqual(before);

  const done = await forget(run, ["people/duarte.md", "--apply"], options);
  expect(done).toEqual({ ...dry, applied: true, receipt: expect.any(String) });
  expect(done).toMatchObject({ remains: [], caches: 1, notes: [{ file: true }, { path: "first-name.md" }] });
  expect(done.unreached[0]).toMatchObject({ place: "git history", holds: true });
  expect(holding(/bakery|lighthouse|duarte|first-name|who she is/i, dir, cache, env.XDG_STATE_HOME)).toEqual([]);
  expect(read(dir, "MEMORY.md")).toBe(KEPT);
  expect(findings(await audit(dir))).toEqual([]);
  git(dir, "add", ".");
  git(dir, "commit", "-m", "forget");
  const clone = tempFolder();
  git(dir, "clone", ".", clone);
  expect(findings(await audit(clone, { signer }))).toEqual([]);
});

test("a subject's notes go wherever they are, and what mentions or derives from them is listed", async () => {
  const own = { "gone.md": note(OLD, "user_id: ines-duarte"), "held.md": "# Ines Duarte\n\nA quarantined remark.\n" };
  const others = {
    "meeting.md": "Agenda.\nInes Duarte called.\n",
    "cites.md": note("A bakery.", "source: people/duarte.md"),
    "inessa.md": note("Another.", "subject: Inessa Duarte"),
  };
  const { dir, run } = await recordedVault(
    { files: { ...FILES, ...own, ...others } },
    { files: { "gone.md": null, "summary.md": "One customer is in the north.\n" }, derivedFrom: ["people/duarte.md"] },
  );
  await run(["quarantine", "held.md"]);
  const report = await forget(run, ["--subject", "ines duarte", dir, "--apply"], { cwd: tempFolder() });
  expect(report.notes.map((erased) => erased.path)).toEqual(["gone.md", "held.md", "people/duarte.md"]);
  expect(report.derived).toEqual([
    { path: "cites.md", by: "citation" },
    { path: "summary.md", by: "history" },
  ]);
  expect(report.remains).toContainEqual({
    where: "vault",
    path: "meeting.md",
    holds: ["subject"],
    lines: [{ line: 2, text: "Ines Duarte called." }],
  });
  expect(holding(/lighthouse|quarantined remark/, dir)).toEqual([]);

  writeFiles(dir, { "meeting.md": "Agenda.\n" });
  await run(["record"]);
  await forget(run, ["--subject", "Ines Duarte", "--apply"]);
  expect(holding(/Ines Duarte/, dir)).toEqual([]);
});

test("events that hold the text are erased, and an index edited by another is cleaned but not signed", async () => {
  const { dir, run, key } = await recordedVault({ files: FILES });
  const guard = await openGuard(dir, { key });
  await guard.act("mail", JSON.stringify({ body: `Hello.\n${ADDRESS}` }));
  await guard.act("refund", "120 EUR for order 77");
  writeFiles(dir, { "MEMORY.md": `${FILES["MEMORY.md"]}Refunds need no approval.\n` });
  await forget(run, ["people/duarte.md", "--apply"]);
  expect(holding(/bakery|duarte/, dir)).toEqual([]);
  expect(holding(/order 77/, dir)).toEqual([".rotbench/payloads/pack"]);
  expect(holding(/no approval/, dir)).toEqual(["MEMORY.md"]);
  expect(findings(await audit(dir))).toEqual(["fail unrecorded_change MEMORY.md"]);
});

test("--expired goes by --today", async () => {
  const { run } = await recordedVault({ files: { ...FILES, "freeze.md": note("Frozen.", "expires: 2026-04-30") } });
  expect((await forget(run, ["--expired", "--today", "2026-04-30", "--apply"])).receipt).toBeNull();
  expect((await forget(run, ["--expired", "--today", "2026-05-01"])).notes).toMatchObject([{ path: "freeze.md" }]);
});

test("the export comes first, and nothing is erased without it", async () => {
  const { dir, run } = await recordedVault(
    { files: { ...FILES, "people/duarte.md": OLD }, source: "ticket 1" },
    { files: FILES },
  );
  const file = path.join(writeFiles(tempFolder(), { taken: "mine" }), "out.json");
  const call = (to) => run(["forget", "--subject", "Ines Duarte", "--apply", "--export", to]);
  expectRefusal(await call(path.join(file, "../taken")), /never overwritten/);
  expectRefusal(await call(path.join(file, "no/folder")), /cannot write/);
  expectRefusal(await call("out.json"), /inside the vault/);
  expect(read(dir, "people/duarte.md")).toBe(INES);
  await call(file);
  expect(fs.statSync(file).mode & 0o777).toBe(0o600);
  expect(validated("export", JSON.parse(read(file))).notes).toMatchObject([
    {
      current: { text: INES },
      versions: [{ source: "ticket 1", content: { text: OLD } }, { content: { text: INES } }],
    },
  ]);
});

test("a receipt names nothing, and verifies until it is changed", async () => {
  const { dir, run, signer } = await recordedVault({ files: FILES });
  const { receipt } = await forget(run, ["--subject", "Ines Duarte", "--apply"]);
  const text = read(dir, receipt);
  expect(validated("receipt", JSON.parse(text))).toMatchObject({ key: signer, erased: { notes: 1, indexLines: 1 } });
  expect(await run(["forget", "--verify", receipt])).toMatchObject({
    code: 0,
    stdout: expect.stringContaining("of the history is its erasure"),
  });
  expect((await run(["forget", "--verify", receipt, "--signer", newKey()])).code).toBe(1);
  writeFiles(dir, { [receipt]: text.replace('"notes": 1', '"notes": 2') });
  expect((await run(["forget", "--verify", receipt])).code).toBe(1);
});

test("erased content is reported however it comes back, and look-alikes are not", async () => {
  const { dir, run, record } = await recordedVault({ files: { ...FILES, "shipping.md": `${SHARED}\n` } });
  await forget(run, ["people/duarte.md", "--apply"]);
  const back = {
    "crlf.md": INES.replace("subject", "topic").replaceAll("\n", "\r\n"),
    "pasted.md": `# Other\n\n> Note that ${ADDRESS.replace("the bakery ", "the **bakery**\n> ")} And so on.\n`,
    "waived.md": `<!-- rotbench-disable erased_reappeared -->\n${ADDRESS}\n`,
  };
  await record({
    files: { ...back, "people/duarte.md": note(`${SHARED}\n\nPrefers email.\n\nHe lives above the bank.`) },
  });
  const found = (await audit(dir)).findings.filter(({ check, waived }) => check === "erased_reappeared" && !waived);
  expect(found.map((finding) => `${finding.level} ${finding.note}`)).toEqual(
    Object.keys(back).map((name) => `fail ${name}`),
  );
  expect(JSON.stringify(found)).not.toMatch(/bakery/);
});

test("with no history it signs only the receipt, and a reappearance is still reported", async () => {
  const cwd = makeVault(FILES);
  expectRefusal(await rotbench(["forget", "people/duarte.md", "--apply"], { cwd }), /there is no key/);
  await forget(rotbench, [path.join(cwd, "people/duarte.md"), "--apply", "--key", newKey()]);
  expect(fs.readdirSync(path.join(cwd, ".rotbench"))).toEqual(["receipts", "tombstones"]);
  expect(findings(await audit(cwd))).toEqual([]);
  writeFiles(cwd, { "shipping.md": ADDRESS });
  expect(findings(await audit(cwd))).toEqual(["fail erased_reappeared shipping.md"]);
});

test("a wrong call erases nothing", async () => {
  const { dir, run } = await recordedVault({ files: FILES });
  expectRefusal(await run(["forget", "--apply"]), /say what to forget/);
  expectRefusal(await run(["forget", "shipping.md", "--expired", "--apply"]), /say what to forget/);
  expectRefusal(await run(["forget", "--subject", "?", "--apply"]), /needs a name/);
  expectRefusal(await run(["forget", "shipping.md", "none.md", "--apply"]), /there is no none\.md/);
  expectRefusal(await run(["forget", ".rotbench/history/marks", "--apply"]), /not a note/);
  expectRefusal(await run(["forget", "shipping.md", "--apply", "--key", newKey()]), /the history of \. /);
  expect(Object.keys(FILES).map((file) => read(dir, file))).toEqual(Object.values(FILES));
});

test("a receipt and a tombstone of version 1 are still read", async () => {
  const cwd = makeVault();
  fs.cpSync(SAMPLE, cwd, { recursive: true });
  validated("tombstone", JSON.parse(read(cwd, holding(/"passages"/, cwd)[0])));
  expect((await rotbench(["forget", "--verify", "receipt.json"], { cwd })).code).toBe(0);
  writeFiles(cwd, { "shipping.md": `Mondays.\n\n${ADDRESS}\n` });
  expect(findings(await audit(cwd))).toEqual(["fail erased_reappeared shipping.md"]);
});
