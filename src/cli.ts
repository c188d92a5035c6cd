#!/usr/bin/env node
import { compile } from "./compiled.ts";

const args = process.argv.slice(2);
// An event comes with every call of a tool, so it loads neither the other commands nor, until it must, the checks.
const isEvent = args[0] === "hook" && !args.some((arg) => /^(?:(?:un)?install|help|--help|-h|--version)$/.test(arg));

async function start(): Promise<void> {
  if (!isEvent) return compile("main").exports<typeof import("./commands/main.ts")>().main(args);
  const loadChecks = async (): Promise<typeof import("./guard/hook/memory.ts")> => compile("hook-memory").exports();
  return compile("hook").exports<typeof import("./commands/hook-event.ts")>().main(args.slice(1), loadChecks);
}

start().catch((error) => {
  // Only a broken install gets here. Left uncaught, it would exit with the 1 that means rot.
  process.stderr.write(`rotbench: internal error: ${String(error).split("\n")[0]}\n`);
  process.exitCode = 2;
});
