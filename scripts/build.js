import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import fs from "node:fs";
import { createRequire } from "node:module";
import { build } from "esbuild";
import { evaluate } from "./evaluate.js";
import { bundlePackages, packageFiles } from "./packages.js";
import "./registries.js";

const read = (file) => fs.readFileSync(file, "utf8");

const sources = fs
  .readdirSync("src", { recursive: true })
  .filter((name) => name.endsWith(".ts"))
  .sort()
  .map((name) => read(`src/${name}`));
const packages = packageFiles(sources);

/** Changes with the source or a dependency, so that a cache from another build is never used. */
function buildId() {
  const texts = [read("package-lock.json"), ...sources];
  return texts.reduce((hash, text) => hash.update(text), createHash("sha256")).digest("hex");
}

/** The notices of the packages whose code is in the bundles. */
function licences(results) {
  const inputs = results.flatMap(({ metafile }) => Object.keys(metafile.inputs));
  const folders = new Set(inputs.flatMap((file) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(file) ?? []));
  return [...folders].sort().map((folder) => {
    const { name, license } = JSON.parse(read(`${folder}/package.json`));
    const files = fs.readdirSync(folder).filter((entry) => /^(?:licen[sc]e|notice)/i.test(entry));
    return `${name}\n\n${files.map((file) => read(`${folder}/${file}`)).join("\n") || license}\n`;
  });
}

/** A script or style sheet of the HTML report, as a string for `define`. */
async function forBrowser(file) {
  const target = ["chrome111", "firefox121", "safari16.4"];
  const { outputFiles } = await build({ entryPoints: [file], bundle: true, minify: true, write: false, target });
  const text = outputFiles[0].text.trim();
  if (/<!--|<\/?(?:script|style)/i.test(text)) throw new Error(`${file} would end its own element in the page`);
  return JSON.stringify(text);
}

const { cueSteps } = await evaluate("src/checks/audit/injected-instruction/cue-steps.ts");

fs.rmSync("dist", { recursive: true, force: true });

// Node spends longer opening a few hundred modules than checking a small vault, so everything is bundled.
const forNode = {
  bundle: true,
  platform: "node",
  target: "node20",
  metafile: true,
  // esbuild would otherwise turn each pattern with a `\p{…}` into a call, which builds it anew every time.
  supported: { "regexp-unicode-property-escapes": true },
  // Node reads a file faster without comments, which are often not ASCII. Names stay, for stack traces.
  minifyWhitespace: true,
  lineLimit: 500,
  legalComments: "none",
};
const shared = {
  ...forNode,
  alias: { "string-width": "./src/base/width.ts" },
  define: {
    PACKAGE_FILES: JSON.stringify(packages),
    BUILD_ID: JSON.stringify(buildId()),
    CUE_STEPS: JSON.stringify(JSON.stringify(cueSteps())),
    PAGE_SCRIPT: await forBrowser("src/report/page/main.ts"),
    PAGE_STYLE: await forBrowser("src/report/page/style/all.css"),
  },
};
const library = await build({
  ...shared,
  entryPoints: { index: "src/index.ts", worker: "src/worker.ts", "lsp-worker": "src/commands/lsp/worker.ts" },
  outdir: "dist",
  format: "esm",
  // The three share most of their code.
  splitting: true,
});
/** In CommonJS, esbuild would copy every property of these modules at each start, once for each file that imports one. */
const builtInsOnce = {
  name: "built-in",
  setup(build) {
    build.onResolve({ filter: /^node:(?:fs|os|path)$/ }, ({ path, importer }) =>
      importer.endsWith(".ts") ? { path, namespace: "built-in" } : undefined,
    );
    build.onLoad({ filter: /./, namespace: "built-in" }, ({ path }) => ({
      contents: `export default require("${path}")`,
    }));
  },
};
// The command line is CommonJS, because Node takes about 15 ms to set up its loader for ES modules.
const commandLine = await build({
  ...shared,
  entryPoints: {
    cli: "src/cli.ts",
    main: "src/commands/main.ts",
    audit: "src/commands/audit/main.ts",
    verify: "src/commands/verify/main.ts",
    hook: "src/commands/hook-event.ts",
    "hook-memory": "src/guard/hook/memory.ts",
  },
  outdir: "dist",
  outExtension: { ".js": ".cjs" },
  format: "cjs",
  plugins: [builtInsOnce],
  define: { ...shared.define, "import.meta.url": "bundleUrl", "import.meta.resolve": "require.resolve" },
  banner: { js: '"use strict"; const bundleUrl = require("node:url").pathToFileURL(__filename).href;' },
});
const lazy = await bundlePackages(packages, forNode);
fs.writeFileSync("dist/THIRD-PARTY-LICENSES.txt", licences([library, commandLine, ...lazy]).join("\n----\n\n"));

const tsc = createRequire(import.meta.url).resolve("typescript/bin/tsc");
execFileSync(process.execPath, [tsc, "--project", "tsconfig.types.json"], { stdio: "inherit" });

// Only these are public. tsc writes a declaration for every module that they reach.
const PUBLIC_TYPES = ["index.d.ts", "api.d.ts", "base", "base/errors.d.ts"];
for (const name of fs.readdirSync("dist", { recursive: true })) {
  if (!/\.(?:c?js|txt)$/.test(name) && !["packages", ...PUBLIC_TYPES].includes(name))
    fs.rmSync(`dist/${name}`, { recursive: true, force: true });
}
