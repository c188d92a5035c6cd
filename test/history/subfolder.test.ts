import { expect, test } from "vitest";
import { recordedVault } from "../support/history.ts";
import { audit, expectRefusal } from "../support/run.ts";
import { tempFolder } from "../support/vault.ts";

test("a signer or a witness for a part of a recorded vault is refused, with what to run", async () => {
  const { dir, run, signer, key } = await recordedVault({ files: { "team/a.md": "Alpha ships.\n" } });
  expectRefusal(await run(["audit", "team", "--signer", signer]), /run `rotbench audit \.` with the same --signer/);
  expectRefusal(await run(["audit", "team", "--witness", tempFolder()]), /with the same --witness/);
  await expect(audit(`${dir}/team`, { signer })).rejects.toThrow("part of a recorded vault");
  expect((await run(["audit", "team"])).code).toBe(0);
  await run(["sign", "team", "--key", key]);
  expect((await run(["audit", "team", "--signer", signer])).code).toBe(0);
});
