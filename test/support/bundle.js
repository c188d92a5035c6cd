// Bundles src/ before the default tests. That takes a moment, while loading its hundreds of modules through Vitest takes
// many seconds in each process, and slows every call between them.
import fs from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import fastGlob from "fast-glob";

/** One folder below the root, as dist/ is, so that the code finds its schemas and packages. */
const OUT = fileURLToPath(new URL("../../.test-bundle", import.meta.url));

/** From a module's path in src/, without `.ts`, to its name in the bundle. */
const flatName = (module) => module.replaceAll("/", ".");

/** A Vite plugin that leads the tests' imports of "rotbench" and of src/ to the bundle. */
export const useBundle = {
  name: "use-bundle",
  enforce: "pre",
  resolveId(id) {
    const module = id === "rotbench" ? "index" : /\.\.\/src\/(.+)\.ts$/.exec(id)?.[1];
    const file = module && path.join(OUT, `${flatName(module)}.js`);
    return file && fs.existsSync(file) ? file : undefined;
  },
};

function modulesThatTestsImport() {
  const files = fastGlob.sync("test/**/*.ts", { ignore: ["test/slow/**"] });
  const modules = files.flatMap(
    (file) => fs.readFileSync(file, "utf8").match(/(?<=\.\.\/src\/)[\w/-]+(?=\.ts")/g) ?? [],
  );
  return [...new Set(["index", ...modules])].filter((module) => fs.existsSync(`src/${module}.ts`));
}

async function forBrowser(file) {
  const { outputFiles } = await build({ entryPoints: [file], bundle: true, minify: true, write: false });
  return JSON.stringify(outputFiles[0].text.trim());
}

export async function setup() {
  await import("../../scripts/registries.js");
  fs.rmSync(OUT, { recursive: true, force: true });
  await build({
    entryPoints: [
      ...modulesThatTestsImport().map((module) => ({ in: `src/${module}.ts`, out: flatName(module) })),
      { in: "src/commands/lsp/worker.ts", out: "lsp-worker" },
    ],
    outdir: OUT,
    bundle: true,
    splitting: true,
    platform: "node",
    target: "node20",
    format: "esm",
    // From here on as in scripts/build.js.
    supported: { "regexp-unicode-property-escapes": true },
    alias: { "string-width": "./src/base/width.ts" },
    define: {
      BUILD_ID: '"test"',
      PAGE_SCRIPT: await forBrowser("src/report/page/main.ts"),
      PAGE_STYLE: await forBrowser("src/report/page/style/all.css"),
    },
  });
}
