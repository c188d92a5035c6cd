import fc from "fast-check";
import { afterAll } from "vitest";
import { removeTempFolders, tempFolder } from "./vault.ts";

afterAll(removeTempFolders);

// The library keeps checkpoints in the user's state folder, which no test may touch.
process.env.XDG_STATE_HOME = tempFolder();

// One seed for every property, so that a run repeats. Set TEST_SEED to search elsewhere.
fc.configureGlobal({ seed: Number(process.env.TEST_SEED ?? 20260601) });
