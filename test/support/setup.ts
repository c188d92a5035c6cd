import fc from "fast-check";
import { seed } from "./generators.ts";
import { tempFolder } from "./vault.ts";

// The library keeps checkpoints in the user's state folder, which no test may touch.
process.env.XDG_STATE_HOME = tempFolder();

// Set here, so that no property can forget it and draw its cases from the clock.
fc.configureGlobal({ seed });
