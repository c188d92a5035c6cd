// Real editors, set up with the very lines of docs/reference/editors.md.
import { spawn } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { createProtocolConnection } from "vscode-languageserver-protocol/node";
import { commitFiles } from "../support/project.ts";
import { CLI, finished, start } from "../support/run.ts";
import { makeVault, PROJECT, tempFolder, writeFiles } from "../support/vault.ts";
import { needPrograms } from "./support/ci.ts";

const PAGE = fs.readFileSync(path.join(PROJECT, "docs/reference/editors.md"), "utf8");
const setUp = (lang) => new RegExp(`^\`\`\`${lang} \\S+\n(.*?)^\`\`\``, "ms").exec(PAGE)[1];
const claim = (file) => `# Project\n\n😀 Sessions are checked in \`${file}\`.\n`;

function project() {
  const dir = makeVault();
  commitFiles(dir, { "CLAUDE.md": claim("src/auth.ts"), "src/auth.ts": "export const ttl = 60;\n", "src/main.ts": "" });
  return dir;
}

/** An empty home folder with these settings, and the build on the PATH. */
function environment(files) {
  const home = writeFiles(tempFolder(), {
    ...files,
    "bin/rotbench": `#!/bin/sh\nexec "${process.execPath}" "${CLI}" "$@"\n`,
  });
  fs.chmodSync(path.join(home, "bin/rotbench"), 0o755);
  return { HOME: home, PATH: `${home}/bin${path.delimiter}${process.env.PATH}`, LANG: "C.UTF-8", TERM: "xterm" };
}

const SESSION = `
local seen = {}
local function await(ready) assert(vim.wait(60000, ready, 20), "timed out after " .. vim.inspect(seen)) end
local function marks(count)
  await(function() return #vim.diagnostic.get(0) == count end)
  for _, d in ipairs(vim.diagnostic.get(0)) do
    table.insert(seen, d.code .. " " .. vim.api.nvim_buf_get_text(0, d.lnum, d.col, d.end_lnum, d.end_col, {})[1])
  end
end

vim.cmd.edit("CLAUDE.md")
vim.cmd("normal! GoSee [the steps](gone.md).")
marks(1)
vim.cmd("normal! dd")
marks(0)

vim.system({ "git", "mv", "src/auth.ts", "src/session.ts" }):wait()
marks(1)
vim.fn.search("auth")
vim.cmd.normal("K")
await(function() return #vim.api.nvim_list_wins() == 2 end)
table.insert(seen, vim.api.nvim_buf_get_lines(vim.api.nvim_win_get_buf(vim.api.nvim_list_wins()[2]), 0, 1, true)[1])

vim.ui.select = function(items, _, choose) choose(items[1]) end
vim.cmd.normal("gra")
marks(0)
vim.cmd("silent write")
io.stdout:write(vim.json.encode(seen))
`;

test("Neovim shows a finding as you type and after a rename, explains it, and mends it", async ({ skip }) => {
  needPrograms(skip, "nvim");
  const [cwd, env] = [project(), environment({ "init.lua": setUp("lua"), "session.lua": SESSION })];
  const args = ["--headless", "-u", `${env.HOME}/init.lua`, "-l", `${env.HOME}/session.lua`];
  const { code, stdout, stderr } = await finished(spawn("nvim", args, { cwd, env, stdio: ["ignore", "pipe", "pipe"] }));
  expect(code, stderr).toBe(0);
  expect(JSON.parse(stdout)).toEqual([
    "broken_link [the steps](gone.md)",
    "dead_code_reference src/auth.ts",
    "rotbench fail: `dead_code_reference`",
  ]);
  expect(fs.readFileSync(path.join(cwd, "CLAUDE.md"), "utf8")).toBe(claim("src/session.ts"));
});

test("Helix shows a finding, and mends it", async ({ skip }) => {
  needPrograms(skip, "hx", "script");
  const [cwd, env] = [project(), environment({ ".config/helix/languages.toml": setUp("toml") })];
  commitFiles(cwd, { "src/auth.ts": null, "src/session.ts": "export const ttl = 60;\n" });
  // Helix needs a terminal, which `script` gives it.
  const helix = spawn("script", ["-qec", "stty cols 160 rows 24; hx CLAUDE.md:3:32", "/dev/null"], { cwd, env });
  onTestFinished(() => void helix.kill());
  let screen = "";
  helix.stdout.on("data", (chunk) => (screen += chunk));
  const shows = (text) => expect.poll(() => screen, { timeout: 60_000 }).toContain(text);
  await shows("renamed");
  helix.stdin.write(" a");
  await shows("Waive");
  helix.stdin.write("\r:write\r");
  await expect
    .poll(() => fs.readFileSync(path.join(cwd, "CLAUDE.md"), "utf8"), { timeout: 60_000 })
    .toBe(claim("src/session.ts"));
  helix.stdin.write(":quit\r");
});

test.for([
  ["is shut down", 0],
  ["loses its input", 1],
])("with the arguments for Zed, a server that %s ends with exit %i", async ([, code]) => {
  const server = start(JSON.parse(setUp("json")).lsp.marksman.binary.arguments, { stdio: "pipe" });
  const ended = new Promise((resolve) => server.on("exit", resolve));
  const client = createProtocolConnection(server.stdout, server.stdin);
  const published = new Promise((resolve) => client.onNotification("textDocument/publishDiagnostics", resolve));
  client.listen();
  const rootUri = `file://${makeVault({ "a.md": "# A\n\nSee [the steps](gone.md).\n" })}`;
  await client.sendRequest("initialize", { processId: process.pid, rootUri, capabilities: {} });
  await client.sendNotification("initialized", {});
  expect(await published).toMatchObject({ diagnostics: [{ code: "broken_link" }] });
  if (code === 0) await client.sendRequest("shutdown").then(() => client.sendNotification("exit"));
  else server.stdin.end();
  expect(await ended).toBe(code);
});
