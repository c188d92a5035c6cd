import fs from "node:fs";
import path from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { read, repaired } from "./support/fix.ts";
import { commitAll, git } from "./support/project.ts";
import { audit } from "./support/run.ts";
import { makeVault, writeFiles } from "./support/vault.ts";

/** Each thing's names, in the order in which it may take them. */
const NAMES = {
  folder: ["src/api", "src/routes", "src/http"],
  file: ["orders", "order-book", "purchases"],
  module: ["src/auth", "src/session", "src/login"],
  script: ["lint:js", "check", "style:all"],
  symbol: ["priceCrossing", "quoteCrossing", "fareForTrip"],
  heading: ["Undo", "Rolling back", "Going back a release"],
  version: ["4", "5", "6"],
};

const code = (topic) => Array.from({ length: 6 }, (_, i) => `export const ${topic}${i} = find(${i});\n`).join("");

const project = ({ folder, file, module, script, symbol, heading, version }) => ({
  "package.json": JSON.stringify({
    scripts: { [script]: "biome check" },
    dependencies: { express: `^${version}.1.0` },
  }),
  [`${folder}/${file}.ts`]: code("orders"),
  [`${folder}/users.ts`]: code("users"),
  [`${module}.ts`]: code("auth"),
  "src/fares.ts": `export function ${symbol}(km: number) {\n  return km * 3;\n}\n`,
  "docs/run.md": `# Runbook\n\n## ${heading}\n\nRevert the tag, and deploy again.\n`,
});

const SAYINGS = [
  ({ folder }) => `Handlers live in \`${folder}/\`.`,
  ({ folder, file }) => `Orders are served by \`${folder}/${file}.ts:2\`.`,
  ({ module, script }) => `Run \`npm run ${script}\` on \`${module}.ts\`.`,
  ({ module }) => `See [\`${module}.ts\`](${module}.ts).`,
  ({ module }) => `\`\`\`bash\nnode ./${module}.ts\n\`\`\``,
  ({ symbol }) => `Every price comes from \`${symbol}()\`.`,
  ({ heading }) => `Follow [the steps](docs/run.md#${heading.toLowerCase().replaceAll(" ", "-")}).`,
  ({ version }) => `The API is built on Express ${version}.`,
];

test("after random renames, one fix gives the note that its owner would write", async () => {
  const changes = fc.array(fc.subarray(Object.keys(NAMES), { minLength: 1 }), { minLength: 1, maxLength: 2 });
  const sayings = fc.shuffledSubarray(SAYINGS, { minLength: 4 });
  const [left, ending] = [fc.constantFrom("committed", "staged", "unstaged"), fc.constantFrom("\n", "\r\n")];
  const property = fc.asyncProperty(changes, sayings, left, ending, async (changes, sayings, left, ending) => {
    const names = Object.fromEntries(Object.entries(NAMES).map(([thing, [first]]) => [thing, first]));
    const memory = () => `# Project\n\n${sayings.map((say) => say(names)).join("\n\n")}\n`.replaceAll("\n", ending);
    const dir = makeVault({ ...project(names), "CLAUDE.md": memory() });
    for (const things of changes) {
      commitAll(dir);
      for (const thing of things) names[thing] = NAMES[thing][NAMES[thing].indexOf(names[thing]) + 1];
      fs.rmSync(path.join(dir, "src"), { recursive: true });
      writeFiles(dir, project(names));
    }
    if (left === "committed") commitAll(dir);
    if (left === "staged") git(dir, "add", "--all");
    await repaired({}, { dir });
    expect(read(dir, "CLAUDE.md")).toBe(memory());
    expect((await audit(dir)).findings).toEqual([]);
  });
  await fc.assert(property, { numRuns: 12, endOnFailure: true });
});
