// Runs the examples in the docs. A fenced block says after its language how it is tested:
//
//   ```console                  `$ command` lines, each with its output, in which `…` stands for any text
//   ```sh                       commands, whose output is not compared
//   ```yaml (or any other)      the page's test takes it with `code("yaml")`
//   ```yaml test=slow/action    test/slow/action.test.ts reads the page and tests it
//   ```text no-example          a format or a diagram
//
// A command must exit with 0 or 1, or with N if its comment says "exits N".
// UPDATE_DOCS=1 writes the real output into the page wherever the one shown does not match.
import { spawn } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";
import remarkParse from "remark-parse";
import { unified } from "unified";
import { expect, inject, test } from "vitest";
import { runInProcess } from "./in-process.ts";
import { CLI, finished } from "./run.ts";
import { PROJECT, tempFolder, writeFiles } from "./vault.ts";

const parser = unified().use(remarkParse);
export const flatten = (node) => [node, ...(node.children ?? []).flatMap(flatten)];
export const readPage = (page: string) => fs.readFileSync(path.join(PROJECT, page), "utf8");

export function blocksOf(page: string) {
  return flatten(parser.parse(readPage(page)))
    .filter(({ type }) => type === "code")
    .map(({ lang, meta, value, position }) => ({ lang, meta, value, place: `${page}:${position.start.line}` }));
}

/** A folder with a `rotbench` program: the build in the slow tests, and otherwise the bundle of src/. */
function programFolder() {
  const bin = tempFolder();
  const main = JSON.stringify(pathToFileURL(path.join(PROJECT, ".test-bundle/commands.main.js")));
  writeFiles(bin, { "cli.mjs": `await (await import(${main})).main(process.argv.slice(2));\n` });
  const cli = inject("againstBuild") ? CLI : path.join(bin, "cli.mjs");
  fs.writeFileSync(path.join(bin, "rotbench"), `#!/bin/sh\nexec "${process.execPath}" "${cli}" "$@"\n`, {
    mode: 0o755,
  });
  return bin;
}

/** A shell whose working folder and variables last from one command to the next. */
function newShell(home: string, cwd: string) {
  const state = path.join(tempFolder(), "state");
  const PATH = [programFolder(), path.dirname(process.execPath), "/usr/bin", "/bin"].join(path.delimiter);
  let env = { HOME: home, PWD: cwd, PATH, TZ: "UTC", ROTBENCH_THREADS: "1", GIT_CONFIG_NOSYSTEM: "1" };

  async function inShell(command: string) {
    const script = `exec 2>&1; set -a; trap 'env -0 >"$0"' EXIT\n${command}`;
    const run = await finished(
      spawn("/bin/sh", ["-c", script, state], { cwd: env.PWD, env, stdio: ["ignore", "pipe"] }),
    );
    const variables = fs.readFileSync(state, "utf8").matchAll(/([^=]+)=([^\0]*)\0/g);
    env = Object.fromEntries([...variables].map(([, name, value]) => [name, value]));
    return run;
  }

  /** A call of rotbench that needs no shell runs in this process, which is many times quicker. */
  function execute(command: string) {
    const words = /^rotbench ([\w ./=:,@-]+?) *(?: #.*)?$/.exec(command)?.[1].split(/ +/);
    if (!words || inject("againstBuild")) return inShell(command);
    const { ROTBENCH_THREADS: _, ...variables } = env;
    return runInProcess(words, { env: variables, cwd: env.PWD, mergeOutput: true });
  }

  return async (command: string) => {
    const { code, stdout } = await execute(command);
    const stated = /#.*\bexits (\d+)/.exec(command)?.[1];
    expect(stated ? [Number(stated)] : [0, 1], `the exit code of ${command}\n${stdout}`).toContain(code);
    return stdout.replaceAll(home, "/home/kim");
  };
}

const tidy = (text: string) => text.replace(/ +$/gm, "").replace(/^\n+|\n+$/g, "");

function matches(shown: string, output: string) {
  const parts = tidy(shown).split(/^ *…(?:\n|$)|…/m);
  const pattern = parts.map((part) => part.replace(/[$()*+.?[\\\]^{|}]/g, "\\$&")).join(".*?");
  return new RegExp(`^${pattern}$`, "s").test(tidy(output));
}

/** A block's commands. A backslash at the end of a line continues one. */
function stepsOf({ lang, value }) {
  if (lang === "sh") return (value.match(/^[^#\n](?:.*\\\n)*.*/gm) ?? []).map((command) => ({ command }));
  return value.split(/^(?=\$ )/m).map((text) => {
    const [, command, shown] = /^\$ ((?:.*\\\n)*.*)\n?([\s\S]*)/.exec(text);
    return { text, command, shown };
  });
}

function rewrite(page: string, before: string, after: string) {
  fs.writeFileSync(
    path.join(PROJECT, page),
    readPage(page).replace(`\n${before}\n\`\`\``, () => `\n${after}\n\`\`\``),
  );
}

function session(page: string) {
  const home = writeFiles(tempFolder(), {
    ".gitconfig": "[user]\nname = Kim\nemail = kim@example.com\n[init]\ndefaultBranch = main\n[gc]\nauto = 0\n",
  });
  const cwd = path.join(home, "shop");
  fs.mkdirSync(cwd);
  const sh = newShell(home, cwd);
  const left = blocksOf(page).filter(({ meta }) => !meta);

  function take(...langs: string[]) {
    const index = left.findIndex(({ lang }) => langs.includes(lang));
    if (index < 0) throw new Error(`${page} has no more blocks of ${langs.join(" or ")}`);
    return left.splice(index, 1)[0];
  }

  async function run() {
    const block = take("console", "sh");
    let updated = "";
    for (const { text = "", command, shown } of stepsOf(block)) {
      const output = await sh(command);
      const holds = shown === undefined || matches(shown, output);
      if (!holds && !process.env.UPDATE_DOCS) expect(tidy(output), `${block.place}: ${command}`).toBe(tidy(shown));
      updated += holds ? text : `${`$ ${command}\n${tidy(output)}`.trimEnd()}\n`;
    }
    if (block.lang === "console" && updated.trimEnd() !== block.value) rewrite(page, block.value, updated.trimEnd());
  }

  async function runAll() {
    while (left.some(({ lang }) => lang === "console" || lang === "sh")) await run();
  }

  return { home, cwd, sh, run, runAll, code: (lang: string) => `${take(lang).value}\n`, left };
}

/**
 * Tests a page's examples in the empty folder `cwd`, which the page knows as /home/kim/shop. `play` sets the scene, with
 * `sh(command)` if it likes. `run()` runs the next block of commands, and those that `play` leaves are run after it.
 */
export function testExamples(page: string, play: (doc: ReturnType<typeof session>) => unknown = () => undefined) {
  test(`the examples of ${page} are true`, async () => {
    const doc = session(page);
    await play(doc);
    await doc.runAll();
    expect(
      doc.left.map(({ place }) => place),
      "blocks that the test never took",
    ).toEqual([]);
  });
}
