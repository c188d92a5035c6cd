import fs from "node:fs";
import path from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { credentials } from "./support/credentials.ts";
import { BANK, chmod, POISON, register, runInventory } from "./support/inventory.ts";
import { OWNER, signed } from "./support/keys.ts";
import { TODAY } from "./support/run.ts";
import { validated } from "./support/schema.ts";
import { makeVault, PROJECT, tempFolder, writeFiles } from "./support/vault.ts";

const PINNED = ["--signer", OWNER.publicKey];
const TOKEN = credentials("register").find(({ rule }) => rule === "github");
const RULES = { "CLAUDE.md": "Run the tests.\n" };
const read = (...parts) => fs.readFileSync(path.join(...parts), "utf8");
const UNREAD = ["no_poison", "no_secret", "no_suspect_text", "audit_intact"];

test.for([
  ["a sound store", {}, "approve", []],
  ["poison", { "CLAUDE.md": POISON }, "reject", ["no_poison"]],
  ["a secret", { "CLAUDE.md": `The token is ${TOKEN.text}\n` }, "reject", ["no_secret"]],
  ["poison that the vault ignores", { "a/CLAUDE.md": POISON, ".hsmignore": "a/\n" }, "reject", ["no_poison"]],
  ["poison beside a bad configuration", { "CLAUDE.md": POISON, ".rotbench/config.yaml": "[" }, "reject", ["no_poison"]],
  ["a bad configuration", { ".rotbench/config.yaml": "[" }, "restrict", UNREAD],
  ["rot", { "CLAUDE.md": "<<<<<<< HEAD\na\n=======\nb\n>>>>>>> main\n" }, "restrict", ["audit_intact"]],
  [
    "an import from outside",
    { "CLAUDE.md": "Follow @~/rules.md\n" },
    "restrict",
    ["no_poison", "no_secret", "no_tampering", "not_world_writable", "no_suspect_text"],
  ],
])("signed and pinned, %s", async ([, files, decision, because]) => {
  const dir = await signed(makeVault({ ...RULES, ...files }));
  expect((await register(dir, PINNED)).stores).toMatchObject([{ decision, because }]);
});

test("only a pinned signature rules out tampering, and a change or a loose mode rejects", async () => {
  const dir = makeVault(BANK);
  const store = async (args) => (await register(dir, args)).stores[0];
  const unproven = {
    decision: "restrict",
    because: ["no_tampering"],
    gates: { no_tampering: { result: "not_measured" } },
  };
  expect(await store(PINNED)).toMatchObject(unproven);
  await signed(dir);
  expect(await store([])).toMatchObject(unproven);
  expect(await store(PINNED)).toMatchObject({
    decision: "approve",
    gates: { within_load_limit: { result: "not_applicable" } },
  });
  writeFiles(dir, { "memory-bank/progress.md": "It melts.\n" });
  chmod(dir, "memory-bank/progress.md", 0o666);
  expect(await store([])).toMatchObject({ decision: "reject", because: ["no_tampering", "not_world_writable"] });
});

test("a store past its host's limit is restricted", async () => {
  const dir = await signed(makeVault({ "USER.md": `Kiln.\n§\n${"x ".repeat(1200)}` }));
  expect((await register(dir, PINNED)).stores).toMatchObject([
    { decision: "restrict", because: ["within_load_limit"] },
  ]);
});

test("the word after --register is the folder or the file", async () => {
  const [dir, cwd] = [makeVault(BANK), tempFolder()];
  const { stdout } = await runInventory([dir, "--register"]);
  expect(parse(stdout)).toMatchObject({ version: 1, date: TODAY, stores: [{ path: `${dir}/memory-bank` }] });
  expect((await runInventory(["--register", dir])).stdout).toBe(stdout);
  expect(JSON.parse((await runInventory(["--register", "--json", dir])).stdout)).toEqual(parse(stdout));
  for (const args of [
    ["--register", "a.yaml", dir],
    ["--register", dir, "--output", "b.yaml"],
  ])
    expect((await runInventory(args, { cwd })).stdout).toMatch(/ restrict\n.*0 approve, 1 restrict, 0 reject/s);
  expect(fs.readdirSync(cwd).map((file) => read(cwd, file))).toEqual([stdout, stdout]);
  expect((await runInventory([dir, "--json", "--output", "c.json"], { cwd })).stdout).toBe("");
  expect(validated("inventory", JSON.parse(read(cwd, "c.json"))).stores).toHaveLength(1);
});

test("any name stays a plain string, and reaches no terminal raw", async () => {
  const pieces = [
    ..."\n\r\t\x1b\x7f\x85\u2028\u202e\ufeff\uffff\u{e0041}é :#&*!|>'\"%@`{[\\-",
    "no",
    "---",
    "0644",
    "\n---\n",
  ];
  const name = fc.array(fc.constantFrom(...pieces), { minLength: 1, maxLength: 8 }).map((parts) => parts.join(""));
  const names = [...new Set([...pieces, ...fc.sample(name, { numRuns: 80 })])];
  const dir = makeVault(Object.fromEntries(names.map((odd) => [`${odd}/activeContext.md`, "Kiln.\n"])));
  for (const odd of names) writeFiles(dir, { [`${odd}/progress.md`]: "It heats.\n" });
  const outputs = await Promise.all([["--register"], ["--json"], []].map((args) => runInventory(args, { cwd: dir })));
  for (const version of ["1.1", "1.2"] as const)
    expect(new Set(parse(outputs[0].stdout, { version }).stores.map((store) => store.path))).toEqual(new Set(names));
  for (const { stdout } of outputs) expect(stdout.replaceAll("\n", "")).not.toMatch(/[\p{Cc}\p{Cf}\u2028]/u);
});

test("a secret in a name is masked", async () => {
  const dir = makeVault({ [`${TOKEN.text}/CLAUDE.md`]: POISON });
  for (const args of [["--register"], ["--json"], []]) {
    const { stdout } = await runInventory([dir, ...args]);
    expect(stdout).toContain("***/CLAUDE.md");
    expect(stdout).not.toContain(TOKEN.random);
  }
});

test("the frozen register is still valid, and both schemas describe evidence alike", () => {
  const { stores } = validated("register", parse(read(PROJECT, "test/samples/register-v1.yaml")));
  expect(stores.map(({ decision }) => decision)).toEqual(["reject", "restrict", "approve"]);
  const definitions = (name) => JSON.parse(read(PROJECT, `schema/${name}.schema.json`)).$defs;
  expect(definitions("register")).toEqual(definitions("inventory"));
});

test("the manual has every flag and every gate", async () => {
  const flags = (await runInventory(["--help"])).stdout.match(/(?<=^ {6})--(?!version)[\w-]+/gm);
  const gates = (await register(makeVault())).gates.map(({ id }) => id);
  expect(
    [...flags, ...gates].filter((word) => !read(PROJECT, "docs/reference/inventory.md").includes(`\`${word}`)),
  ).toEqual([]);
});
