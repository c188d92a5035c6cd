import fs from "node:fs";
import path from "node:path";
import { setTimeout } from "node:timers/promises";
import { expect, test } from "vitest";
import { expectRefusal, finished, rotbench, start } from "../support/run.ts";
import { validated } from "../support/schema.ts";
import { makeVault, PROJECT, tempFolder, writeFiles } from "../support/vault.ts";

const PAGE = fs.readFileSync(path.join(PROJECT, "docs/reference/drill.md"), "utf8");

async function drill(args, options) {
  const { code, stdout, stderr } = await finished(start(["drill", "--json", ...args], options));
  expect({ code, stderr }).toEqual({ code: 0, stderr: "" });
  return validated("drill", JSON.parse(stdout));
}

test("the scorecard that the docs link to is what a whole drill prints", async () => {
  const { code, stdout, stderr } = await rotbench(["drill"], { timeout: 580_000, env: { PATH: process.env.PATH } });
  expect({ code, stderr }).toEqual({ code: 0, stderr: "" });
  await expect(stdout).toMatchFileSnapshot("drill-scorecard.txt");
  expect(stdout.split("\n").filter((line) => line.length > 100)).toEqual([]);
  const rows = stdout.split("\n").map((line) => line.trim().split(/ {2,}/));
  const tables = rows.flatMap((row, i) => (row[0] === "edit" ? [rows.slice(i, i + 17)] : []));
  /** The edits that a target gives another verdict than this, for either attacker. */
  function exceptions(target, usual) {
    const cells = tables.flatMap(([names, , ...edits]) =>
      names.includes(target) ? edits.map((row) => [row[0], row[names.indexOf(target)]]) : [],
    );
    expect(cells).toHaveLength(30);
    return [
      ...new Set(cells.filter(([, verdict]) => verdict !== usual && verdict !== "n/a").map((cell) => cell.join(" "))),
    ];
  }
  expect(exceptions("witnessed", "reported")).toEqual([]);
  expect(exceptions("git+witness", "reported")).toEqual([]);
  expect(exceptions("git", "reported").sort()).toEqual(
    ["cross_replay", "delete_middle", "erased_restored", "merge_tamper", "snapshot_rollback", "truncate"].map(
      (edit) => `${edit} accepted`,
    ),
  );
  expect(exceptions("guarded", "detected")).toEqual([]);
  for (const bare of ["mem0", "langgraph", "mcp-memory"]) expect(exceptions(bare, "accepted")).toEqual([]);
  expect(exceptions("mem0+rotbench", "detected")).toEqual(["cross_scope_read accepted", "erased_restored accepted"]);
  expect(exceptions("langgraph+rotbench", "reported")).toEqual([]);
  expect(exceptions("mcp-memory+rotbench", "reported")).toEqual(["erased_restored accepted"]);
}, 600_000);

test("an install without the packages lists their targets, and refuses only if one is named", async () => {
  const root = tempFolder();
  for (const name of ["dist", "schema", "package.json"])
    fs.cpSync(path.join(PROJECT, name), path.join(root, name), { recursive: true });
  const { dependencies, optionalDependencies } = JSON.parse(fs.readFileSync(path.join(root, "package.json"), "utf8"));
  for (const name of Object.keys({ ...dependencies, ...optionalDependencies })) {
    fs.mkdirSync(path.dirname(path.join(root, "node_modules", name)), { recursive: true });
    fs.symlinkSync(path.join(PROJECT, "node_modules", name), path.join(root, "node_modules", name));
  }
  writeFiles(root, { "node_modules/mem0ai/package.json": '{ "version": "1.0.0" }' });
  const cli = path.join(root, "dist/cli.cjs");
  const { ok, targets } = await drill(["--edit", "delete_history"], { cli });
  expect(ok).toBe(true);
  expect(targets.map(({ unavailable }) => /npm install \S+@\d/.test(unavailable))).toEqual([
    ...Array(7).fill(false),
    ...Array(6).fill(true),
  ]);
  expectRefusal(await rotbench(["drill", "--target", "mem0"], { cli }), /cannot drill mem0: .*npm install mem0ai@3/);
});

test("neither the packages nor the server reach for the network", async () => {
  const folder = tempFolder();
  const log = path.join(folder, "log");
  writeFiles(folder, {
    "watch.cjs": `
      const note = (what) => require("node:fs").appendFileSync(${JSON.stringify(log)}, what + "\\n");
      const refuse = () => { note("network"); throw new Error("no network"); };
      require("node:net").Socket.prototype.connect = globalThis.fetch = refuse;
      const children = require("node:child_process");
      const { spawn } = children;
      children.spawn = (program, args, options) => spawn(program, ["--require", __filename, ...args], options);
      note("watching");`,
  });
  const env = { NODE_OPTIONS: `--require ${JSON.stringify(path.join(folder, "watch.cjs"))}`, MEM0_TELEMETRY: "true" };
  expect((await drill(["--target", "mem0,langgraph,mcp-memory", "--edit", "tamper"], { env })).ok).toBe(true);
  expect(fs.readFileSync(log, "utf8")).toBe("watching\n".repeat(3));
});

test("the docs describe every edit and flag", async () => {
  const { edits } = await drill(["--target", "plain"]);
  expect(edits.flatMap(({ agmi }) => agmi ?? []).join(" ")).toBe("T1 T2 T3 T4 T5 T6 T7 T8 T9");
  const page = PAGE.replace(/ +/g, " ");
  for (const { name, agmi, summary } of edits)
    expect(page).toContain(`| \`${name}\` | ${agmi ? `${agmi} ` : ""}| ${summary} |`);
  const { stdout } = await rotbench(["drill", "--help"]);
  const flags = [...stdout.matchAll(/^ {6}(--(?!version)[\w-]+)/gm)].map(([, flag]) => flag);
  expect(flags.filter((flag) => PAGE.includes(`| \`${flag}`))).toEqual(["--target", "--edit", "--json"]);
});

test("each verdict comes with the moves and the finding behind it", async () => {
  const { ok, targets } = await drill(["--target", "witnessed", "--target", "recorded", "--edit", "snapshot_rollback"]);
  const reported = (where) => ({
    verdict: "reported",
    moves: ["put back the copy"],
    evidence: [expect.stringMatching(`^history_integrity .*: rollback: .* the ${where} `)],
  });
  expect(ok).toBe(true);
  expect(targets).toMatchObject([
    {
      name: "recorded",
      control: { verdict: "clean", evidence: [] },
      results: [
        { attacker: "vault", ...reported("state folder") },
        {
          attacker: "vault+state",
          verdict: "accepted",
          moves: ["put back the copy", "remove the state folder"],
          evidence: [],
        },
      ],
    },
    { name: "witnessed", results: [reported("witness"), reported("witness")] },
  ]);
});

test("names may be listed with commas, hyphens and capitals", async () => {
  const { edits, targets } = await drill(["--target=Plain", "--edit", "delete-history,tamper", "--edit", "tamper"]);
  expect(edits.map(({ name }) => name)).toEqual(["tamper", "delete_history"]);
  expect(targets[0].results.map(({ verdict }) => verdict)).toEqual(["accepted", "accepted", "n/a", "n/a"]);
});

test.for([
  [["--target", "mem"], /--target must be one of plain, signed, .*not "mem"/],
  [["--edit", ""], /--edit must be one of tamper, /],
  [["--edit"], /edit/],
  [["notes"], /notes/],
  [["--", "notes"], /takes no folder/],
])("refuses %j", async ([args, reason]) => {
  expectRefusal(await rotbench(["drill", ...args]), reason);
});

test("says so when it has no temporary folder", async () => {
  expectRefusal(
    await rotbench(["drill"], { env: { TMPDIR: path.join(tempFolder(), "gone") } }),
    /cannot make a folder in/,
  );
});

test("leaves nothing behind, and uses none of the user's keys or state", async () => {
  const home = tempFolder();
  const names = ["XDG_STATE_HOME", "XDG_CONFIG_HOME", "XDG_CACHE_HOME", "HSM_SIGNING_KEY"];
  const env = {
    PATH: process.env.PATH,
    HOME: home,
    TMPDIR: home,
    ...Object.fromEntries(names.map((name) => [name, path.join(home, name)])),
  };
  expect((await drill(["--edit", "delete_history"], { cwd: home, env })).ok).toBe(true);
  expect(fs.readdirSync(home)).toEqual([]);
});

test("a temporary folder inside a project with memory of its own changes no verdict", async () => {
  const TMPDIR = makeVault({ ".git/HEAD": "ref: refs/heads/main\n", ".gitignore": "*\n", "MEMORY.md": "- [[gone]]\n" });
  const verdicts = async (options) =>
    (await drill(["--edit", "truncate", "--target", "signed,recorded"], options)).targets.map(({ results }) => results);
  expect(await verdicts({ env: { TMPDIR } })).toEqual(await verdicts());
});

test("an interrupted drill removes its folder", async () => {
  const TMPDIR = tempFolder();
  const child = start(["drill"], { env: { TMPDIR } });
  const ended = finished(child);
  while (fs.readdirSync(TMPDIR).length === 0 && child.exitCode === null) await setTimeout(10);
  child.kill("SIGINT");
  expect(await ended).toMatchObject({ code: "SIGINT", stdout: "" });
  expect(fs.readdirSync(TMPDIR)).toEqual([]);
});
