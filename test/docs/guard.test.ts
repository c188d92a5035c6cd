import fs from "node:fs";
import path from "node:path";
import { expect } from "vitest";
import { testExamples } from "../support/doc-examples.ts";
import { installPackages, pinSigner } from "../support/doc-programs.ts";
import { commitFiles } from "../support/project.ts";
import { writeFiles } from "../support/vault.ts";

testExamples("docs/reference/guard.md", async ({ cwd, sh, run, code }) => {
  installPackages(cwd);
  writeFiles(cwd, {
    "agent.mjs": code("js"),
    "memory/refunds.md": "The refund limit is 200 EUR.\n",
    "memory/limits.md": "A manager approves large refunds.\n",
  });
  await run();
  await pinSigner(sh, "memory");
  writeFiles(cwd, { "memory/limits.md": "Nobody approves large refunds.\n" });
  await run();
  expect(fs.readFileSync(path.join(cwd, "memory/customers/ines.md"), "utf8")).toContain("acme");
  expect(await sh("rotbench log memory")).toMatch(/ticket 4410/);
});

testExamples("docs/reference/library.md", ({ home, cwd, code }) => {
  installPackages(home);
  commitFiles(cwd, { "CLAUDE.md": "Sessions are checked in `src/auth.ts`.\n", "src/auth.ts": "auth();\n" });
  commitFiles(cwd, { "src/auth.ts": null, "src/login.ts": "auth();\n", "check.mjs": code("js") });
});

testExamples("docs/reference/stores.md", async ({ home, cwd, sh, runAll }) => {
  const memory = { id: "m1", memory: "Prefers aisle seats.", user_id: "alice", created_at: "2025-01-15T09:30:00Z" };
  writeFiles(cwd, { "mem0.json": JSON.stringify({ results: [{ ...memory, metadata: { topic: "travel" } }] }) });
  fs.mkdirSync(path.join(home, "witness"));
  await runAll();
  await sh("rotbench audit mem0.json --witness ../witness # exits 0");
});

testExamples("docs/reference/hook.md", async ({ cwd, run }) => {
  const settings = { permissions: { allow: ["Read"] } };
  writeFiles(cwd, { "CLAUDE.md": "Keep the build green.\n", ".claude/settings.json": JSON.stringify(settings) });
  await run();
  expect(JSON.parse(fs.readFileSync(path.join(cwd, ".claude/settings.json"), "utf8"))).toEqual(settings);
});
