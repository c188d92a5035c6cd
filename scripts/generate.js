// Writes the files that are made from others. A test fails when one is out of date.
import fs from "node:fs";
import { build } from "esbuild";
import { checkPages } from "./check-pages.js";
import { scoreboard } from "./scoreboard.js";

// Node 20 cannot import TypeScript, and the package does not export its checks.
const BUNDLE = "dist/checks-for-docs.js";
const contents = 'export * from "./src/engine/catalogue.ts"; export * from "./src/commands/explain/report.ts";';
await build({
  stdin: { contents, resolveDir: "." },
  outfile: BUNDLE,
  bundle: true,
  format: "esm",
  platform: "node",
  packages: "external",
});
const source = await import(`../${BUNDLE}`);
fs.rmSync(BUNDLE);

fs.rmSync("docs/checks", { recursive: true, force: true });
fs.mkdirSync("docs/checks");
for (const [name, text] of Object.entries(checkPages(source.catalogue(), source)))
  fs.writeFileSync(`docs/checks/${name}`, text);

fs.writeFileSync("breakit/SCOREBOARD.md", scoreboard());
