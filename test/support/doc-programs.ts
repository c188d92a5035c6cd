// What the JavaScript examples in the docs need in order to run as programs.
import fs from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { inject } from "vitest";
import { PROJECT, writeFiles } from "./vault.ts";

/** Lets a program in `dir` import "rotbench", and the named packages of the slow tests. */
export function installPackages(dir: string, ...names: string[]) {
  const library = path.join(PROJECT, inject("againstBuild") ? "dist" : ".test-bundle", "index.js");
  writeFiles(path.join(dir, "node_modules/rotbench"), {
    "package.json": '{ "type": "module", "exports": "./index.js" }',
    "index.js": `export * from "${pathToFileURL(library)}";\n`,
  });
  const folders = createRequire(path.join(PROJECT, "test/slow/package.json")).resolve.paths("any");
  for (const name of names) {
    const installed = folders.map((folder) => path.join(folder, name)).find((folder) => fs.existsSync(folder));
    fs.symlinkSync(installed, path.join(dir, "node_modules", name));
  }
}

/** Sets MEMORY_SIGNER to the public key of the owner of a history. */
export async function pinSigner(sh, vault: string) {
  await sh(`MEMORY_SIGNER=${JSON.parse(await sh(`rotbench record ${vault} --json`)).signer}`);
}
