import fs from "node:fs";
import fc from "fast-check";
import { afterAll, inject } from "vitest";
import { removeTempFolders, tempFolder } from "./vault.ts";

afterAll(removeTempFolders);

// The library keeps checkpoints in the user's state folder, which no test may touch.
process.env.XDG_STATE_HOME = tempFolder();

if (!inject("againstBuild")) {
  process.env.HOME = tempFolder();
  // Waiting for the disk matters only in a crash, which the slow tests cover.
  fs.fsyncSync = fs.fdatasyncSync = () => undefined;
}

// One seed for every property, so that a run repeats. Set TEST_SEED to search elsewhere.
fc.configureGlobal({ seed: Number(process.env.TEST_SEED ?? 20260601) });
