import fs from "node:fs";
import path from "node:path";
import remarkGfm from "remark-gfm";
import remarkParse from "remark-parse";
import { unified } from "unified";
import { expect, test } from "vitest";
import { recordedVault } from "../support/history.ts";
import { BROKEN, CLAIM, eventually, LINK, openEditor, opened, project, uriOf } from "../support/lsp.ts";
import { commitAll, git } from "../support/project.ts";
import { makeVault, manyNotes, writeFiles } from "../support/vault.ts";

const TOKEN = `ghp_${"x7Kq2Lm9Zp4Rt8Vw1Bn6Cd3Fg5Hj0Ys2AeU9"}`;

test("an unsaved edit shows in other notes, until its buffer is closed", async () => {
  const dir = makeVault({ "a.md": "# A\n\nSee [undo](b.md#undo).\n", "b.md": "# B\n\n## Undo\n\nRevert the tag.\n" });
  const { buffer, checksIn } = await opened(dir, "b.md");
  await buffer.replace("Undo", "Redo");
  await eventually(() => checksIn(dir, "a.md")).toEqual(["broken_anchor"]);
  await buffer.close();
  await eventually(() => checksIn(dir, "a.md")).toEqual([]);
});

test("a note that is not on disk yet is checked, and mends the links to it", async () => {
  const dir = makeVault({ "a.md": "# A\n\nSee [the plan](plans/new.md).\n" });
  const { buffer, checksIn } = await opened(dir, "plans/new.md", LINK);
  expect([buffer.marks(), checksIn(dir, "a.md") ?? []]).toEqual([[BROKEN], []]);
  await buffer.close();
  await eventually(() => [checksIn(dir, "plans/new.md"), checksIn(dir, "a.md")]).toEqual([[], ["broken_link"]]);
});

test("a claim is checked while the typing goes on", async () => {
  const dir = project();
  git(dir, "mv", "src/auth.ts", "src/session.ts");
  commitAll(dir);
  const { buffer } = await opened(dir, "CLAUDE.md", CLAIM.replace("auth", "session"));
  await buffer.replace("session.ts", "auth.ts");
  await eventually(async () => {
    await buffer.edit(buffer.text().length, buffer.text().length, " ");
    return buffer.marks(await buffer.answer());
  }).toEqual(["dead_code_reference src/auth.ts"]);
});

test("a rename, a commit and a checkout show with no word from the editor, in a note that is not open", async () => {
  const dir = project();
  const first = git(dir, "rev-parse", "HEAD");
  const { published } = await openEditor([dir]);
  const said = () =>
    published
      .at(-1)
      ?.diagnostics.map(({ message }) => message)
      .join();
  fs.renameSync(path.join(dir, "src/auth.ts"), path.join(dir, "src/session.ts"));
  await eventually(said).toContain("an uncommitted change");
  const commit = commitAll(dir);
  await eventually(said).toContain(`commit ${commit}`);
  git(dir, "checkout", first);
  await eventually(said).toBe("");
  expect(new Set(published.map(({ uri }) => uri))).toEqual(new Set([uriOf(dir, "CLAUDE.md")]));
});

test("a note is watched even where git ignores it", async () => {
  const dir = project({ ".gitignore": ".claude/\n", ".claude/rules/own.md": "Use tabs.\n" });
  const { checksIn } = await opened(dir, "CLAUDE.md");
  writeFiles(dir, { ".claude/rules/own.md": LINK });
  await eventually(() => checksIn(dir, ".claude/rules/own.md")).toContain("broken_link");
});

test("a folder that is removed and made again is still watched, and a buffer does not stand in for its removed file", async () => {
  const dir = makeVault({ "a.md": "# A\n\nSee [b](sub/b.md).\n", "sub/b.md": "# B\n\nTag it.\n" });
  const { checksIn } = await opened(dir, "sub/b.md");
  fs.rmSync(path.join(dir, "sub"), { recursive: true });
  writeFiles(dir, { "sub/c.md": LINK });
  await eventually(() => [checksIn(dir, "a.md"), checksIn(dir, "sub/c.md")]).toEqual([
    ["broken_link"],
    ["broken_link"],
  ]);
  fs.rmSync(path.join(dir, "sub/c.md"));
  await eventually(() => checksIn(dir, "sub/c.md")).toEqual([]);
});

const LONG = `[${"very ".repeat(40)}long\nlabel](gone.md)`;
const WRITTEN = `😀 ${LONG} and 𝒳 [the steps](lost.md), [again](lost.md)\n\nMore.\n`;

test.for([
  ["LF", WRITTEN, WRITTEN],
  ["CRLF", WRITTEN.replaceAll("\n", "\r\n"), WRITTEN.replaceAll("\n", "\r\n")],
  ["a BOM that the editor hides", `\ufeff${WRITTEN}`, WRITTEN],
  ["a BOM that the editor sends", `\ufeff${WRITTEN}`, `\ufeff${WRITTEN}`],
  ["UTF-16", Buffer.from(`\ufeff${WRITTEN}`, "utf16le"), WRITTEN],
])("ranges are exact with %s", async ([, saved, text]) => {
  const { buffer } = await opened(makeVault({ "a.md": saved }), "a.md", text);
  const links = (list) => list.filter(({ code }) => code === "broken_link");
  const marks = (list) => buffer.marks(links(list)).map((mark) => mark.replace("\r", ""));
  const expected = [`broken_link ${LONG}`, "broken_link [the steps](lost.md)"];
  expect(marks(buffer.diagnostics())).toEqual(expected);
  await buffer.replace("😀", "😀🧪");
  const answer = await buffer.answer();
  expect(marks(answer)).toEqual(expected);
  const [{ location, message }] = links(answer)[1].relatedInformation;
  expect(buffer.marks([{ code: message, range: location.range }])).toEqual(["here too [again](lost.md)"]);
});

test("opening a note changes nothing, though the editor hides its encoding, and an edit is unrecorded", async () => {
  const files = { "a.md": "\ufeff# A\r\n\r\nTag it.\r\n", "b.md": Buffer.from("# B\n\nCafé au lait.\n", "latin1") };
  const { dir } = await recordedVault({ files });
  const { buffer, open } = await opened(dir, "a.md", "# A\n\nTag it.\n");
  const old = await open(path.join(dir, "b.md"), "# B\n\nCafé au lait.\n");
  await old.settle();
  expect([buffer.marks(), old.diagnostics().map(({ code }) => code)]).toEqual([[], ["encoding"]]);
  await buffer.replace("Tag", "Ship");
  await buffer.settle();
  expect(buffer.diagnostics().map(({ code }) => code)).toEqual(["unrecorded_change"]);
});

test("a note that is opened through a symlink has its file's findings", async () => {
  const dir = makeVault({ "AGENTS.md": LINK });
  fs.symlinkSync("AGENTS.md", path.join(dir, "CLAUDE.md"));
  const { buffer } = await opened(dir, "CLAUDE.md");
  expect(buffer.marks()).toEqual([BROKEN]);
  await buffer.replace("gone.md", "AGENTS.md");
  expect(await buffer.answer()).toEqual([]);
});

test("files that are not memory, and a project with none, are silent until memory is written", async () => {
  const code = { "package.json": "{}", "src/a.ts": "", "src/b.ts": "", "README.md": LINK };
  const dir = makeVault(code);
  const { buffer, open, published, messages } = await opened(dir, "README.md");
  await open("", LINK, "untitled:Untitled-1");
  await open(path.join(dir, "src/a.ts"), `const token = "${TOKEN}";`);
  expect(published).toEqual([]);
  const memory = await open(path.join(dir, "AGENTS.md"), LINK);
  await memory.settle();
  await buffer.replace("See", "Read");
  await buffer.settle();
  expect(memory.marks()).toEqual([BROKEN]);
  expect([new Set(published.map(({ uri }) => uri)), messages]).toEqual([new Set([uriOf(dir, "AGENTS.md")]), []]);
});

test("workspace folders come and go, and with none a note is checked in the project around it", async () => {
  const [one, two, loose] = [makeVault({ "a b.md": LINK }), makeVault({ "b.md": LINK }), project()];
  const { client, checksIn } = await openEditor([one]);
  const change = (added, removed) =>
    client.sendNotification("workspace/didChangeWorkspaceFolders", {
      event: { added: added.map((dir) => ({ uri: uriOf(dir) })), removed: removed.map((dir) => ({ uri: uriOf(dir) })) },
    });
  const both = () => [checksIn(one, "a b.md"), checksIn(two, "b.md")];
  await change([two], []);
  await eventually(both).toEqual([["broken_link"], ["broken_link"]]);
  await change([], [one]);
  await eventually(both).toEqual([[], ["broken_link"]]);

  fs.rmSync(path.join(loose, "src/auth.ts"));
  const buffer = await (await openEditor([])).open(path.join(loose, "CLAUDE.md"));
  expect(buffer.marks(await buffer.answer())).toEqual(["dead_code_reference src/auth.ts"]);
});

test("a bad configuration is told once, and mending it brings the findings back", async () => {
  const dir = makeVault({ "a.md": LINK, ".rotbench/config.yaml": "levels:\n  broken_lnk: off\n" });
  const { buffer, messages } = await opened(dir, "a.md");
  await buffer.replace("See", "Read");
  await buffer.settle();
  expect(messages).toEqual([expect.stringMatching(/^rotbench: .*config\.yaml.*broken_lnk/)]);
  writeFiles(dir, { ".rotbench/config.yaml": "levels:\n  broken_link: fail\n" });
  await eventually(() => buffer.diagnostics()).toMatchObject([
    { code: "broken_link", severity: 1, source: "rotbench" },
  ]);
});

test("hover explains a finding, with secrets masked and the vault's words as text", async () => {
  const text = `# A\n\nThe token is ${TOKEN}\n\n<!-- rotbench-disable-line x\`![i](p.png)<b>**y** -- why -->\n`;
  const { buffer, published } = await opened(makeVault({ "a.md": text }), "a.md");
  const [secret, comment] = [await buffer.hover(TOKEN), await buffer.hover("p.png")];
  expect(secret.contents.value).toMatch(/^rotbench fail: `secret`.*To mend it/s);
  expect(JSON.stringify([secret, published, await buffer.actions()])).not.toContain(TOKEN.slice(8, 24));
  expect(comment.contents.value).toContain("p.png");
  const types = (node) => [node.type, ...(node.children ?? []).flatMap(types)];
  const tree = unified().use(remarkParse).use(remarkGfm).parse(comment.contents.value);
  expect(new Set(types(tree))).toEqual(new Set(["root", "paragraph", "text", "inlineCode"]));
  expect(await buffer.hover("# A")).toBeNull();
});

const waiver = (scope) => `<!-- rotbench-disable-${scope} broken_link -- say why here -->`;

test.for([
  ["a paragraph", "# A\n\n§One\ntwo [x](gone.md).\n", `${waiver("next-line")}\n`],
  ["CRLF", "# A\r\n\r\n§See [x](gone.md).\r\n", `${waiver("next-line")}\r\n`],
  ["a list", "# A\n\n1. One\n§2. See [x](gone.md).\n", `   ${waiver("next-line")}\n`],
  ["a quotation", "# A\n\n§> See [x](gone.md).\n", `> ${waiver("next-line")}\n`],
  ["a table", "| a | b |\n| - | - |\n| [x](gone.md) | c§ |\n", ` ${waiver("line")}`],
])("a comment waives a finding in %s", async ([, text, comment]) => {
  const { buffer } = await opened(makeVault({ "a.md": text.replace("§", "") }), "a.md");
  await buffer.apply((await buffer.actions()).find(({ title }) => title === "Waive broken_link here with a comment"));
  expect([buffer.text(), await buffer.answer()]).toEqual([text.replace("§", comment), []]);
  await buffer.settle();
  expect(buffer.diagnostics()).toEqual([]);
});

test("a finding in frontmatter is waived for the file, and a secret not at all", async () => {
  const { buffer } = await opened(makeVault({ "a.md": `---\nupdated: 2999-01-01\n---\nUse ${TOKEN}\n` }), "a.md");
  const waivers = (await buffer.actions()).filter(({ title }) => title.startsWith("Waive"));
  expect(waivers.map(({ title }) => title)).toEqual(["Waive future_date in this file with a comment"]);
  await buffer.apply(waivers[0]);
  expect(buffer.marks(await buffer.answer())).toEqual([`secret ${TOKEN}`]);
});

test("history judges an unsaved edit, also where the workspace is a part of the repository", async () => {
  const dir = project({
    "app/CLAUDE.md": "# App\n\nSee [undo](AGENTS.md#undo).\n",
    "app/AGENTS.md": "## Undo\n\nRevert.\n",
  });
  const { buffer, open } = await opened(path.join(dir, "app"), "AGENTS.md");
  const linking = await open(path.join(dir, "app/CLAUDE.md"));
  await buffer.replace("Undo", "Rolling back");
  await buffer.settle();
  expect(linking.diagnostics()).toMatchObject([
    { severity: 1, message: expect.stringContaining("an uncommitted change") },
  ]);
});

test("at most 500 closed notes show their findings, and any other does once it is opened", async () => {
  const dir = makeVault({ ...manyNotes(502, "See [the steps](gone.md).\n"), "a.md": "Tag it.\n" });
  const { published, open } = await opened(dir, "a.md");
  expect(published.filter(({ diagnostics }) => diagnostics.length > 0)).toHaveLength(500);
  const last = await open(path.join(dir, "n501.md"));
  expect(last.marks(await last.answer())).toContain(BROKEN);
});
