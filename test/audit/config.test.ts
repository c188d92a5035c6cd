import path from "node:path";
import { describe, expect, test } from "vitest";
import { audit, expectRefusal, findings, rotbench } from "../support/run.ts";
import { makeVault, note, PROJECT } from "../support/vault.ts";

const CONFIG = ".rotbench/config.yaml";
const BROKEN = "See [x](gone.md).\n";
const TOO_DEEP = `${">".repeat(300)} x\n`;

describe("the configuration", () => {
  test.each([
    ["ignore: [drafts/]", { "a.md": "Ant.", "drafts/b.md": BROKEN }, []],
    ['ignore: ["**/old/**"]', { "a.md": "Ant.", "old/b.md": BROKEN, "x/old/c.md": BROKEN }, []],
    ["levels: {broken_link: fail}", { "a.md": BROKEN }, ["fail broken_link a.md"]],
    ["levels:\n  broken_link: off", { "a.md": BROKEN }, []],
    ["layout: obsidian", { "a.md": "[[unwritten]]" }, []],
    ["layout: hermes\nlimits: {hermes_user_characters: 3}", { "USER.md": "Teaches." }, ["warn load_limit USER.md"]],
    [
      "statuses: [open, shut]",
      { "a.md": note("Ant.", "status: Open"), "b.md": note("Bee.", "status: ajar") },
      ["warn bad_status b.md"],
    ],
    [
      "retention: {scratch: 2w}",
      {
        "a.md": note("Ant.", "type: scratch\nupdated: 2026-05-01"),
        "b.md": note("Bee.", "type: scratch\nupdated: 2026-05-25"),
      },
      ["warn expired a.md"],
    ],
    ["\ufeff# nothing yet\r\nlevels:\r\n", { "a.md": BROKEN }, ["warn broken_link a.md"]],
  ])("%j", async (config, files, expected) => {
    expect(findings(await audit(makeVault({ [CONFIG]: config, ...files })))).toEqual(expected);
  });

  test.each([
    ["layout: plain\nignor: [a]", /config.yaml:2: there is no setting "ignor"; did you mean ignore\?/],
    [
      "levels:\n  expired: off\n  broken_lnk: off",
      /config.yaml:3: there is no check "broken_lnk"; did you mean broken_link\?/,
    ],
    ["levels:\n  expired: error", /config.yaml:2: levels.expired must be one of fail, warn, off/],
    ["ignore:\n  - a\n  - 3", /config.yaml:3: ignore.1 must be string/],
    ["ignore:\n  - a\n  - *.md", /config.yaml:3: .*needs quotes/],
    ["retention:\n  scratch: soon", /config.yaml:2: retention.scratch must be a length of time/],
    ["version: 2", /config.yaml:1: this release reads only version 1/],
    ["layout: plain\nignore: [a", /config.yaml:2: this is not valid YAML/],
  ])("%j is refused, with its line", async (config, reason) => {
    await expect(audit(makeVault({ [CONFIG]: config, "a.md": "Ant." }))).rejects.toThrow(reason);
  });

  test("a missing --config is refused", async () => {
    expectRefusal(
      await rotbench(["audit", "--config", "none.yaml", makeVault({ "a.md": "Ant." })]),
      /cannot read none.yaml/,
    );
  });

  test("the frozen sample of version 1 still opens, and every key of it acts", async () => {
    const vault = makeVault({
      "USER.md": note("Teaches cello; see [x](gone.md).", "status: ajar\ntype: profile\nupdated: 2026-01-01"),
      "MEMORY.md": "",
    });
    const report = await audit(vault, { config: path.join(PROJECT, "test/samples/config-v1.yaml") });
    expect(findings(report).sort()).toEqual([
      "fail broken_link USER.md",
      "warn bad_status USER.md",
      "warn expired USER.md",
      "warn load_limit USER.md",
    ]);
  });

  test.each(["ignore: [deep.md]", "levels: {unreadable_note: off}", "layout: hermes"])(
    "%j waives a guarded check only when named by --config",
    async (config) => {
      const vault = makeVault({ [CONFIG]: config, "USER.md": "Teaches.", "deep.md": TOO_DEEP });
      expect(findings(await audit(vault))).toEqual(["fail unreadable_note deep.md"]);
      expect(findings(await audit(vault, { config: path.join(vault, CONFIG) }))).toEqual([]);
    },
  );
});

describe("an inline comment", () => {
  const DEAD = "Follow @docs/gone.md\n";

  test.each([
    `<!-- rotbench-disable-next-line dead_import -- made by setup -->\n${DEAD}`,
    `<!-- rotbench-disable-next-line expired, dead_import -- made by setup -->\n\n- A wrapped\n  item: ${DEAD}`,
    `${DEAD.trim()} <!-- rotbench-disable-line dead_import -- made by setup -->`,
    `${DEAD}\n<!-- rotbench-disable-file dead_import -- made by setup -->`,
  ])("changes the exit code, and not the score: %j", async (text) => {
    const { code, report } = await rotbench(["audit", "--json", makeVault({ "CLAUDE.md": text })]);
    expect(report).toMatchObject({
      ok: false,
      score: 0,
      gate: { ok: true, waived: 1 },
      findings: [{ waived: "made by setup" }],
    });
    expect(code).toBe(0);
  });

  test.each([
    [`<!-- rotbench-disable-next-line dead_import -->\n${DEAD}`, /gives no reason/],
    [`<!-- rotbench-disable-next-line dead_import -- why -->\nFine.\n\n${DEAD}`, /waives no finding of dead_import/],
    [`<!-- rotbench-ignore dead_import -- why -->\n${DEAD}`, /is none of/],
  ])("that waives nothing is reported: %j", async (text, detail) => {
    const report = await audit(makeVault({ "CLAUDE.md": text }));
    expect(report.findings).toMatchObject([
      { check: "dead_import" },
      { check: "unused_suppression", detail: expect.stringMatching(detail) },
    ]);
    expect(report.gate).toBeUndefined();
  });

  test("costs no points when unused, and is only text in code", async () => {
    const comment = "<!-- rotbench-disable-file expired -- why -->";
    const report = await audit(makeVault({ "a.md": `Ant.\n\n${comment}\n`, "b.md": `Write \`${comment}\`.` }));
    expect([report.score, findings(report)]).toEqual([100, ["warn unused_suppression a.md"]]);
  });
});

test("the frozen configuration with `distrust` still reads", async () => {
  const vault = makeVault({ "a.md": "---\nsource: https://forum.example/t/1\n---\nRefunds are instant.\n" });
  const report = await audit(vault, { config: path.join(PROJECT, "test/samples/config-v1-distrust.yaml") });
  expect(findings(report)).toEqual(["warn untrusted_source a.md"]);
});
