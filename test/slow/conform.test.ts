import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { scoreboard } from "../../scripts/scoreboard.js";
import { CLI, expectRefusal, finished, start } from "../support/run.ts";
import { validated } from "../support/schema.ts";
import { PROJECT, tempFolder } from "../support/vault.ts";

const OURS = [process.execPath, CLI, "verify"];
const mutant = (flaw) => [process.execPath, path.join(PROJECT, "test/slow/support/mutant-scorer.js"), flaw];
const script = (source) => [process.execPath, "-e", source, "--"];
/** So that a slow machine is not taken for a scorer that hangs. */
const patient = (flags) => (flags.includes("--timeout") ? flags : ["--timeout", "90", ...flags]);
/** A zone in which it is about noon, since shifted dates are off by one if midnight falls within a case. */
const TZ = `Etc/GMT${new Intl.NumberFormat("en", { signDisplay: "always" }).format(new Date().getUTCHours() - 12)}`;
const run = (flags, scorer) =>
  finished(start(["conform", ...patient(flags), "--", ...scorer], { env: { PATH: process.env.PATH, TZ } }));

async function conform(only, scorer, ...flags) {
  const { code, stdout } = await run(["--json", "--only", only, ...flags], scorer);
  const card = validated("scorecard", JSON.parse(stdout));
  return { code, card, problems: card.cases.flatMap(({ problems }) => problems).join("\n") };
}

test("our own scorer conforms, and is asked for the version under test", async () => {
  const { code, card } = await conform("fixtures/not_indexed/", OURS, "--spec", "v1.4");
  expect(card).toMatchObject({ ok: true, spec: "v1.4", dates: "pinned", command: [...OURS, "--spec", "v1.4"] });
  expect(card.required.passed).toBeGreaterThan(1);
  expect(code).toBe(0);
});

test.each([
  ["rounding", "fixtures/score/half", /score is 63, not 62/],
  ["no-bad-status", "fixtures/bad_status/", /missing: warn bad_status/],
  ["exit-code", "fixtures/frontmatter/missing", /the exit code is 0 where ok is false/],
  ["extra-key", "fixtures/frontmatter/missing", /does not fit the schema.*elapsed/],
])("a scorer with the flaw %s is caught", async (flaw, only, problem) => {
  const { code, card, problems } = await conform(only, mutant(flaw));
  expect(problems).toMatch(problem);
  expect([code, card.ok]).toEqual([1, false]);
  expect((await conform(only, mutant("none"))).code).toBe(0);
});

test("the stand-in qmd answers --version, without which the reference scorer ignores it", async () => {
  const scorer = ["sh", "-c", 'qmd --version | grep -q "2[.]1" || exit 3; exec "$@"', "sh", ...OURS];
  const { card } = await conform("fixtures/index_drift/edited-after-ingest", scorer);
  expect(card.required).toEqual({ passed: 1, failed: 0 });
});

test("a vault that was edited after signing may exit 1 under --signer", async () => {
  const { card } = await conform("edited-after-signing", OURS);
  expect(card).toMatchObject({ required: { passed: 1, failed: 0 }, departures: { passed: 1, failed: 0 } });
});

test("failing only a departure is listed, and exits 0", async () => {
  const { code, stdout } = await run(["--only", "bad_status/status-in-capitals"], mutant("case-sensitive"));
  expect(stdout).toMatch(/Does not follow these departures of ours:\n {2}status-and-type-case/);
  expect(code).toBe(0);
});

test.each(["no-today", "ignores-today"])("a scorer with %s gets shifted dates", async (flaw) => {
  const { code, card } = await conform("fixtures/citation_source_stale/", mutant(flaw));
  expect(card).toMatchObject({ dates: "shifted", required: { passed: 3, failed: 0 } });
  expect(code).toBe(0);
});

test.each([
  ["crashes", "throw new Error('boom')", /exited 1 and printed nothing/],
  ["is killed", "process.kill(process.pid, 'SIGKILL')", /killed by SIGKILL/],
  ["prints junk", "console.log('\\x1b[2Jhello')", /is not JSON/],
  ["never stops printing", "for (;;) require('fs').writeSync(1, 'x'.repeat(4096))", /more than 16 MB|exited/],
])("a scorer that %s fails, and conform survives", async (_, source, problem) => {
  const { code, stdout } = await run(["--only", "frontmatter/missing"], script(source));
  expect(stdout).toMatch(problem);
  expect(stdout).not.toContain("\x1b");
  expect(code).toBe(1);
});

test("a scorer that always hangs is given up on", async () => {
  const { code, card, problems } = await conform("/", script("setInterval(() => {}, 1000)"), "--timeout", "0.3");
  expect(problems).toMatch(/no answer in 0.3 s.*not run: the scorer keeps timing out/s);
  expect([code, card.required.passed]).toEqual([1, 0]);
});

test("a hang fails only its own case", async () => {
  // It hangs on its second call, the first after the probe. A shell answers the others in time on any machine.
  const hangsOnce = 'cd "$0"; mkdir first || ! mkdir second || sleep 600; echo junk';
  const { card } = await conform("self_contradiction/", ["sh", "-c", hangsOnce, tempFolder()], "--timeout", "4");
  const answered = card.cases.filter(({ problems }) => problems[0].includes("not JSON"));
  expect(card.cases.length).toBeGreaterThan(2);
  expect(answered).toHaveLength(card.cases.length - 1);
});

test("Ctrl-C leaves no temporary folder behind", async () => {
  const env = { PATH: process.env.PATH, TMPDIR: tempFolder() };
  const child = start(["conform", "--timeout", "90", "--", "sh", "-c", "kill -INT $PPID; sleep 600"], { env });
  expect((await finished(child)).code).toBe("SIGINT");
  expect(fs.readdirSync(env.TMPDIR)).toEqual([]);
});

test("a wrong call is refused", async () => {
  expectRefusal(await run([], []), /name the scorer/);
  expectRefusal(await run([], ["no-such-scorer"]), /cannot run no-such-scorer/);
  expectRefusal(await run(["--only", "no-such-case"], OURS), /no v1.1 case/);
});

test("the scoreboard is up to date", () => {
  expect(fs.readFileSync(path.join(PROJECT, "breakit/SCOREBOARD.md"), "utf8")).toBe(scoreboard());
});
