import { createHash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { applyPatch } from "diff";
import { expect, test } from "vitest";
import { incident } from "./support/incident.ts";
import { execute, rotbench } from "./support/run.ts";
import { makeVault, note, tempFolder } from "./support/vault.ts";

const random = (seed, encoding) => createHash("sha256").update(seed).digest(encoding);
const base62 = (seed) => random(seed, "base64").replace(/\W/g, "");
const uuid = (seed) => random(seed, "hex").replace(/^(.{8})(.{4})(.{4})(.{4})(.{12}).*/, "$1-$2-$3-$4-$5");
const TOKENS = Object.entries({
  base62: base62("a"),
  base64: random("b", "base64"),
  base64url: random("c", "base64url"),
  hex: random("d", "hex").slice(0, 32),
  letters: base62("e").replace(/\d/g, ""),
  "a UUID": uuid("f"),
});

function leaked(value, output) {
  const [plain, lower] = [value, output].map((text) => text.toLowerCase().replace(/[^a-z\d]/g, ""));
  return Array.from({ length: plain.length - 8 }, (_, i) => plain.slice(i, i + 9)).filter((one) => lower.includes(one));
}

const planted = (value) => ({
  "distilled/boat.md": note(
    [
      `# Boat ${value}`,
      `- berth: north ${value} (source: https://quay.example/?key=${value})`,
      `- berth: south${value}`,
      `Use zq9_${value} as in [the set-up](lost/${value}) and [[gone ${value}]], or [write](mailto:${value}).`,
      `${"word ".repeat(14)}${value} [that](../ports.md#${value}) ${"word ".repeat(9)}${value}`,
      `The harbour contact is ${value}.`,
      `<!-- rotbench-disable-next-line broken_link -- as ${value} says -->\n[waived](nowhere.md)`,
    ].join("\n\n"),
    `name: boat\naliases: ["${value}"]\ntype: distilled\nstatus: odd ${value}\nupdated: soon ${value}`,
  ),
  "ports.md": note("The harbour contact is Rui.\n\n[Boat](distilled/boat.md#boats)"),
});

function cacheIn(home) {
  const folder = path.join(home, ".cache", "rotbench", "facts");
  return fs.readdirSync(folder).map((name) => fs.readFileSync(path.join(folder, name), "utf8"));
}

async function cachedAudit(files) {
  const [dir, HOME] = [makeVault(files), tempFolder()];
  const run = async (...flags) => (await rotbench(["audit", dir, "--all", ...flags], { env: { HOME } })).stdout;
  const cold = await run();
  expect(await run()).toBe(cold);
  return { dir, run, cold, cache: cacheIn(HOME).join("\n") };
}

test.for(TOKENS)("a token of %s is in no report and not in the cache", async ([, token]) => {
  const { dir, run, cold, cache } = await cachedAudit(planted(token));
  expect(cold).toContain("broken_link");
  const others = [await run("--format", "html"), await run("--json"), await run("--format", "sarif")];
  const { stdout } = await rotbench(["verify", dir, "--all"]);
  expect(leaked(token, [cold, cache, ...others, stdout].join("\n"))).toEqual([]);
});

test.for(["ines.q@harbour-books.pt", "+351 912 345 678", "(415) 867-5309", "06.12.34.56.78", "912345678"])(
  "%s is not in the cache",
  async (value) => {
    expect(leaked(value, (await cachedAudit(planted(value))).cache)).toEqual([]);
  },
);

test("nor is an address that names a note", async () => {
  const { cache } = await cachedAudit({ "ines.q@harbour-books.pt.md": "[A](gone.md)\n", "b.md": "[B](gone.md)\n" });
  expect(cache).not.toContain("ines.q@");
});

test("a note is cached where it shares only a public word with its address", async () => {
  const { cache } = await cachedAudit({ "a.md": "# Harbourside\n\nMail ines.q@harbourside.pt. [A](gone.md)\n" });
  expect(cache).toContain("gone.md");
  expect(cache).not.toMatch(/ines/i);
});

test("a link to a heading stays readable where its slug runs words together", async () => {
  const { cold } = await cachedAudit({ "a.md": "# Types\n\n[Spec](#apiv1alpha1mcpserverspec)\n" });
  expect(cold).toContain("[Spec](#apiv1alpha1mcpserverspec)");
});

test("words, paths and the names of notes stay readable, and ordinary notes are cached", async () => {
  const words = [
    "getElementsByTagNameNS Donaudampfschifffahrtsgesellschaft",
    "src/components/ui/HTMLParser2/x86_64-unknown-linux-gnu",
    "2026-03-14-claude-3-5-sonnet-20241022-notes v10.2.13",
  ];
  const name = `Page ${random("g", "hex").slice(0, 32)}.md`;
  const { cold, cache } = await cachedAudit({
    [name]: "[A](gone.md)\n",
    "a.md": words.map((line, i) => `${line} [A](gone${i}.md)\n\n`).join(""),
    "b.md": `[B](lost-berth.md)\n\nSee [the change](https://git.example/commit/${random("h", "hex").slice(0, 40)}).\n`,
  });
  for (const text of [name, ...words]) expect(cold).toContain(text);
  // A summary holds a note's link targets, and none of its lines.
  for (const target of ["gone.md", "gone0.md", "gone1.md", "gone2.md", "lost-berth.md"])
    expect(cache).toContain(target);
});

test("the history's reports mask tokens in lines and sources, but not a session's id", async () => {
  const [line, key, session] = [base62("i"), base62("j"), `Claude Code session ${uuid("k")}`];
  const source = `https://quay.example/feed?key=${key}`;
  const { dir, env } = await incident(
    { files: { "a.md": "The berth is north.\n" }, source: session },
    { files: { "a.md": `The berth is north.\nThe berth code is ${line}.\n` }, source },
  );
  const run = (args) => execute(args, { cwd: dir, env });
  const commands = [
    ["log", "--topic", "berth"],
    ["diff", "1", "2"],
    ["trace", "a.md:2"],
    ["blast-radius", "--source", source],
    ["restore", "--source", source],
  ];
  for (const args of commands.flatMap((args) => [args, [...args, "--json"]])) {
    const { stdout, stderr } = await run(args);
    expect(stdout, args.join(" ") + stderr).toContain("****");
    expect([...leaked(line, stdout + stderr), ...leaked(key, stdout + stderr)], args.join(" ")).toEqual([]);
  }
  expect((await run(["log"])).stdout).toContain(session);
});

test("the patch of fix shows no token, and still applies", async () => {
  const [token, name] = [base62("l"), `page-${random("m", "hex").slice(0, 32)}`];
  const index = `- [A](a.md) — uses ${token}\n- [B](b.md) — two\n`;
  const described = `---\ndescription: uses ${token}\n---\nC.\n`;
  const dir = makeVault({ "MEMORY.md": index, "a.md": "A.\n", "b.md": "B.\n", [`${name}.md`]: described });
  const { stdout } = await rotbench(["fix", dir, "--layout", "claude-code"]);
  expect(leaked(token, stdout)).toEqual([]);
  expect(applyPatch(index, stdout)).toBe(`${index}- [${name}](${name}.md)\n`);
});
