import fs from "node:fs";
import path from "node:path";
import { openGuard } from "rotbench";
import { expect, test } from "vitest";
import { plain } from "../src/history/erasure/passages.ts";
import { recordedVault, vaultOf } from "./support/history.ts";
import { keyFile } from "./support/keys.ts";
import { FILES, HER_DATA, HERS, holding, INES, LOG, REDACTED, read } from "./support/mentions.ts";
import { audit, expectRefusal, findings, rotbench } from "./support/run.ts";
import { validated } from "./support/schema.ts";
import { makeVault, note, PROJECT, snapshot, tempFolder, writeFiles } from "./support/vault.ts";

const forget = async (run, ...args) => {
  const { stdout, stderr } = await run(["forget", "--json=true", ...args]);
  expect(stderr).toBe("");
  return validated("forget-report", JSON.parse(stdout));
};
const paths = (places) => places.map((place) => place.path);
const linesIn = (places, file) => places.find((place) => place.path === file)?.lines.map(({ line }) => line);

test("a note that is due for review warns, and is neither erased nor withheld", async () => {
  const due = { "a.md": "review_by: 2026-03-01", "b.md": "stale_after: 30d\nupdated: 2026-01-01" };
  const fields = { ...due, "c.md": "review_by: 2026-03-01\nexpires: 2026-04-01" };
  const files = Object.fromEntries(Object.entries(fields).map(([name, field]) => [name, note(`Of ${name}.`, field)]));
  const { dir, run, key } = await recordedVault({ files });
  expect(paths((await forget(run, "--expired")).notes)).toEqual(["c.md"]);
  expect(findings(await audit(dir))).toContain("warn expired a.md");
  const guard = await openGuard(dir, { key });
  for (const name of Object.keys(files)) expect(Boolean((await guard.read(name)).withheld)).toBe(name === "c.md");
});

test("a namesake is never taken", async () => {
  const subjects = ["ana.b@x.org", "ana-b@x.org", "C", "C++", "C#", "Weiß", "Weiss", "u_1", "u-1", "aB3x", "Ab3X"];
  subjects.push("Ana Maria", "Ana-Maria");
  const files = Object.fromEntries(subjects.map((name, i) => [`n${i}.md`, note("Text.", `subject: "${name}"`)]));
  const ids = { "x.md": note("X.", "user_id: jo-li"), "y.md": note("Y.", "user_id: jo_li") };
  const { run } = await vaultOf({ ...files, ...ids, "c.md": "# C--\n" }, false);
  for (const [i, name] of subjects.entries())
    expect(paths((await forget(run, "--subject", name)).notes), name).toEqual([`n${i}.md`]);
  expectRefusal(await run(["forget", "--subject", "Jo Li"]), /may be two subjects/);
});

test("a Greek name is found however its sigma is written", async () => {
  const { dir, run } = await recordedVault({
    files: {
      "a.md": note("One.", "subject: ΝΙΚΟΣ.Π"),
      "log.md": "- νικος.π wrote.\n- Νικοσ.Π rang.\n- Μαρία rang.\n",
    },
  });
  expect(paths((await forget(run, "--subject", "Νικος.Π", "--redact", "--apply")).notes)).toEqual(["a.md"]);
  expect(read(dir, "log.md")).not.toMatch(/νικο/i);
  expect(read(dir, "log.md")).toContain("Μαρία rang.");
});

test("a tombstone hashes a final sigma as earlier releases did", () => {
  expect(plain("Ο ΝΙΚΟΣ, ο νικοσ.")).toBe("ο νικος ο νικος");
});

test("a namesake's events and lines stay", async () => {
  const log = "- ana.b@x.org wrote.\n- ana-b@x.org wrote.\n- Ana Costa rang.\n";
  const { dir, run, key } = await recordedVault({
    files: { "a.md": note("One.", "email: ana.b@x.org\nalias: Ana"), "log.md": log },
  });
  await (await openGuard(dir, { key })).act("mail", "to ana-b@x.org");
  await forget(run, "--subject", "ana.b@x.org", "--redact", "--apply");
  expect(read(dir, "log.md")).toBe(log.replace("ana.b@x.org wrote.", "(redacted)"));
  expect(holding(/to ana-b@/, dir)).toEqual([".rotbench/payloads/pack"]);
});

test.for([
  [true, ["--subject", "Ines Duarte"]],
  [false, ["ines.md"]],
])("a second forget still finds, and redacts, what the erased note told (history: %s)", async ([hasHistory, what]) => {
  const { dir, run } = await vaultOf(FILES, hasHistory);
  expect(linesIn((await forget(run, ...what, "--apply")).remains, LOG)).toEqual([1, 2, 3, 4, 5]);
  expect(linesIn((await forget(run, "--subject", "Ines Duarte")).remains, LOG)).toEqual([1, 2, 3, 4, 5]);
  expect((await forget(run, "--subject", "Somebody Else")).remains).toEqual([]);
  await forget(run, "--subject", "Ines Duarte", "--redact", "--apply");
  expect([read(dir, LOG), holding(HER_DATA, dir)]).toEqual([REDACTED, []]);
});

test("mentions are exported, shown first in a dry run, redacted, recorded and scrubbed", async () => {
  const { dir, run } = await recordedVault({ files: { ...FILES, [LOG]: HERS[0] } }, { files: FILES });
  const [before, file] = [snapshot(dir), path.join(tempFolder(), "export.json")];
  const call = ["--subject", "Ines Duarte", "--redact"];
  expect((await run(["forget", ...call, "--export", file])).stdout).toMatch(/^Would redact\n.*: 5 lines/);
  expect(snapshot(dir)).toEqual(before);
  expect(validated("export", JSON.parse(read(file))).mentions).toEqual([
    { path: LOG, lines: HERS.map((text, i) => ({ line: i + 1, text })) },
  ]);
  const dry = await forget(run, ...call);
  expect(await forget(run, ...call, "--apply")).toMatchObject({ redacted: dry.redacted });
  expect([read(dir, LOG), read(dir, "bob.md"), holding(HER_DATA, dir)]).toEqual([REDACTED, FILES["bob.md"], []]);
  expect(findings(await audit(dir)).filter((finding) => finding.startsWith("fail"))).toEqual([]);
});

test("a redacted index still leads to the other note", async () => {
  const { dir, run } = await vaultOf({ ...FILES, "MEMORY.md": "- [Bob](bob.md) — manages Ines Duarte\n" }, false);
  await forget(run, "ines.md", "--redact", "--apply");
  expect(read(dir, "MEMORY.md")).toBe("- [Bob](bob.md) — (redacted)\n");
});

test("a link's other name, and a file that cannot be searched, are named", async () => {
  const legacy = Buffer.from("- [Jos\xe9](soft.md), ines@acme.example\n", "latin1");
  const { dir, run } = await vaultOf({ "p17.md": "Hi.\n", "hard.md": "Ho.\n", "ines.md": INES }, false);
  const outside = writeFiles(tempFolder(), { "far.md": "Far.\n" });
  fs.writeFileSync(path.join(dir, "MEMORY.md"), legacy);
  fs.symlinkSync("p17.md", path.join(dir, "soft.md"));
  fs.symlinkSync(path.join(outside, "far.md"), path.join(dir, "far.md"));
  fs.linkSync(path.join(dir, "hard.md"), path.join(dir, "twin.md"));
  const report = await forget(run, "soft.md", "hard.md", "far.md", "ines.md", "--redact", "--apply");
  expect(paths(report.remains)).toEqual(["MEMORY.md", "p17.md", "twin.md"]);
  expect(report.unsearched).toEqual(["MEMORY.md", fs.realpathSync(path.join(outside, "far.md"))]);
  expect(fs.readFileSync(path.join(dir, "MEMORY.md"))).toEqual(legacy);
});

test.for([
  ["NFC", "NFD"],
  ["NFD", "NFC"],
])("a name typed in %s finds its file in %s", async ([typedIn, storedIn]) => {
  const [typed, stored] = [typedIn, storedIn].map((form) => "équipe/José.md".normalize(form));
  const { dir, run, key } = await recordedVault({ files: { [stored]: "Text.\n", "k.md": "Keep.\n" } });
  expect((await (await openGuard(dir, { key })).read(typed)).text).toContain("Text.");
  const succeeds = async (...args) => expect(await run(args), args[0]).toMatchObject({ code: 0 });
  for (const verb of ["log", "trace", "blast-radius", "quarantine"]) await succeeds(verb, typed);
  await succeeds("quarantine", "--release", typed);
  writeFiles(dir, { "new.md": "New.\n" });
  await succeeds("record", "--derived-from", typed);
  fs.rmSync(path.join(dir, stored));
  await succeeds("restore", typed, "--to", "2", "--keep-unrecorded", "--apply");
  expect(paths((await forget(run, typed, "--apply")).notes)).toEqual([stored]);
});

test("a tombstone of version 2 is still read", async () => {
  const cwd = makeVault({ "log.md": "- Wrote to ines@acme.example.\n" });
  fs.cpSync(path.join(PROJECT, "test/samples/tombstone-v2"), cwd, { recursive: true });
  validated("tombstone", JSON.parse(read(cwd, holding(/"clues"/, cwd)[0])));
  const run = (args) => rotbench([...args, "--key", keyFile()], { cwd });
  expect(paths((await forget(run, "--subject", "Ines Duarte")).remains)).toEqual(["log.md"]);
});

const DIAGNOSIS = { "p17.md": "---\naliases: [Old Bakery]\n---\nLives above the shop in Porto.\n", "k.md": "Keep.\n" };
const indexWith = (link) => `- ${link} — has chronic zebrapox\n- [K](k.md) — k\n`;

test.for(["[Diagnosis](p17.md)", "[[p17]]", "[[Old Bakery]]", "[Diagnosis](p17)"])(
  "the line for %s goes from the history of an index that is deleted",
  async (link) => {
    for (const isRecorded of [true, false]) {
      const { dir, run, record } = await recordedVault({ files: { ...DIAGNOSIS, "MEMORY.md": indexWith(link) } });
      if (isRecorded) await record({ files: { "MEMORY.md": null } });
      else fs.rmSync(path.join(dir, "MEMORY.md"));
      expect((await forget(run, "p17.md", "--apply")).remains).toEqual([]);
      expect(holding(/zebrapox/, dir)).toEqual([]);
      expect(findings(await audit(dir)).includes("fail unrecorded_change MEMORY.md")).toBe(!isRecorded);
      expect((await run(["trace", "MEMORY.md"])).code).toBe(0);
    }
  },
);

test("the line goes from the history of an index that was renamed", async () => {
  const index = indexWith("[Diagnosis](p17)");
  const renamed = (from, to) =>
    recordedVault({ files: { ...DIAGNOSIS, [from]: index } }, { files: { [from]: null, [to]: index } });
  const toIndex = await renamed("contents.md", "MEMORY.md");
  await forget(toIndex.run, "p17.md", "--apply");
  expect(holding(/zebrapox/, toIndex.dir)).toEqual([]);
  const toNote = await renamed("MEMORY.md", "old.md");
  const { remains } = await forget(toNote.run, "p17.md", "--apply");
  expect(remains.map((remnant) => remnant.note ?? remnant.path)).toEqual(["old.md", "old.md"]);
});

test("a mention is found through escapes, and with the surname first", async () => {
  const hers = [
    "[mail](mailto:ines_d%40acme.example)",
    "wrote to ines\\_d@acme.example",
    "ines&#95;d&commat;acme.example",
    "https://x.example/?next=%3Fto%3Dines_d%2540acme.example",
    '{"to": "ines_d\\u0040acme.example"}',
    "Duarte, Inês called",
    "see [notes](In%C3%AAs%20Duarte.pdf)",
    "In&ecirc;s&nbsp;Duarte called",
  ];
  const others = ["- martines\\_d%40acme.example", "- Paulo Duarte, Inês and Bob", "- Duarte, Inês Costa", ""];
  const { dir, run } = await recordedVault({
    files: {
      "p1.md": note("# Inês Duarte\n\nLikes tea.", "email: ines_d@acme.example"),
      [LOG]: [...hers.map((line) => `- ${line}`), ...others].join("\n"),
    },
  });
  const report = await forget(run, "--subject", "Inês Duarte", "--redact", "--apply");
  expect(read(dir, LOG)).toBe([...hers.map(() => "- (redacted)"), ...others].join("\n"));
  expect(linesIn(report.remains, LOG)).toEqual([10, 11]);
});

test("a subject that matches nothing is not reported absent while a note cannot be decoded", async () => {
  const { dir, run } = await vaultOf({ "k.md": "# K\n" }, false);
  fs.writeFileSync(path.join(dir, "p1.md"), Buffer.from("# José Silva\n\nLikes tea.\n", "latin1"));
  const { code, stdout, stderr } = await run(["forget", "--subject", "José Silva", "--apply"]);
  expect(code).toBe(2);
  for (const output of [stdout, stderr]) expect(output).toMatch(/p1\.md.*neither UTF-8.*save it as UTF-8/);
  expect((await forget(run, "k.md")).undecodable).toEqual(["p1.md"]);
});

test("a Windows-1252 note that the first release erased is recognised when it is back", async () => {
  const dir = makeVault({ "k.md": "Keep.\n" });
  fs.cpSync(path.join(PROJECT, "test/samples/tombstone-v1-1252"), dir, { recursive: true });
  fs.writeFileSync(
    path.join(dir, "z.md"),
    Buffer.from("# Café\n\nLe café est fermé le lundi matin pour tous.\n", "latin1"),
  );
  expect(findings(await audit(dir))).toContain("fail erased_reappeared z.md");
  expect((await (await openGuard(dir)).read("z.md")).withheld).toBeTruthy();
});
