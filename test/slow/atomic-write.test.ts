// Every command that writes, on a full disk and after a kill.
import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import path from "node:path";
import { describe, expect, test } from "vitest";
import { newKey } from "../support/history.ts";
import { CLI, finished } from "../support/run.ts";
import { makeVault, note, PROJECT, tempFolder, writeFiles } from "../support/vault.ts";
import { OPENING, toolCall } from "./support/mcp.ts";

const preload = (name: string) => `--require ${JSON.stringify(path.join(PROJECT, "test/slow/support", name))}`;
const lines = (count: number, line: (i: number) => string) =>
  Array.from({ length: count }, (_, i) => line(i)).join("\n");
const LONG = lines(60, (i) => `Shelf ${i} holds the glaze of batch ${i}.`);
const FILES = {
  "MEMORY.md": `${lines(60, (i) => `- [Note ${i}](a.md) — a line that the owner wrote`)}\n`,
  "a.md": note(`See [b](b.md).\n\n${LONG}`, "name: a\ndescription: a\ntype: project"),
  "c.md": note(`${lines(20, (i) => `See [it](gone-${i}.md).`)}`, "name: c\ndescription: c\ntype: project"),
  "../project/CLAUDE.md": "Run the tests.\n",
  "../project/.claude/settings.json": JSON.stringify({ permissions: { deny: LONG.split("\n") } }),
  "../store.json": JSON.stringify([{ id: "1", text: LONG }]),
};

/** A vault, with room beside it. `start` runs the CLI there, after the shell command `first`. */
function site() {
  const [dir, HOME, HSM_SIGNING_KEY] = [makeVault(FILES), tempFolder(), newKey()];
  const start = (command: string, { env = {}, first = ":", input = "" } = {}) => {
    const script = `${first}; exec "$0" "$1" ${command}`;
    const child = spawn("/bin/sh", ["-c", script, process.execPath, CLI], {
      cwd: dir,
      env: { HOME, HSM_SIGNING_KEY, ...env },
    });
    child.stdin.on("error", () => undefined).end(input);
    return child;
  };
  const run = (command: string, options = {}) => finished(start(command, options));
  const top = path.dirname(dir);
  const names = () =>
    [top, HOME].flatMap((root) =>
      fs.readdirSync(root, { recursive: true }).map((name) => path.join(root, String(name))),
    );
  /** The history's log and pack may have a torn tail, which the next writer drops. */
  const contents = () =>
    Object.fromEntries(
      names()
        .filter((file) => file.startsWith(top) && fs.statSync(file).isFile())
        .filter((file) => !/\/(?:\.gitignore|\.gitattributes|log\.jsonl|marks|pack)$/.test(file))
        .map((file) => [file, fs.readFileSync(file, "utf8")]),
    );
  return { dir, start, run, contents, drafts: () => names().filter((file) => /\.tmp$|\.draft|lock\./.test(file)) };
}

/** The command, what comes before it, the end of a name that it writes, and the blocks of 512 bytes that are free. */
const WRITERS: [command: string, before: string[], file: string, blocks: number][] = [
  ["audit --output ../r.json", ["verify --output ../r.json"], "r.json", 1],
  ["verify --output ../r.html", [], "r.html", 1],
  ["inventory --register ../r.yaml", [], "r.yaml", 1],
  ["audit --update-baseline", [], "baseline.json", 1],
  ["hook install ../project", [], "settings.json", 1],
  ["hook uninstall ../project", ["hook install ../project"], "settings.json", 1],
  ["fix --apply", [], "MEMORY.md", 1],
  ["import ../store.json ../out", [], "1.md", 1],
  ["sign", [], "vault.sig", 0],
  ["record", [], "checkpoint", 1],
  ["enrol --writer ../../writer", ["record"], "writer", 0],
  ["anchor --to ../witness", ["record"], ".checkpoint", 0],
  ["restore --to 3 --apply", ["record", "; echo x >a.md", "record"], "a.md", 1],
  ["quarantine a.md", [], ".held", 1],
  ["quarantine --release a.md", ["quarantine a.md"], "a.md", 1],
  ["forget a.md --export ../export.json", [], "export.json", 1],
  ["forget a.md --apply", ["record"], "pack", 0],
];

async function prepared(before: string[]) {
  const made = site();
  for (const step of before)
    await (step.startsWith(";") ? made.run("--version", { first: `:${step}` }) : made.run(step));
  return made;
}

const LIMITS = {
  "file too large": (blocks: number) => ({ first: `ulimit -f ${blocks}` }),
  "no space left on device": (blocks: number) => ({
    env: { NODE_OPTIONS: preload("full-disk.cjs"), ROOM: String(blocks * 512) },
  }),
};

describe.skipIf(process.platform === "win32")("writing", () => {
  test.for(WRITERS)(
    "%s changes nothing on a full disk, and a kill leaves no draft for long",
    async ([command, before, file, blocks]) => {
      const { run, contents, drafts } = await prepared(before);
      const old = contents();
      for (const [cause, limit] of Object.entries(LIMITS)) {
        const { code, stderr } = await run(command, limit(blocks));
        expect(stderr).toMatch(new RegExp(`cannot .*[./].*: ${cause}`));
        expect({ code, drafts: drafts(), files: contents() }).toEqual({ code: 2, drafts: [], files: old });
      }
      const env = { NODE_OPTIONS: preload("stop-at-draft.cjs"), AT: file, SIGNAL: "SIGKILL" };
      expect((await run(command, { env })).code).toBe("SIGKILL");
      expect(drafts()).not.toEqual([]);
      const { code, stderr } = await run(command);
      expect(code, stderr).toBeLessThan(2);
      expect(drafts()).toEqual([]);
    },
  );

  describe.for(Object.entries(LIMITS))("%s", ([cause, limit]) => {
    test("keygen leaves no key", async () => {
      const { run, drafts } = site();
      const key = path.join(tempFolder(), "key");
      const { code, stderr } = await run(`keygen --key ${key}`, limit(0));
      expect(stderr).toContain(`cannot write ${key}: ${cause}`);
      expect([code, fs.readdirSync(path.dirname(key)), drafts()]).toEqual([2, [], []]);
    });

    test("remember acknowledges only what is whole, and keeps the index", async () => {
      const { dir, run, drafts } = site();
      const calls = [toolCall(1, "remember", { text: "Glaze is on top." }), toolCall(2, "remember", { text: LONG })];
      const { stdout } = await run("mcp .", { ...limit(1), input: [...OPENING, ...calls].join("\n") });
      expect(stdout).toContain(`not added to the index (cannot write MEMORY.md: ${cause})`);
      expect(stdout.match(/Stored/g)).toHaveLength(1);
      expect(fs.readFileSync(path.join(dir, "MEMORY.md"), "utf8")).toBe(FILES["MEMORY.md"]);
      expect([fs.readdirSync(dir).length, drafts()]).toEqual([4, []]);
    });

    test.for(["audit --json", "inventory --register", "explain", "--help"])(
      "%s into a file is exit 2",
      async (command) => {
        const { code, stderr } = await site().run(`${command} >../out`, limit(1));
        expect([code, stderr]).toEqual([2, `rotbench: cannot write the report: ${cause}\n`]);
      },
    );
  });

  test.for(["audit ../project", "inventory"])(
    "%s is exit 2 if its reader left before the first byte",
    async (command) => {
      const child = site().start(command);
      child.stdout.destroy();
      expect(await finished(child)).toMatchObject({
        code: 2,
        stderr: "rotbench: cannot write the report: broken pipe\n",
      });
    },
  );

  test("the draft of a live process is left alone, as is a file that only looks like one", async () => {
    const { dir, start, run, drafts } = site();
    writeFiles(dir, { "../.rotbench-mine.tmp": "Mine." });
    const env = { NODE_OPTIONS: preload("stop-at-draft.cjs"), AT: "r.json", SIGNAL: "SIGSTOP" };
    const slow = start("audit ../project --output ../r.json", { env });
    try {
      await once(slow.stderr, "readable");
      while (drafts().length < 2) await new Promise(setImmediate);
      await run("audit --output ../other.json");
      expect(drafts()).toHaveLength(2);
    } finally {
      slow.kill("SIGCONT");
    }
    expect([(await finished(slow)).code, drafts().length]).toEqual([0, 1]);
  });
});
