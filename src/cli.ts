#!/usr/bin/env node
import { compile } from "./compiled.ts";

const args = process.argv.slice(2);
// An event comes with every call of a tool, so it loads neither the other commands nor, until it must, the checks.
const isEvent = args[0] === "hook" && !args.some((arg) => /^(?:(?:un)?install|help|--help|-h|--version)$/.test(arg));

try {
  if (isEvent)
    await compile("hook")
      .exports<typeof import("./commands/hook-event.ts")>()
      .main(args.slice(1), async () => compile("hook-memory").exports());
  else await compile("main").exports<typeof import("./commands/main.ts")>().main(args);
} catch (error) {
  // Only a broken install gets here. Left uncaught, it would exit with the 1 that means rot.
  process.stderr.write(`rotbench: internal error: ${String(error).split("\n")[0]}\n`);
  process.exitCode = 2;
}
