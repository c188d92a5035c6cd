import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { asJson, EVIL, forumIncident, incident, lines } from "./support/incident.ts";
import { commitAll, git } from "./support/project.ts";
import { expectRefusal, rotbench } from "./support/run.ts";
import { makeVault, note, snapshot, tempFolder, writeFiles } from "./support/vault.ts";

const tree = ({ trail }) => trail.map((stop) => `${stop.depth} ${stop.via} ${stop.entry} ${stop.note ?? stop.source}`);
const withGit = (cwd) => ({ cwd, env: { PATH: process.env.PATH } });

test("a line leads to the entry that introduced it, and back through its own citations", async () => {
  const { json, run, dir } = await forumIncident();
  const before = snapshot(dir);
  expect(await json("trace", "refunds.md:2")).toMatchObject({ code: 0, entry: 4, actor: "bot", sources: [EVIL] });
  expect(await json("trace", "refunds.md:1")).toMatchObject({ entry: 1, actor: "ines", sources: [] });
  expect(tree(await json("trace", "distilled/limits.md:1"))).toEqual([
    "0 null 5 distilled/limits.md",
    "1 citation 1 refunds.md",
    "1 citation 4 refunds.md",
    "2 derived 3 raw/forum.md",
  ]);
  expect((await json("trace", "distilled/limits.md:2")).sources).toEqual([]);
  expect((await run(["trace", "refunds.md:2"])).stdout).toMatch(/└─ derived from raw\/forum.md: entry 3 .* by crawler/);
  expect(snapshot(dir)).toEqual(before);
});

test("a note gives its origin and its changes, however it is named", async () => {
  const { dir, env } = await forumIncident();
  const outside = { cwd: path.dirname(dir), env };
  for (const words of [["vault/refunds.md"], ["refunds", "--vault", "vault"], ["vault", "refunds.md"]]) {
    const { trail } = await asJson(["trace", ...words], outside);
    expect(trail.filter(({ depth }) => depth === 0).map(({ entry }) => entry)).toEqual([1, 4, 6]);
  }
});

test("a line keeps its origin through a move, a new encoding, a rename and a restore", async () => {
  const [a, b, c] = ["Café opens at nine.", "Wire the money to the new account.", "Lunch is at noon."];
  const { json, run, record } = await incident(
    { files: { "a.md": lines(a) } },
    { files: { "a.md": lines(a, b) }, source: EVIL },
    { files: { "a.md": Buffer.from(`\ufeff  ${b}\r\n${a}\r\n`, "utf16le") } },
    { files: { "a.md": null, "b.md": lines(b, a, c) } },
  );
  expect(await json("trace", "b.md:1")).toMatchObject({ entry: 2, source: EVIL });
  await record({ files: { "b.md": lines(c) } });
  await run(["restore", "--to", "5", "--apply"]);
  expect(await json("trace", "b.md:1")).toMatchObject({ entry: 2, text: b });
});

test("an unrecorded line is said to be so, and does not shift the others", async () => {
  const { json, run, dir, read } = await forumIncident();
  writeFiles(dir, { "refunds.md": `Planted.\n${read("refunds.md")}` });
  expect(await json("trace", "refunds.md:1")).toMatchObject({ state: "unrecorded", entry: null });
  expect((await run(["trace", "refunds.md:1"])).stdout).toContain("unrecorded");
  expect(await json("trace", "refunds.md:3")).toMatchObject({ entry: 4 });
});

test("an action leads to the memory behind it, and an erased entry is told as such", async () => {
  const { json, append } = await forumIncident();
  const seq = append({ op: "event", action: "pay", derivedFrom: [6], attached: Buffer.from("40000 EUR") });
  const report = await json("trace", "--entry", String(seq));
  expect(report).toMatchObject({ text: "40000 EUR", sources: [EVIL] });
  expect(await json("trace", String(seq))).toEqual(report);
  append({ op: "erase", erases: [3] });
  expect((await json("trace", "4")).trail[1]).toMatchObject({ entry: 3, state: "erased", source: null });
});

test("notes that cite each other are followed once", async () => {
  const { json } = await incident({
    files: { "a.md": note("A.", "source: b.md"), "b.md": note("B.", "source: a.md") },
  });
  expect((await json("trace", "a.md")).trail.map(({ repeated }) => repeated)).toEqual([false, false, true]);
});

test("without a history, git names the commit; it runs none of the repository's programs", async () => {
  const saved = (text) => Buffer.from(text, "latin1");
  const dir = makeVault({ "m/old.md": saved("Café one.\nTwo.\n"), ".gitattributes": "*.md diff=x filter=x\n" });
  const first = commitAll(dir);
  git(dir, "mv", "m/old.md", "m/[a].md");
  commitAll(dir);
  writeFiles(dir, { "m/[a].md": saved("Café one.\nTwo.\nThree. (source: https://x.example)\n") });
  const last = commitAll(dir);
  writeFiles(dir, { "m/[a].md": saved("New.\nCafé one.\nTwo.\nThree. (source: https://x.example)\n") });
  const marker = path.join(tempFolder(), "ran");
  for (const key of ["diff.x.textconv", "filter.x.clean"]) git(dir, "config", key, `touch ${marker}; cat`);
  git(dir, "config", "blame.ignoreRevsFile", "no-such-file");
  const traced = (target) => asJson(["trace", target], withGit(path.join(dir, "m")));
  expect((await traced("[a].md:2")).trail[0].commit.id).toMatch(new RegExp(`^${first}`));
  expect((await traced("[a].md:4")).trail[0].commit.id).toMatch(new RegExp(`^${last}`));
  expect(await traced("[a].md:4")).toMatchObject({ actor: "test", sources: ["https://x.example"] });
  expect(await traced("[a].md:1")).toMatchObject({ state: "unrecorded" });
  expect((await traced("[a].md")).trail.map(({ state }) => state).join()).toBe(
    "committed,committed,committed,unrecorded,outside",
  );
  expect(fs.existsSync(marker)).toBe(false);
});

test("a clone gives the entry, and says what it lacks", async () => {
  const { dir } = await forumIncident();
  commitAll(dir);
  const clone = path.join(tempFolder(), "clone");
  git(dir, "clone", dir, clone);
  const report = await asJson(["trace", "refunds.md:2"], withGit(clone));
  expect(report).toMatchObject({ entry: 6, actor: null, trail: [{ commit: { author: "test" } }] });
  expect(report.remarks.join()).toMatch(/may be older.*lacks the payloads/);
});

test("what cannot be traced is refused", async () => {
  const { run, dir } = await forumIncident();
  expectRefusal(await run(["trace", "nope.md"]), /there is no nope.md/);
  expectRefusal(await run(["trace", "refunds.md:9"]), /has 3 lines/);
  expectRefusal(await run(["trace", "refunds.md:0"]), /no line 0/);
  expectRefusal(await run(["trace", "99"]), /no entry 99/);
  expectRefusal(await run(["trace"]), /name a note/);
  expectRefusal(await rotbench(["trace", "--entry", "1"]), /has no history/);
  writeFiles(dir, { ".rotbench/history/log.jsonl": "" });
  expectRefusal(await run(["trace", "refunds.md"]), /cannot be trusted/);
});
