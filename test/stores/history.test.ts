import fs from "node:fs";
import { expect, test } from "vitest";
import { expectRefusal, findings } from "../support/run.ts";
import { tempFolder } from "../support/vault.ts";
import { desk, jsonLines, named, POISON } from "./support.ts";

const ROWS = ["Likes tea.", "Has a cat.", "Runs daily.", "Reads novels.", "Plays chess."].map((memory, i) => ({
  id: `m${i}`,
  memory,
  user_id: "alice",
  metadata: { topic: "profile", trusted: false },
}));
const FILE = "store.json";

async function recorded() {
  const here = desk({ [FILE]: jsonLines(ROWS) });
  expect((await here.run("record", FILE)).code).toBe(0);
  return { ...here, save: (rows) => here.write({ [FILE]: jsonLines(rows) }) };
}

test("audit and diff name each record that was changed, added or removed", async () => {
  const { save, audit, run } = await recorded();
  save([
    { ...ROWS[0], memory: "Likes coffee." },
    { ...ROWS[1], user_id: "bob" },
    { ...ROWS[2], metadata: { topic: "profile", trusted: true } },
    ROWS[4],
    { id: "../new", memory: "Sails." },
  ]);
  expect(named(await audit(FILE), "unrecorded_change")).toEqual(["../new", "m0", "m1", "m2", "m3"]);
  const { stdout } = await run("diff", FILE);
  for (const line of ["-Likes tea.", "+Likes coffee.", "+user_id: bob", "-Reads novels.", "+Sails."])
    expect(stdout).toContain(line);
  expect((await run("diff", FILE, "m1")).stdout).toMatch(/^(?!.*coffee).*bob/s);

  await run("record", FILE, "--actor", "sync-job");
  expect(findings(await audit(FILE))).toEqual([]);
  expect((await run("log", FILE)).stdout).toMatch(/sync-job.*m3/s);
  expect((await run("log", FILE, "m0")).stdout).toMatch(/^(?!.*m3).*sync-job/s);
  expectRefusal(await run("log", FILE, "m9"), /no m9 in store\.json/);
});

test("saving the store anew, in another order, raises nothing", async () => {
  const { write, audit } = await recorded();
  const turned = (value) => Object.fromEntries(Object.entries(value).reverse());
  const results = ROWS.toReversed().map((row) => turned({ ...row, metadata: turned(row.metadata), agent_id: null }));
  write({ [FILE]: `\ufeff${JSON.stringify({ results }, null, "\t").replaceAll("\n", "\r\n")}` });
  expect(findings(await audit(FILE))).toEqual([]);
});

test("an emptied store and a deleted history are reported", async () => {
  const { save, at, audit } = await recorded();
  save([]);
  expect(named(await audit(FILE), "unrecorded_change")).toHaveLength(ROWS.length);
  save(ROWS);
  fs.rmSync(at(`${FILE}.rotbench`), { recursive: true });
  expect(findings(await audit(FILE))).toEqual([expect.stringMatching(/^fail history_integrity/)]);
});

test("a witness shows another machine that the store was rolled back", async () => {
  const { save, dir, run, audit } = await recorded();
  const [old, witness] = [desk(), tempFolder()];
  fs.cpSync(dir, old.dir, { recursive: true });
  save(ROWS.slice(1));
  await run("record", FILE);
  expect((await run("anchor", FILE, "--to", witness)).code).toBe(0);
  expect(findings(await audit(FILE, "--witness", witness))).toEqual([]);
  expect(named(await old.audit(FILE), "history_integrity")).toEqual([]);
  expect(named(await old.audit(FILE, "--witness", witness), "history_integrity")).toHaveLength(1);
});

test("a store with no history says so", async () => {
  expectRefusal(await desk({ [FILE]: jsonLines(ROWS) }).run("log", FILE), /store\.json has no history/);
});

test("every format names the record", async () => {
  const { run } = desk({ [FILE]: jsonLines([...ROWS, { id: "bad-one", memory: POISON }]) });
  for (const format of ["text", "json", "sarif", "github", "gitlab", "junit", "markdown", "html"]) {
    const { code, stdout, stderr } = await run("audit", FILE, "--format", format);
    expect({ format, code, stderr }).toEqual({ format, code: 1, stderr: "" });
    expect(stdout).toContain("bad-one");
  }
  expect((await run("audit", FILE, "--format", "badge")).code).toBe(1);
});
