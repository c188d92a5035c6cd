// Several servers that remember into one vault.
import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { guardedVault } from "../support/guard.ts";
import { makeVault, note, PROJECT, snapshot } from "../support/vault.ts";
import { OPENING, piped, toolCall } from "./support/mcp.ts";

const FILES = { "MEMORY.md": "- [A](a.md) — a\n", "a.md": note("A.", "name: a\ndescription: a\ntype: project") };
const facts = (server: number) =>
  Array.from({ length: 30 }, (_, i) => `The user files each report as FACT${server}x${i}.`);
const calls = (texts: string[]) => [...OPENING, ...texts.map((text, i) => toolCall(i + 1, "remember", { text }))];

test.for([false, true])("every memory is stored and listed (history: %s)", async (hasHistory) => {
  const vault = hasHistory ? await guardedVault({ files: FILES }) : undefined;
  const dir = vault?.dir ?? makeVault(FILES);
  const args = vault ? [dir, "--key", vault.writerKey] : [dir];
  const servers = [1, 2, 3].map(facts);
  const runs = await Promise.all(servers.map((texts) => piped(args, calls(texts), vault?.env)));
  const read = (name: string) => fs.readFileSync(path.join(dir, name), "utf8");
  for (const [server, texts] of servers.entries())
    for (const [i, text] of texts.entries()) {
      const said = runs[server].reply(i + 1).result.content[0].text;
      expect(said).toMatch(/^Stored .* Listed it/);
      const name = said.split('"')[1];
      expect(read(name)).toContain(text);
      expect(read("MEMORY.md")).toContain(`](${name})`);
    }
  expect(fs.readdirSync(dir).filter((name) => !name.endsWith(".md"))).toEqual(hasHistory ? [".rotbench"] : []);
});

test("the lock of a server that was killed holds nobody up, and is cleared with its draft", async () => {
  const dir = makeVault(FILES);
  const NODE_OPTIONS = `--require ${JSON.stringify(path.join(PROJECT, "test/slow/support/stop-at-draft.cjs"))}`;
  const killed = await piped([dir], calls(["Glaze is on top."]), { NODE_OPTIONS, AT: "MEMORY.md", SIGNAL: "SIGKILL" });
  const strays = () => fs.readdirSync(dir).filter((name) => !name.endsWith(".md"));
  expect([killed.code, strays().length]).toEqual(["SIGKILL", 2]);
  expect((await piped([dir], calls(["Clay is below."]))).stdout).toContain("Listed it");
  expect(strays()).toEqual([]);
});

test("remember does not replace a note that it cannot decode", async () => {
  const dir = makeVault({ "a.md": Buffer.from("Caf\xe9 opens at six.\n", "latin1") });
  const before = snapshot(dir);
  const run = await piped([dir], [...OPENING, toolCall(1, "remember", { note: "a.md", text: "At seven." })]);
  expect(JSON.stringify(run)).toMatch(/save it as UTF-8/);
  expect(snapshot(dir)).toEqual(before);
});
