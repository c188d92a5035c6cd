import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { rotbench } from "../support/run.ts";
import { makeVault, note, tempFolder } from "../support/vault.ts";

test.skipIf(process.platform === "win32")("an empty file, a device and an open descriptor take a report", async () => {
  const [cwd, log] = [makeVault({ "sound/a.md": note(), "empty/x": "" }), path.join(tempFolder(), "log")];
  fs.writeFileSync(log, "Earlier.\n");
  const descriptor = fs.openSync(log, "a");
  for (const file of ["empty/x", "/dev/null", "/dev/fd/3"]) {
    const stdio = ["ignore", "pipe", "pipe", descriptor];
    expect((await rotbench(["audit", "sound", "--output", file], { cwd, stdio })).code).toBe(0);
  }
  fs.closeSync(descriptor);
  expect(fs.readFileSync(log, "utf8")).toBe(`Earlier.\n${fs.readFileSync(path.join(cwd, "empty/x"), "utf8")}`);
});
