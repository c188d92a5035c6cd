import fs from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";

const NAMES = ["chromium", "chromium-browser", "google-chrome"];
/** No calls home. */
const FLAGS = [
  "--disable-gpu",
  "--disable-quic",
  "--no-first-run",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
];

export const NO_BROWSER = `there is no ${NAMES.join(", ")} on the PATH, and ROTBENCH_BROWSER names no browser`;

export function findChromium() {
  const { ROTBENCH_BROWSER, PATH = "" } = process.env;
  const candidates = NAMES.flatMap((name) => PATH.split(path.delimiter).map((folder) => path.resolve(folder, name)));
  return ROTBENCH_BROWSER || candidates.find((file) => fs.existsSync(file));
}

export async function launchChromium() {
  const executablePath = findChromium();
  if (!executablePath) throw new Error(NO_BROWSER);
  const { chromium } = createRequire(new URL("../test/slow/package.json", import.meta.url))("playwright-core");
  return chromium.launch({ executablePath, args: FLAGS });
}
