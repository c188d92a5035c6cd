import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { describe, expect, test } from "vitest";
import { OWNER } from "../support/keys.ts";
import { findings, rotbench } from "../support/run.ts";
import { makeVault, note, tempFolder } from "../support/vault.ts";

const WITNESS = { "z.md": note("[[nowhere]]") };
const WITNESSED = "warn broken_link z.md";

const makeFifo = (file) => execFileSync("mkfifo", [file]);

describe("a note that was listed", () => {
  /** The signer is read after the walk and before the notes, so a FIFO there holds the run while `change` acts. */
  async function verifyAround(dir, change) {
    const fifo = path.join(tempFolder(), "signer");
    makeFifo(fifo);
    const run = rotbench(["verify", "--json", "--signer", fifo, dir]);
    const writer = await fs.promises.open(fifo, "w");
    change();
    await writer.writeFile(OWNER.publicKey);
    await writer.close();
    return run;
  }

  test.for([
    ["vanishes", () => undefined],
    ["turns into a FIFO", makeFifo],
    ["turns into a symlink out of the vault", (file) => fs.symlinkSync("../outside.md", file)],
  ])("is skipped if it %s during the run", async ([, replace]) => {
    const dir = makeVault({ ...WITNESS, "gone.md": "Bare.\n", "../outside.md": "Bare.\n" });
    const { report, stderr } = await verifyAround(dir, () => {
      fs.rmSync(path.join(dir, "gone.md"));
      replace(path.join(dir, "gone.md"));
    });
    expect(findings(report)).toEqual(["fail provenance_integrity .hsm/vault.sig", WITNESSED]);
    expect(report.notes).toBe(1);
    expect(stderr).toBe("rotbench: skipped gone.md: it vanished during the run\n");
  });
});
