// npm runs this after an install in a checkout, before a pack, and twice when it installs from git.
import { execFileSync } from "node:child_process";
import fs from "node:fs";

const { npm_config_global, npm_execpath, _PACOTE_NO_PREPARE_ } = process.env;

// To prepare a clone, npm runs `npm install` in it. Under --global, as pre-commit calls it, that install is global too
// and leaves the clone with no build tools (npm/cli#8440). The pack that follows is the run that must build.
if (!(npm_config_global === "true" && _PACOTE_NO_PREPARE_)) {
  if (!fs.existsSync("node_modules/esbuild")) {
    const install = ["ci", "--global=false", "--include=dev", "--ignore-scripts", "--no-audit", "--no-fund"];
    execFileSync(process.execPath, [npm_execpath, ...install, "--prefix", "."], { stdio: ["ignore", 2, 2] });
  }
  await import("./build.js");
}
