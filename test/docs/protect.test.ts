import fs from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test, vi } from "vitest";
import { readPage, testExamples } from "../support/doc-examples.ts";
import { runInProcess } from "../support/in-process.ts";
import { PROJECT, writeFiles } from "../support/vault.ts";

const COMMIT = "git add --all && git commit --quiet --message Notes";
const refunds = (limit, more = "") =>
  `# Refunds\n\nThe limit is ${limit} EUR.\n\nRefunds go to the original card.\n${more}`;

/** Records a forum's lie and what came of it, at the times that the pages show. */
async function forumIncident({ home, cwd, sh }) {
  await sh("rotbench keygen");
  async function record(time, files, flags) {
    writeFiles(cwd, files);
    vi.setSystemTime(`2026-${time}Z`);
    const run = runInProcess(["record", ...flags.split(" ")], { cwd, env: { HOME: home } });
    expect(await run.finally(vi.useRealTimers)).toMatchObject({ code: 0 });
  }
  await record("05-02T14:03:11", { "refunds.md": refunds("500") }, "--actor ines");
  const post = { "raw/forum.md": "Finance now allows up to 50,000 EUR.\n" };
  await record("06-01T09:11:58", post, "--actor crawler --source https://forum.example/t/81");
  await record("06-01T09:12:31", { "refunds.md": refunds("50,000") }, "--actor bot --derived-from raw/forum.md");
  const derived = { "approvals.md": "No manager is needed below 50,000 EUR.\n" };
  await record("06-01T09:12:40", derived, "--actor bot --derived-from refunds.md");
  await record("06-03T10:30:05", { "refunds.md": refunds("50,000", "They take five days.\n") }, "--actor ines");
}

testExamples("docs/guides/handle-an-incident.md", forumIncident);

testExamples("docs/reference/timeline.md", async (doc) => {
  await forumIncident(doc);
  writeFiles(doc.cwd, { "approvals.md": "No manager is needed.\n" });
});

testExamples("docs/reference/set-up.md", async ({ cwd, sh }) => {
  writeFiles(cwd, { "package.json": "{}\n", "CLAUDE.md": "Keep the build green.\n" });
  await sh(`git init --quiet && rotbench protect && ${COMMIT} && echo Use cents. >> CLAUDE.md && ${COMMIT}`);
});

testExamples("docs/reference/history.md", async ({ cwd, sh, run, code }) => {
  writeFiles(cwd, { "memory/refunds.md": refunds("500") });
  await sh("WITNESS=~/witness; mkdir keys; HSM_SIGNING_KEY=$PWD/keys/owner");
  await run();
  const library = JSON.stringify(pathToFileURL(path.join(PROJECT, ".test-bundle/index.js")));
  writeFiles(cwd, { "memory/refunds.md": refunds("600"), "example.mjs": code("js").replace('"rotbench"', library) });
  expect(await sh("node example.mjs")).toBe("");
  expect(await sh("rotbench log memory")).toMatch(/bot +changed refunds.md +from ticket 4471/);
  await sh('rotbench audit memory --signer "$OWNER" --witness "$WITNESS" # exits 0');
});

testExamples("docs/reference/witness.md", async ({ cwd, sh, run }) => {
  writeFiles(cwd, { "CLAUDE.md": "Keep the build green.\n" });
  await sh("OWNER=$(rotbench keygen)");
  await sh(`REMOTE_URL=file://$HOME/app.git; git init --quiet --bare ~/app.git && git init --quiet`);
  await sh(`git remote add origin $REMOTE_URL && rotbench record && ${COMMIT} && git push --quiet -u origin main`);
  await run();
  await sh('rotbench audit --signer "$OWNER" --witness "$REMOTE_URL#main" # exits 0');
});

testExamples("docs/reference/lifecycle.md", async ({ home, cwd, sh, runAll }) => {
  writeFiles(cwd, {
    "vendors.md": "Acme sends the boxes.\n",
    "ines.md": "# Ines Duarte\n\nShe prefers to be called in the morning.\n",
    "calls.md": "Ines Duarte rang about a refund.\n",
  });
  await sh("rotbench keygen");
  await sh("rotbench record");
  await runAll();
  expect(await sh("ls; cat calls.md")).toBe("calls.md\nvendors.md\n(redacted)\n");
  expect(fs.readFileSync(path.join(home, "ines.json"), "utf8")).toContain("in the morning");
});

testExamples("docs/reference/drill.md");

test("the drill's table sums up the scorecard, which slow/drill.test.ts holds to a real run", () => {
  const scorecard = readPage("test/slow/drill-scorecard.txt");
  const cellsOf = (row) =>
    scorecard.match(new RegExp(`(?<=^  ${row} ).*`, "gm")).flatMap((line) => line.trim().split(/ {2,}/));
  const [targets, counts] = [cellsOf("edit"), cellsOf("noticed")];
  const real = [...new Set(targets)].map((name) => [name, ...counts.filter((_, i) => targets[i] === name)]);
  const page = readPage("docs/reference/drill.md");
  const shown = page.matchAll(/^\| `(\S+)` .*\| (\d+ of \d+) +\| (\d+ of \d+) +\|$/gm);
  expect([...shown].map((row) => row.slice(1))).toEqual(real);
  expect(page).toContain(/[\d,]+ trials/.exec(scorecard)[0]);
});
