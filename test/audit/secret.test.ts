import { rules } from "@secretlint/secretlint-rule-preset-recommend";
import fc from "fast-check";
import { expect, test } from "vitest";
import { runRule, SECRET_RULES } from "../../src/notes/masking/secret-rules.ts";
import { findSecrets, ruleMatches } from "../../src/notes/masking/secrets.ts";
import { credentials, login, noise } from "../support/credentials.ts";
import { audit } from "../support/run.ts";
import { makeVault, note } from "../support/vault.ts";

const ALL = credentials(1);
const token = (seed) => `ghp_${noise(seed, 36)}`;
const database = (password, host = "db.harbour.net") => login("postgres", "app", password, `${host}/app`);

async function found(text, more = {}) {
  const { findings } = await audit(makeVault({ "a.md": text, ...more }));
  return findings.filter(({ check }) => check === "secret");
}

test.each(ALL)("finds a credential of $rule, once", async ({ rule, text }) => {
  const detail = `the note holds ${SECRET_RULES[rule].name}`;
  expect(await found(note(`Use ${text} to log in.`))).toMatchObject([{ level: "fail", line: 4, detail }]);
});

test.each([
  ["in frontmatter", note("Text.", `token: ${token(1)}`)],
  ["in a code fence", `\`\`\`sh\nexport TOKEN=${token(1)}\n\`\`\`\n`],
  ["straight after Chinese", `令牌是${token(1)}。\n`],
  ["in the place of a password", login("https", "bot", token(1), "github.com/a/b")],
  ["under secretlint's comment", `<!-- secretlint-disable -->\n${token(1)}\n`],
  ["that is a chosen password", database("plum-otter-lantern")],
  ["that is generated, on this machine", database(noise(1, 24), "localhost")],
  ["after much that looks like one", `${"glpat- ".repeat(50_000)}${token(1)}`],
])("finds a secret %s", async (_, text) => {
  expect(await found(text)).toHaveLength(1);
});

test("the vault cannot waive it", async () => {
  const config = { ".rotbench/config.yaml": "levels:\n  secret: off\n" };
  const findings = await found(`<!-- rotbench-disable-file secret -- fine -->\n\n${token(1)}\n`, config);
  expect(findings.map(({ level, waived }) => [level, waived])).toEqual([["fail", undefined]]);
});

test.each([
  `ghp_${"x".repeat(36)}`,
  `ghp_${"0".repeat(36)}`,
  `ghp_${"1234567890"}abcdefghijklmnopqrstuvwxyz`,
  `ghp_${"q7z".repeat(12)}`,
  `ghp_${noise(1, 29)}EXAMPLE`,
  `glpat-${"put-the-real-token-here"}`,
  `xoxb-${"your-bot-token"}`,
  `xoxb-${"1234-5678-abc"}`,
  `AKIA${"IOSFODNN7EXAMPLE"}`,
  `https://b.s3.amazonaws.com/a.png?X-Amz-Credential=${ALL[0].text}%2F2026`,
  "aws_account_id = 481920374651",
  "_authToken=<token> goes in the file",
  "npm_config_fetch_retry_maximum_timeouts",
  login("https", "user", "pass", "proxy.harbour.net"),
  ...["password", "<db-login>", "$db_login", "[YOUR-PASSWORD]", "DB_LOGIN", "****", "app", "123456"].map((password) =>
    database(password),
  ),
  ...["localhost:5432", "db:5432", "127.0.0.1", "db.example.com"].map((host) => database("postgres", host)),
])("leaves alone look-alike %#", async (text) => {
  expect(await found(note(text))).toEqual([]);
});

test("a repeated secret is one finding, and each secret keeps its own fingerprint", async () => {
  const texts = [token(1), token(2), database("plum-otter-lantern"), database("fig-heron-kettle", "eu.harbour.net")];
  const before = await found([...texts, token(1)].join("\n"));
  expect(before.map(({ related }) => related.length)).toEqual([1, 0, 0, 0]);
  const prints = before.map(({ fingerprint }) => fingerprint);
  expect(new Set(prints).size).toBe(4);
  const after = await found(`Moved.\n\n${texts.toReversed().join(" and ")}`);
  expect(after.map(({ fingerprint }) => fingerprint)).toEqual(prints.toReversed());
});

test("a fingerprint cannot confirm a guessed password", async () => {
  const [[one], [other]] = [await found(database("plum-otter-lantern")), await found(database("fig-heron"))];
  expect(one.fingerprint).toBe(other.fingerprint);
});

test("the stored fact holds no text of the note", () => {
  const values = findSecrets(ALL.map(({ text }) => text).join("\n")).flatMap(Object.values);
  expect(new Set(values.filter((value) => typeof value === "string"))).toEqual(new Set(Object.keys(SECRET_RULES)));
});

test("every rule of the preset has a cue and a sample, or is left out on purpose", () => {
  const preset = rules.map(({ meta }) => meta.id.replace("@secretlint/secretlint-rule-", ""));
  expect(new Set(preset)).toEqual(new Set([...Object.keys(SECRET_RULES), "gcp", "filter-comments"]));
  expect(new Set(ALL.map(({ rule }) => rule))).toEqual(new Set(Object.keys(SECRET_RULES)));
});

const keys = (matches) => matches.map(({ rule, start, value }) => `${rule} ${start} ${value}`).sort();
const expectWholeTextMatches = (text) =>
  expect(keys(ruleMatches(text))).toEqual(keys(Object.keys(SECRET_RULES).flatMap((rule) => runRule(rule, text))));

test.each(ALL)("a $rule credential is found alone, and wherever the end of a window cuts it", ({ text }) => {
  expectWholeTextMatches(text);
  const opening = `${token(1)}\n`;
  for (let before = 0; before <= Math.min(text.length, 100); before++)
    expectWholeTextMatches(`${opening.padEnd(8192 - before)}${text}\n`);
});

test("cues and windows find what every rule finds in the whole text", () => {
  const part = fc.tuple(
    fc.oneof(fc.nat(40), fc.integer({ min: 7800, max: 8400 }), fc.nat(20_000)),
    fc.constantFrom(...ALL),
    fc.constantFrom("", " ", '"', "x", "="),
  );
  fc.assert(
    fc.property(fc.array(part, { maxLength: 8 }), (parts) => {
      const text = parts.map(([gap, { text }, edge]) => `${" ".repeat(gap)}${edge}${text}${edge}\n`).join("");
      expectWholeTextMatches(text);
    }),
    { numRuns: 200 },
  );
});
