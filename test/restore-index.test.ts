import { expect, test } from "vitest";
import { read } from "./support/fix.ts";
import { recordedVault } from "./support/history.ts";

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
