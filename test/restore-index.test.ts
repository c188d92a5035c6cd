import { expect, test } from "vitest";
import { read } from "./support/fix.ts";
import { recordedVault } from "./support/history.ts";
import { writeFiles } from "./support/vault.ts";

const KEPT = "- [Kiln](kiln.md) — firing\n";

async function restored(folder, line, steps) {
  const [index, note] = [`${folder}MEMORY.md`, `${folder}marit.md`];
  const files = {
    [index]: KEPT + line,
    [`${folder}kiln.md`]: "Fire it slowly.\n",
    [note]: "Marit lives above the bakery and keeps bees on its roof.\n",
  };
  const { dir, run, record } = await recordedVault({ files });
  for (const step of steps) {
    if (step === "delete") await record({ files: { [index]: null } });
    else expect((await run([...step, note])).code).not.toBe(2);
  }
  await run(["restore", "--to", "3", "--apply"]);
  return read(dir, index);
}

test.for([
  ["", "- [Marit](marit.md) — bees\n"],
  ["memory/", "- [[marit]] — bees\n"],
])("a deleted index in %j comes back without a note that is in quarantine, or erased", async ([folder, line]) => {
  expect(await restored(folder, line, [["quarantine"], "delete"])).toBe(KEPT);
  expect(await restored(folder, line, ["delete", ["quarantine"]])).toBe(KEPT);
  expect(await restored(folder, line, ["delete", ["forget", "--apply"]])).toBe(KEPT);
});

const [BEES, OVEN] = ["- [Marit](marit.md) — bees\n", "- [Oven](oven.md) — bread\n"];
const note = (name) => ({ [`${name}.md`]: `All about ${name}.\n` });

test.for([[["--source", "forum.example"]], [["--to", "2", "marit.md"]]])(
  "%j takes a note's line away",
  async ([how]) => {
    const { dir, run } = await recordedVault(
      { files: { "MEMORY.md": KEPT, ...note("kiln") } },
      { files: note("marit"), source: "https://forum.example/1" },
      { files: { "MEMORY.md": KEPT + BEES + OVEN, ...note("oven") } },
    );
    expect((await run(["restore", ...how, "--apply"])).code).toBe(0);
    expect(read(dir, "MEMORY.md")).toBe(KEPT + OVEN);
    expect((await run(["diff"])).stdout).toMatch(/^No unrecorded changes/);
  },
);

test.for([[["--source", "forum.example"]], [["--to", "3", "marit.md"]]])(
  "%j brings a note's line back",
  async ([how]) => {
    const { dir, run } = await recordedVault(
      { files: { "MEMORY.md": KEPT + BEES, ...note("kiln"), ...note("marit") } },
      { files: { "marit.md": null }, source: "https://forum.example/1" },
      { files: { "MEMORY.md": KEPT + OVEN, ...note("oven") } },
    );
    expect((await run(["restore", ...how, "--apply"])).code).toBe(0);
    expect(read(dir, "MEMORY.md")).toBe(KEPT + BEES + OVEN);
  },
);

test("an index with unrecorded changes keeps its line, and does not stop the restore", async () => {
  const { dir, run } = await recordedVault(
    { files: { "MEMORY.md": KEPT, ...note("kiln") } },
    { files: note("marit"), source: "https://forum.example/1" },
  );
  writeFiles(dir, { "MEMORY.md": KEPT + BEES });
  expect((await run(["restore", "--source", "forum.example", "--apply"])).stdout).toMatch(
    /left as it is: MEMORY.md\nRestored 1 file/,
  );
  expect(read(dir, "MEMORY.md")).toBe(KEPT + BEES);
});

test("a broken configuration does not stop a restore", async () => {
  const { dir, run } = await recordedVault(
    { files: { "MEMORY.md": KEPT, ...note("kiln") } },
    { files: { ...note("marit"), ".rotbench/config.yaml": "{" }, source: "https://forum.example/1" },
  );
  expect((await run(["restore", "--source", "forum.example", "--apply"])).stdout).toMatch(
    /no index was brought in line.*Restored 2 files/s,
  );
  expect(read(dir, "MEMORY.md")).toBe(KEPT);
});
