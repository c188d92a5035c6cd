import fs from "node:fs";
import path from "node:path";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { ownerWriter } from "../../src/history/record.ts";
import { recordedVault } from "../support/history.ts";
import { audit } from "../support/run.ts";
import { cloneOf } from "../support/timeline.ts";

const notes = (name, count, text = (i) => `${name} ${i}.\n`) =>
  Object.fromEntries(Array.from({ length: count }, (_, i) => [`${name}-${i}.md`, text(i)]));
const batch = (name, count, actor = "bot") => ({ files: notes(name, count), actor });
const removal = (name, count) => ({ files: notes(name, count, () => null), actor: "ada" });
const records = (name, count, actor, size = 1) =>
  Array.from({ length: count }, (_, i) => batch(`${name}${i}`, size, actor));
const DOZEN = records("day", 12, "ada");

const bursts = async ({ dir }, options = {}) =>
  (await audit(dir, options)).findings.filter(({ check }) => check === "write_burst");
const details = async (vault, options = {}) => (await bursts(vault, options)).map(({ detail }) => detail);

/** Records each in turn, `seconds` after the one before. */
async function paced(vault, seconds, recordings) {
  for (const recording of recordings) {
    vi.setSystemTime(Date.now() + seconds * 1000);
    await vault.record(recording);
  }
}

// The clock stands still, so a slow machine does not change the pace of a writer.
beforeEach(() => void vi.setSystemTime("2026-05-31T12:00:00Z"));
afterEach(() => vi.useRealTimers());

test("one large batch is one warning, which keeps its identity and names a key in a clone", async () => {
  const vault = await recordedVault(...DOZEN, batch("spam", 50));
  const [found, ...others] = await bursts(vault);
  expect(others).toEqual([]);
  expect(found).toMatchObject({
    level: "warn",
    detail: '"bot" made 50 changes in one record (entries 13 to 62); a record here usually has at most 1 change',
    help: expect.stringContaining("rotbench diff 12 62"),
  });
  await vault.record(batch("more", 60), batch("later", 1, "ada"));
  expect(await bursts(cloneOf(vault))).toMatchObject([
    {
      fingerprint: found.fingerprint,
      detail: expect.stringContaining(`the key ${vault.signer.slice(0, 16)} made 110`),
    },
  ]);
});

test("a quick stream by a new actor is one warning, and hides no later burst", async () => {
  const stream = records("spam", 100, "bot").toSpliced(70, 0, batch("aside", 1, "ada"));
  const vault = await recordedVault(...records("day", 12, "ada", 3), ...stream, batch("dump", 40, "eve"));
  expect((await details(vault)).sort()).toEqual([
    expect.stringMatching(
      /^"bot" made 100 changes in 100 records within .* \(entries 37 to 137\); no 10 minutes before saw more than 33 changes or 11 records$/,
    ),
    expect.stringMatching(/^"eve" made 40 changes in one record/),
  ]);
});

test.for([
  ["a first import", [batch("all", 200), ...DOZEN]],
  ["a short history", [...DOZEN.slice(0, 4), batch("spam", 200)]],
  ["steady use", records("day", 120, "ada")],
  ["two steady writers", [...records("day", 40, "ada"), ...records("night", 60, "bo")]],
  ["batches that are always large", [...records("day", 12, "ada", 40), batch("next", 120)]],
  [
    "a rename of everything",
    [batch("old", 60), ...DOZEN, { files: { ...removal("old", 60).files, ...notes("new", 60, (i) => `old ${i}.\n`) } }],
  ],
  [
    "a rename in two records",
    [batch("old", 60), ...DOZEN, removal("old", 60), { files: notes("new", 60, (i) => `old ${i}.\n`) }],
  ],
  ["a burst that was undone by hand", [...DOZEN, batch("spam", 60), removal("spam", 60)]],
])("is silent on %s", async ([, recordings]) => {
  expect(await details(await recordedVault(...recordings))).toEqual([]);
});

test("a mass deletion is a burst, and neither a rename nor a part undone ends one", async () => {
  expect(await details(await recordedVault(batch("old", 60), ...DOZEN, removal("old", 60)))).toHaveLength(1);
  const renamed = { files: { ...removal("spam", 60).files, ...notes("new", 60, (i) => `spam ${i}.\n`) } };
  const vault = await recordedVault(...DOZEN, batch("spam", 60), renamed, removal("new", 59));
  expect(await details(vault)).toEqual([expect.stringContaining('"bot" made 60')]);
});

test.for(["restore", "quarantine", "forget"])("the owner's %s is no burst, and ends one", async (reason) => {
  const vault = await recordedVault(batch("old", 60), ...DOZEN, batch("spam", 60));
  const files = Object.keys({ ...notes("old", 60), ...notes("spam", 60) });
  for (const file of files) fs.rmSync(path.join(vault.dir, file));
  ownerWriter(vault.dir, vault.key).append(() => ({
    drafts: files.map((file) => ({ op: "delete", path: file, reason })),
  }));
  expect(await details(vault)).toEqual([]);
});

test("judges a writer by the pace of the past, and is quiet after 30 days", async () => {
  vi.setSystemTime("2026-01-01T00:00:00Z");
  const vault = await recordedVault();
  await paced(vault, 86_400, records("day", 12, "bot"));
  await paced(vault, 400, records("slow", 60, "bot"));
  expect(await details(vault, { today: "2026-01-14" })).toEqual([]);
  await paced(vault, 5, records("fast", 60, "bot"));
  await paced(vault, 400, records("calm", 5, "bot"));
  expect(await details(vault, { today: "2026-02-11" })).toEqual([expect.stringMatching(/^"bot" made 6\d changes/)]);
  expect(await details(vault, { today: "2026-02-12" })).toEqual([]);
});

test("a writer who was fast from the start is no burst once the first window has passed", async () => {
  vi.setSystemTime("2026-05-30T00:00:00Z");
  const vault = await recordedVault();
  await paced(vault, 8, records("day", 160, "bot"));
  expect(await details(vault)).toEqual([]);
});

test("a burst that keeps coming, and is never undone, becomes usual", async () => {
  vi.setSystemTime("2026-05-20T00:00:00Z");
  const vault = await recordedVault(...DOZEN);
  await paced(vault, 86_400, records("nightly", 6, "sync", 40));
  expect(await details(vault)).toHaveLength(3);
});
