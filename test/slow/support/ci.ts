import { spawn } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { finished, which } from "../../support/run.ts";
import { PROJECT, tempFolder } from "../../support/vault.ts";

/** Skips the test unless these programs are installed. Under CI, which must run everything, it fails instead. */
export function needPrograms(skip, ...names) {
  const missing = names.filter((name) => !which(name)).join(" and ");
  if (!missing) return;
  const why = `${missing} not found; PATH="$PATH:$(.ci/tools)" installs what the tests need`;
  if (process.env.ROTBENCH_REQUIRE_TOOLS) throw new Error(why);
  // The default reporter shows only how many tests were skipped.
  process.stderr.write(`skipped a test: ${why}\n`);
  skip(why);
}

/** Runs a program as from a plain shell: with our PATH and npm settings, but outside `npm test`, git and any CI job. */
export function runProgram(program, args, cwd, variables = {}) {
  const ours = /^(?:npm_(?:package_|lifecycle_|config_local_prefix$)|GIT_|GITHUB_|INPUT_)/;
  const env = {
    ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !ours.test(name))),
    GIT_CONFIG_GLOBAL: os.devNull,
    XDG_CACHE_HOME: tempFolder(),
    npm_config_prefer_offline: "true",
    ...variables,
  };
  return finished(spawn(program, args, { cwd, env, stdio: ["ignore", "pipe", "pipe"] }));
}

/** A copy of this project with nothing installed or built. */
export function plainCheckout() {
  const copy = path.join(tempFolder(), "rotbench");
  const leftOut = new Set(
    [".git", "dist", "node_modules", "test/slow/node_modules"].map((name) => path.join(PROJECT, name)),
  );
  fs.cpSync(PROJECT, copy, { recursive: true, filter: (source) => !leftOut.has(source) });
  return copy;
}

const CI_PAGES = ["docs/guides/gate-pull-requests.md", "docs/reference/ci.md"]
  .map((page) => fs.readFileSync(path.join(PROJECT, page), "utf8"))
  .join("");

/** The text under a heading of those pages. */
export const section = (heading) => CI_PAGES.split(`\n## ${heading}\n`)[1].split("\n## ")[0];

/** The first code block under a heading. */
export function recipe(heading) {
  return /^```\w[^\n]*\n(.*?)^```/ms.exec(section(heading))[1];
}
