#!/usr/bin/env node
import { compile } from "./compiled.ts";

try {
  await compile("main").exports<typeof import("./commands/main.ts")>().main(process.argv.slice(2));
} catch (error) {
  // Only a broken install gets here. Left uncaught, it would exit with the 1 that means rot.
  process.stderr.write(`rotbench: internal error: ${String(error).split("\n")[0]}\n`);
  process.exitCode = 2;
}
