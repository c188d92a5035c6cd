// Each editor starts two threads, so the other tests of the server are in test/slow/.
import { expect, test } from "vitest";
import { BROKEN, CLAIM, opened, project } from "./support/lsp.ts";
import { commitAll, git } from "./support/project.ts";
import { expectRefusal, rotbench } from "./support/run.ts";
import { makeVault, snapshot } from "./support/vault.ts";

test.for([[], ["--socket=1"], ["--stdio", "--pipe", "p"], ["--node-ipc"]].map((flags) => ({ flags })))(
  "lsp $flags is refused",
  async ({ flags }) => expectRefusal(await rotbench(["lsp", ...flags]), /--stdio|Unknown argument/),
);

test("a keystroke is answered, other findings move with it or go with their text, and nothing is written", async () => {
  const dir = makeVault({ "a.md": "# A\n\nSee [undo](b.md#undo) first.\n", "b.md": "# B\n\n## Redo\n\nTag it.\n" });
  const before = snapshot(dir);
  const { buffer } = await opened(dir, "a.md");
  await buffer.replace("See", "🙂 [the steps](gone.md), then\nsee");
  expect(buffer.marks(await buffer.answer())).toEqual([BROKEN, "broken_anchor [undo](b.md#undo)"]);
  await buffer.replace("#undo", "#redo");
  expect(buffer.marks(await buffer.answer())).toEqual([BROKEN]);
  expect(snapshot(dir)).toEqual(before);
});

test("a proven repair is the preferred fix, and fits a text that was typed just now", async () => {
  const dir = project();
  git(dir, "mv", "src/auth.ts", "src/session.ts");
  commitAll(dir);
  const { buffer } = await opened(dir, "CLAUDE.md", `\ufeff${CLAIM.replaceAll("\n", "\r\n")}`);
  await buffer.replace("Project", "Project 😀\r\n\r\nWe sell tickets.");
  const [typed, actions] = [buffer.text(), await buffer.actions()];
  expect(actions.map(({ title, isPreferred }) => [title, isPreferred])).toEqual([
    ['Fix dead_code_reference: write "src/session.ts"', true],
    ["Waive dead_code_reference here with a comment", false],
  ]);
  await buffer.apply(actions[0]);
  await buffer.save();
  await buffer.settle();
  expect([buffer.text(), buffer.diagnostics()]).toEqual([typed.replace("auth.ts", "session.ts"), []]);
});
