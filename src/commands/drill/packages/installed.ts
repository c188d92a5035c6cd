// The packages under drill are development dependencies: an install of rotbench has them only if its user adds them.
import fs from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import { load, PACKAGE_ROOT } from "../../../base/lazy.ts";

/** Looked for by hand, since a package need not export its package.json. */
export function folderOfPackage(name: string): string | undefined {
  return createRequire(import.meta.url)
    .resolve.paths(name)
    ?.map((modules) => path.join(modules, name))
    .find((folder) => fs.existsSync(path.join(folder, "package.json")));
}

function versionOf(name: string): string | undefined {
  const folder = folderOfPackage(name);
  return folder && load<{ version: string }>(path.join(folder, "package.json")).version;
}

/** How to get those of the packages that are not here at their pinned versions. Undefined if all are. */
export function lacking(names: readonly string[]): string | undefined {
  const pins = load<{ devDependencies: Record<string, string> }>(
    path.join(PACKAGE_ROOT, "package.json"),
  ).devDependencies;
  const wanted = names.filter((name) => versionOf(name) !== pins[name]).map((name) => `${name}@${pins[name]}`);
  return wanted.length === 0 ? undefined : `beside rotbench, run npm install ${wanted.join(" ")}`;
}
