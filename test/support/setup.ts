import { tempFolder } from "./vault.ts";

// The library keeps checkpoints in the user's state folder, which no test may touch.
process.env.XDG_STATE_HOME = tempFolder();
