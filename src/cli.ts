#!/usr/bin/env node
// Starts one of the bundles beside this file. They are loaded by path, so that esbuild leaves them out of this one.
import module from "node:module";
import { fileURLToPath } from "node:url";

// Node 22 and later can keep compiled code. Whoever can write to that cache can run code as the user, so it lies
// beside the code itself, and not in Node's default, the shared temporary folder. A read-only install has none.
const { enableCompileCache } = module as { enableCompileCache?(folder: string): unknown };
enableCompileCache?.(fileURLToPath(new URL(".compile-cache", import.meta.url)));

const bundle: <Module>(file: string) => Module = module.createRequire(import.meta.url);
const args = process.argv.slice(2);
// The hook gets an event at every tool call, so it loads no other command, and the checks only when it needs them.
const isEvent = args[0] === "hook" && !args.some((arg) => /^(?:(?:un)?install|help|--help|-h|--version)$/.test(arg));

const [verb = "", ...words] = args;
const isPlain =
  /^(?:audit|verify)$/.test(verb) && !args.some((arg) => /^(?:-h$|--(?:format|output|watch|help))/.test(arg));

/** V8 is tuned for programs that run for long. */
function checksIn<Module>(file: string, hasSpareCore = false): Module {
  // Node's own modules come compiled, but V8 refuses that code once a flag has changed.
  for (const name of ["child_process", "crypto", "os", "zlib"]) process.getBuiltinModule(name);
  const { setFlagsFromString } = process.getBuiltinModule("node:v8");
  // It compiles a pattern to bytecode, and once more to machine code when it is used again. Nearly all of ours are.
  setFlagsFromString("--regexp-tier-up-ticks=0");
  // It would spend a fifth of a short audit optimising functions whose work is nearly done. So it either inlines only
  // the smallest, which lets another core finish the work in time to be of use, or waits longer.
  const isNode20 = process.versions.node.startsWith("20.");
  if (isNode20 && hasSpareCore) setFlagsFromString("--max-inlined-bytecode-size-cumulative=0");
  else setFlagsFromString(isNode20 ? "--interrupt-budget=1000000" : "--invocation-count-for-turbofan=30000");
  return bundle(file);
}

async function start(): Promise<void> {
  if (isEvent) {
    const loadChecks = async (): Promise<typeof import("./guard/hook/memory.ts")> => checksIn("./hook-memory.cjs");
    return bundle<typeof import("./commands/hook-event.ts")>("./hook.cjs").main(words, loadChecks);
  }
  const hasSpareCore = process.getBuiltinModule("node:os").availableParallelism() > 1;
  const plain =
    isPlain && checksIn<typeof import("./commands/audit/main.ts")>(`./${verb}.cjs`, hasSpareCore).main(words);
  return plain || checksIn<typeof import("./commands/main.ts")>("./main.cjs").main(args);
}

start().catch((error) => {
  // Only a broken install gets here. Left uncaught, it would exit with the 1 that means rot.
  process.stderr.write(`rotbench: internal error: ${String(error).split("\n")[0]}\n`);
  process.exitCode = 2;
});
