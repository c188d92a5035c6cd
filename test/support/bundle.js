// Joins src/ into one file before the default tests. That takes a moment, while loading its hundreds of modules through
// Vitest takes many seconds in each process, and slows every call between them.
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

/** One folder below the root, as dist/ is, so that the code finds its schemas and packages. */
export const BUNDLE = fileURLToPath(new URL("../../.test-bundle/rotbench.js", import.meta.url));

async function forBrowser(file) {
  const { outputFiles } = await build({ entryPoints: [file], bundle: true, minify: true, write: false });
  return JSON.stringify(outputFiles[0].text.trim());
}

export async function setup() {
  await import("../../scripts/registries.js");
  await build({
    entryPoints: ["test/support/entry.ts"],
    outfile: BUNDLE,
    bundle: true,
    packages: "external",
    platform: "node",
    target: "node20",
    supported: { "regexp-unicode-property-escapes": true },
    format: "esm",
    define: {
      BUILD_ID: '"test"',
      PAGE_SCRIPT: await forBrowser("src/report/page/main.ts"),
      PAGE_STYLE: await forBrowser("src/report/page/style/all.css"),
    },
  });
}
