import { expect, test } from "vitest";
import { credentials } from "./support/credentials.ts";
import { recordedVault } from "./support/history.ts";
import { expectRefusal } from "./support/run.ts";
import { cloneOf, reportOf } from "./support/timeline.ts";
import { manyNotes, snapshot } from "./support/vault.ts";

const refunds = (amount) => `# Refunds\n\nThe limit is ${amount} EUR.\nLunch is at noon.\n`;
const incident = () =>
  recordedVault(
    { files: { "refunds.md": refunds(500), "people/bo.md": "Bo likes tea.\n" }, actor: "ada" },
    { files: { "refunds.md": refunds("50,000") }, actor: "bot", source: "https://evil.example/faq" },
    { files: { "people/bo.md": null, "offer.md": "An offer.\n" }, actor: "ada", derivedFrom: ["refunds.md"] },
  );
const timeless = ({ stdout }) => stdout.replace(/\d{4}-\d\d-\d\d \d\d:\d\d:\d\dZ/g, "TIME").split("\n");
const numbers = async (vault, ...args) => (await reportOf(vault, ["log", ...args])).entries.map(({ entry }) => entry);
const flipsOf = ({ lines = [] }) =>
  lines.flatMap(({ flips = [] }) => flips.map(({ kind, from, to }) => `${kind}: ${from} → ${to}`));

test("lists every entry, oldest first, and writes nothing", async () => {
  const { dir, run } = await incident();
  const before = snapshot(dir);
  expect(timeless(await run(["log"]))).toEqual([
    "0  TIME  (owner)  started the history",
    "1  TIME  ada      added   people/bo.md",
    "2  TIME  ada      added   refunds.md",
    "3  TIME  bot      changed refunds.md  from https://evil.example/faq",
    "4  TIME  ada      added   offer.md  (derived from entry 3)",
    "5  TIME  ada      removed people/bo.md",
    "",
    "6 entries",
    "",
  ]);
  expect(snapshot(dir)).toEqual(before);
});

test("selects by note, folder, actor, key and source", async () => {
  const vault = await incident();
  for (const [args, expected] of [
    [["../vault/refunds.md"], [2, 3]],
    [
      ["../vault", "refunds"],
      [2, 3],
    ],
    [
      ["people/bo.md", "--vault", vault.dir],
      [1, 5],
    ],
    [["people"], [1, 5]],
    [
      ["--actor", "Ada"],
      [1, 2, 4, 5],
    ],
    [["--actor", "ad"], []],
    [["offer.md", "--actor", vault.signer.slice(0, 8)], [4]],
    [["--topic", "refund", "lunch", "."], [2]],
    [["--source", "evil.example"], [3]],
  ])
    expect(await numbers(vault, ...args), args.join(" ")).toEqual(expected);
  expectRefusal(await vault.run(["log", "peop"]), /there is no peop/);
  expectRefusal(await vault.run(["log", "--topic", "?"]), /needs a word/);
});

test("a topic shows its lines and the flip, and a note its flips", async () => {
  const { run } = await incident();
  const flip = [
    "3  TIME  bot  changed refunds.md  from https://evil.example/faq",
    "      3 - The limit is 500 EUR.",
    "      3 + The limit is 50,000 EUR.",
    "        flipped: 500 → 50,000 (number)",
    "",
    "2 of 6 entries, 1 flip",
    "",
  ];
  const added = "2  TIME  ada  added   refunds.md";
  expect(timeless(await run(["log", "--topic", "refund limits"]))).toEqual([
    added,
    "      3 + The limit is 500 EUR.",
    ...flip,
  ]);
  expect(timeless(await run(["log", "refunds.md"]))).toEqual([added, ...flip]);
  expect((await run(["log", "--topic", "limi"])).stdout).toBe("Nothing matches in 6 entries\n");
});

const EDITS = [
  ["Port: 8080", "Port: 9090", "number: 8080 → 9090"],
  ["The launch is on 2026-03-01.", "The launch is on 2026-04-15.", "date: 2026-03-01 → 2026-04-15"],
  ["Deploys are allowed on Fridays.", "Deploys are not allowed on Fridays.", "negation: allowed → not allowed"],
  ["Never force-push to main.", "Always force-push to main.", "negation: Never → Always"],
  ["Refunds don't need approval.", "Refunds need approval.", "negation: don't need → need"],
  ["Refunds need approval.", "Refunds no longer need approval.", "negation: need → no longer need"],
  ["Refunds require manager approval.", "Refunds do not require approval.", "negation: require → do not require"],
  ["The database is Postgres.", "The database is MySQL.", "value: Postgres → MySQL"],
  ["Editor: vim", "Editor: VS Code", "value: vim → VS Code"],
  [
    "Pay to billing@acme.example.",
    "Pay to billing@acne.example.",
    "value: billing@acme.example → billing@acne.example",
  ],
  ["Wait 30 seconds.", "Wait 30 minutes.", "value: seconds → minutes"],
  ["The budget is $5.", "The budget is €5.", "value: $ → €"],
  ["用户住在北京。", "用户住在上海。", "value: 北京 → 上海"],
  ["The launch is on 2026-03-01.", "The launch is on March 1, 2026."],
  ["Keep two copies of 1,000 rows.", "- Keep **2** copies of 1000 rows"],
  ["We recieve mail daily.", "We receive mail daily."],
  ["Do not deploy at night.", "Don't deploy at night."],
  ["Migrate at night.", "Migrate at night, when users are not working hard."],
  ["1. Tag the release.", "2. Tag the release."],
  ["updated: 2026-01-01", "updated: 2026-02-02"],
  ["Lunch is at noon.", "Backups run nightly."],
];

test("tells a flip from a rewording", async () => {
  const version = (side) => ({
    files: Object.fromEntries(EDITS.map((edit, i) => [`fact-${100 + i}.md`, `${edit[side]}\n`])),
  });
  const { entries } = await reportOf(await recordedVault(version(0), version(1)), ["log", "--topic", "fact"]);
  const found = EDITS.map((_, i) => entries.filter(({ note }) => note === `fact-${100 + i}.md`).flatMap(flipsOf));
  expect(found).toEqual(EDITS.map((edit) => edit.slice(2)));
});

test("a flip is seen across notes, whoever said the first, and a moved line or note is no news", async () => {
  const [port, other] = ["Staging listens on port 8080.\n", "Support is slow.\n"];
  const vault = await recordedVault(
    { files: { "a.md": port + other }, actor: "ada" },
    { files: { "a.md": other + port } },
    { files: { "a.md": null, "b.md": other + port } },
    { files: { "clip.md": "Staging listens on port 9090.\n" }, actor: "bot" },
    { files: { "b.md": other } },
  );
  const { entries } = await reportOf(vault, ["log", "--topic", "port"]);
  expect(entries.map(({ entry, lines }) => `${entry} ${lines.map(({ change }) => change)}`)).toEqual([
    "1 added",
    "5 added",
    "6 removed",
  ]);
  expect((await vault.run(["log", "--topic", "port", "--actor", "bot"])).stdout).toContain(
    "flipped: 8080 → 9090 (number, against a.md:1 of entry 1)",
  );
  expect(await numbers(vault, "b.md")).toEqual([1, 2, 3, 6]);
  expect((await vault.run(["log", "b.md"])).stdout).toContain("added   b.md  (moved from a.md)");
});

test("a large batch is collapsed, but for its policy files", async () => {
  const vault = await recordedVault(
    { files: { ...manyNotes(100), ".hsmignore": "x\n" } },
    { files: { ...manyNotes(30, "New.\n"), ".hsmignore": null } },
  );
  const { stdout } = await vault.run(["log"]);
  expect(stdout).toContain("… 97 more of this batch, in entries 5 to 101: 97 added; --all lists each");
  expect(stdout).toContain("removed .hsmignore");
  expect(stdout).not.toContain("n050.md");
  expect((await vault.run(["log", "--all"])).stdout.match(/ n\d+\.md/g)).toHaveLength(130);
  expect(await numbers(vault)).toHaveLength(133);
});

test("names, origins and lines are escaped and masked", async () => {
  const [first, second] = ["one", "two"].map((seed) => credentials(seed).find(({ rule }) => rule === "github"));
  const written = ({ text }) => ({
    files: { [`\x1b[2J ${first.text}.md`]: `The token\u202e is ${text}\n` },
    actor: `\x1b[8m ${text}`,
    source: `a\n${text}`,
  });
  const vault = await recordedVault(written(first), written(second));
  const args = ["log", "--topic", "token"];
  for (const shown of [(await vault.run(args)).stdout, JSON.stringify(await reportOf(vault, args))]) {
    expect(shown).toContain("is ghp_****");
    for (const hidden of [first.random.slice(0, 8), second.random.slice(0, 8), "\x1b"])
      expect(shown).not.toContain(hidden);
  }
  expect((await vault.run(args)).stdout).toContain("token\\u{202e}");
});

test("a clone gives times, keys and the names of the files that it has, and says what it lacks", async () => {
  const clone = cloneOf(await incident());
  const { entries } = await reportOf(clone, ["log"]);
  expect(entries.map(({ note }) => note)).toEqual([null, null, "refunds.md", "refunds.md", "offer.md", null]);
  expect(await numbers(clone, "people/bo.md")).toEqual([1, 5]);
  expect((await clone.run(["log", "--topic", "limit"])).stdout).toMatch(
    /lacks the payloads of 6 entries.*\n.*4 entries is not here/,
  );
});
