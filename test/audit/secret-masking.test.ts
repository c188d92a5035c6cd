import path from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { auditMemory } from "../../src/engine/audit.ts";
import { verifyVault } from "../../src/engine/verify.ts";
import { credentials, login, noise } from "../support/credentials.ts";
import { audit, rotbench, TODAY, verify } from "../support/run.ts";
import { makeVault, note, tempFolder, writeFiles } from "../support/vault.ts";

function leaked(random, output) {
  const lower = output.toLowerCase();
  const pieces = Array.from({ length: random.length - 7 }, (_, i) => random.slice(i, i + 8).toLowerCase());
  return pieces.filter((piece) => lower.includes(piece));
}

/** A vault full of faults, with `plant(n)` in each place from which a finding may quote. */
function faulty(plant) {
  return {
    "distilled/boat.md": note(
      [
        `- berth: north ${plant(0)} (source: raw/survey.md)`,
        `- berth: south ${plant(1)}`,
        `- keel: lead (source: raw/${plant(2)}.md)`,
        "",
        `See [[gone ${plant(3)}]], [this](lost/${plant(4)}.md) and [that](../raw/survey.md#${plant(5)}).`,
        "",
        `${plant(6)} [[missing]] ${plant(7)}`,
        "",
        `<!-- rotbench-disable-next-line broken_link -- as ${plant(8)} says -->`,
        "[waived](nowhere.md)",
        "",
        `<!-- rotbench-disable-line ${plant(9)} -- unused -->`,
        "",
        `<<<<<<< ${plant(10)}\na\n=======\nb\n>>>>>>> main`,
      ].join("\n"),
      `name: boat\ntype: distilled\nstatus: odd ${plant(11)}\nupdated: soon ${plant(12)}`,
    ),
    "raw/survey.md": note(`# Survey ${plant(13)}\n\nThe staging port is 8080 ${plant(14)}`),
    "ports.md": note("The staging port is 9090"),
  };
}

test("no piece of a secret is in anything that a run learns", async () => {
  const planting = [fc.nat(), fc.nat(credentials(0).length - 1), fc.nat(14), fc.nat(110)] as const;
  await fc.assert(
    fc.asyncProperty(...planting, async (seed, kind, place, lead) => {
      const { text, random } = credentials(seed)[kind];
      const dir = makeVault(faulty((n) => (n === place ? `${"word ".repeat(22).slice(0, lead)} ${text} ` : "x")));
      // The outcomes hold the excerpts and identities. A waiver's reason is masked in the report.
      const outcomes = [auditMemory(dir, { today: TODAY }), verifyVault(dir, { today: TODAY })];
      const said = outcomes.flatMap(({ findings, info }) => [...findings, ...info]);
      const output = JSON.stringify([said.map((item) => ({ ...item, waived: "" })), await audit(dir)]);
      expect(leaked(random, output)).toEqual([]);
    }),
    { numRuns: 100 },
  );
});

const randoms = Array.from({ length: 17 }, (_, n) => noise(n, 36));
const token = (n) => `ghp_${randoms[n]}`;

test.each([["audit"], ["audit", "--json"], ["verify"], ["verify", "--json"], ["audit", "--config"]])(
  "command %# prints none, even with the check off",
  async (...args) => {
    const dir = makeVault({ ...faulty(token), [`${token(15)}.md`]: "[a](b.md)", "CLAUDE.md": `@~/${token(16)}.md\n` });
    const off = path.join(writeFiles(tempFolder(), { "off.yaml": "levels:\n  secret: off\n" }), "off.yaml");
    const { code, stdout, stderr } = await rotbench([...args, ...(args[1] === "--config" ? [off] : []), "--all", dir]);
    expect(code).toBe(1);
    expect(stdout).toContain(`ghp_${"*".repeat(36)}`);
    expect(randoms.flatMap((random) => leaked(random, stdout + stderr))).toEqual([]);
  },
);

test("a password is masked where the note repeats it bare", async () => {
  const password = noise(1, 14);
  const dir = makeVault({ "a.md": note(`${login("mysql", "app", password, "db.harbour.net")}\n\n[[${password}]]`) });
  const { stdout } = await rotbench(["verify", dir]);
  expect(stdout).toContain(`[[${"*".repeat(14)}]]`);
  expect(leaked(password, stdout)).toEqual([]);
});

test("a secret does not change what verify finds", async () => {
  const [one, other] = [await verify(makeVault(faulty(token))), await verify(makeVault(faulty((n) => randoms[n])))];
  expect([one.score, one.findings.length]).toEqual([other.score, other.findings.length]);
});
