import { build } from "esbuild";

/** The exports of a module in src/, for a build step that needs its values. */
export async function evaluate(file) {
  const url = JSON.stringify(import.meta.url);
  const { outputFiles } = await build({
    entryPoints: [file],
    bundle: true,
    platform: "node",
    format: "esm",
    write: false,
    define: { "import.meta.url": url },
    banner: { js: `const require = process.getBuiltinModule("node:module").createRequire(${url});` },
  });
  return import(`data:text/javascript;base64,${Buffer.from(outputFiles[0].text).toString("base64")}`);
}
