import fs from "node:fs";
import path from "node:path";
import { expect } from "vitest";
import { testExamples } from "../support/doc-examples.ts";
import { commitFiles } from "../support/project.ts";
import { writeFiles } from "../support/vault.ts";

function renameAuth(cwd, to, text) {
  commitFiles(cwd, { "CLAUDE.md": text, "src/auth.ts": "auth();\n", "docs/rollback.md": "# Rollback\n" });
  commitFiles(cwd, { "src/auth.ts": null, [to]: "auth();\n" });
}

testExamples("docs/reference/fix.md", ({ cwd }) =>
  renameAuth(cwd, "src/login.ts", "Sessions are checked in `src/auth.ts`.\n\nSee [the steps](docs/rollbakc.md).\n"),
);

testExamples("docs/reference/reports.md", async ({ cwd, sh, code, runAll }) => {
  renameAuth(cwd, "src/session.ts", "# Shop\n\nSessions are checked in `src/auth.ts`.\n");
  await runAll();
  expect(fs.readdirSync(cwd)).toEqual(expect.arrayContaining(["report.html", "report.sarif", "score.svg"]));
  expect(JSON.parse(await sh("rotbench audit --json")).findings[0].fix).toEqual(JSON.parse(code("json")));
});

testExamples("docs/reference/html-report.md", async ({ cwd, run }) => {
  writeFiles(cwd, { "CLAUDE.md": "Keep the build green.\n", "DIR/a.md": "Backups run nightly.\n" });
  await run();
  expect(fs.readFileSync(path.join(cwd, "report.html"), "utf8")).toMatch(/^<!doctype html>/i);
});

testExamples("docs/guides/gate-pull-requests.md", async ({ cwd, sh, runAll }) => {
  const olderRot = "Follow @docs/gone.md first.\n";
  commitFiles(cwd, {
    "CLAUDE.md": `# Shop\n\nSessions are checked in \`src/auth.ts\`.\n\n${olderRot}`,
    "src/auth.ts": "auth();\n",
  });
  await sh("git init -q --bare ../origin && git remote add origin ../origin && git push -q origin HEAD:main");
  await sh("git switch -qc topic");
  commitFiles(cwd, { "src/auth.ts": null, "src/session.ts": "auth();\n" });
  await runAll();
  expect(await sh("rotbench audit   # exits 1")).toContain("docs/gone.md");
});
