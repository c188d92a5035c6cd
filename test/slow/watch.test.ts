import { once } from "node:events";
import readline from "node:readline";
import { expect, test } from "vitest";
import { start } from "../support/run.ts";
import { makeVault, writeFiles } from "../support/vault.ts";

test("--watch audits again after each change, also in a new folder, and Ctrl-C stops it", async () => {
  const vault = makeVault({ "a.md": "Ant.\n" });
  const child = start(["audit", "--watch", vault]);
  const lines = readline.createInterface({ input: child.stdout })[Symbol.asyncIterator]();
  async function summary(wanted) {
    for (let line = await lines.next(); !line.done; line = await lines.next())
      if (line.value.includes(wanted)) return line.value;
    return "the output ended";
  }
  expect(await summary("n=1")).toContain("0 warn");
  writeFiles(vault, { "new/b.md": "See [x](gone.md).\n" });
  expect(await summary("1 warn, n=2")).toMatch(/^Audit /);
  writeFiles(vault, { "new/b.md": "See [x](../a.md).\n" });
  expect(await summary("0 warn, n=2")).toMatch(/^Audit 100/);
  child.kill("SIGINT");
  expect((await once(child, "close"))[1]).toBe("SIGINT");
});
