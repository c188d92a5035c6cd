// Compiling the bundle takes longer than checking a small vault. Node 20 has no compile cache, so the build leaves
// V8's bytecode beside it. Any other Node compiles the source as usual.
const fs = process.getBuiltinModule("node:fs");
const { createRequire } = process.getBuiltinModule("node:module");
const { Script } = process.getBuiltinModule("node:vm");

export interface Compiled {
  /** Runs the bundle. */
  exports<Module>(): Module;
  /** Keeps the bytecode of every function that has run so far. */
  save(): void;
}

function readIfThere(file: URL): Buffer | undefined {
  try {
    return fs.readFileSync(file);
  } catch {
    return undefined;
  }
}

/** Compiles `dist/NAME.cjs`, which is one function, in ASCII. */
export function compile(name: string): Compiled {
  const source = new URL(`${name}.cjs`, import.meta.url);
  const bytecode = new URL(`${name}.${process.platform}-${process.arch}-${process.version}.v8`, import.meta.url);
  const script = new Script(fs.readFileSync(source, "latin1"), {
    filename: source.pathname,
    cachedData: readIfThere(bytecode),
  });
  return {
    exports<Module>(): Module {
      const module = { exports: {} };
      script.runInThisContext()(module, createRequire(source), source.href);
      return module.exports as Module;
    },
    save: () => fs.writeFileSync(bytecode, script.createCachedData()),
  };
}
