// test/support/doc-examples.ts says how a block is marked and run. The pages in docs/checks are generated from
// examples that examples.test.ts runs.
import fs from "node:fs";
import path from "node:path";
import fastGlob from "fast-glob";
import { expect, test } from "vitest";
import { blocksOf, readPage } from "./support/doc-examples.ts";
import { PROJECT } from "./support/vault.ts";

const find = (...patterns) => fastGlob.sync(patterns, { cwd: PROJECT, ignore: ["docs/checks", "**/node_modules"] });
const TESTS = find("test/**/*.test.ts").map(readPage).join("");

function isCovered(page, { meta }) {
  if (!meta) return TESTS.includes(`testExamples("${page}"`);
  const file = `test/${/^test=(\S+)$/.exec(meta)?.[1]}.test.ts`;
  return meta === "no-example" || (fs.existsSync(path.join(PROJECT, file)) && readPage(file).includes(page));
}

test.for(find("README.md", "docs/**/*.md"))("a test covers every example of %s", (page) => {
  expect(blocksOf(page).flatMap((block) => (isCovered(page, block) ? [] : block.place))).toEqual([]);
});
