// What the default tests get from `import … from "rotbench"`: the library, and the entry points of the CLI.
export { runHook } from "../../src/commands/hook-event.ts";
export { main } from "../../src/commands/main.ts";
export * as hookChecks from "../../src/guard/hook/memory.ts";
export * from "../../src/index.ts";
