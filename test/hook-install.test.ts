import fs from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { expectRefusal, rotbench } from "./support/run.ts";
import { makeVault, tempFolder, writeFiles } from "./support/vault.ts";

const SETTINGS = ".claude/settings.json";
const THEIRS = { matcher: "Bash", hooks: [{ type: "command", command: "node cli.js hook" }] };
const settingsIn = (dir, file = SETTINGS) => JSON.parse(fs.readFileSync(`${dir}/${file}`, "utf8").trim());

async function expectRoundTrip(original) {
  const dir = makeVault({ [SETTINGS]: original });
  const bytes = () => fs.readFileSync(`${dir}/${SETTINGS}`);
  expect((await rotbench(["hook", "install", dir])).code).toBe(0);
  const installed = bytes();
  expect(installed.toString().match(/# rotbench hook/g)).toHaveLength(5);
  const { hooks, ...others } = JSON.parse(original.trim());
  expect(settingsIn(dir)).toMatchObject(others);
  expect(settingsIn(dir).hooks.PreToolUse.slice(0, -1)).toEqual(hooks?.PreToolUse ?? []);
  await rotbench(["hook", "install", dir]);
  expect(bytes()).toEqual(installed);
  await rotbench(["hook", "uninstall", dir]);
  expect(bytes().toString()).toBe(original);
}

test.for([
  "{}\n",
  '{"hooks":{"PreToolUse":[]}}',
  `{"hooks":{},"hooks":{"PreToolUse":[${JSON.stringify(THEIRS)}]}}`,
  '{\n  "hooks": {},\n  "n": 1.50,\n  "permissions": { "allow": ["a", "b}\\""] }\n}\n',
  `\ufeff${JSON.stringify({ hooks: { PreToolUse: [THEIRS], Stop: [THEIRS] }, model: "x" }, null, "\t").replaceAll("\n", "\r\n")}`,
])("install adds once, and uninstall gives back every byte of %j", expectRoundTrip);

test("whatever the other settings are", () =>
  fc.assert(
    fc.asyncProperty(fc.jsonValue(), fc.constantFrom(0, 2, 4), (env, indent) =>
      expectRoundTrip(JSON.stringify({ env }, null, indent)),
    ),
    { numRuns: 5 },
  ));

test("uninstall keeps what was added since, and removes a file that install made", async () => {
  const [dir, HOME] = [makeVault(), tempFolder()];
  for (const [flag, where, file] of [
    ["--local", dir, ".claude/settings.local.json"],
    ["--user", HOME, SETTINGS],
  ]) {
    await rotbench(["hook", "install", flag], { cwd: dir, env: { HOME } });
    expect(settingsIn(where, file).hooks.SessionStart).toHaveLength(1);
    await rotbench(["hook", "uninstall", flag], { cwd: dir, env: { HOME } });
    expect(fs.readdirSync(where)).toEqual([]);
  }
  await rotbench(["hook", "install", dir]);
  const settings = settingsIn(dir);
  settings.hooks.PreToolUse[0].hooks.push(...THEIRS.hooks);
  writeFiles(dir, { [SETTINGS]: JSON.stringify(settings) });
  await rotbench(["hook", "uninstall", dir]);
  expect(settingsIn(dir)).toEqual({ hooks: { PreToolUse: [{ ...THEIRS, matcher: expect.any(String) }] } });
});

test.for(['{"a": 1,}', "[]", '{"hooks": {"PreToolUse": {}}}'])("%s is left alone", async (text) => {
  const dir = makeVault({ [SETTINGS]: text });
  expectRefusal(await rotbench(["hook", "install", dir]), /settings\.json was left alone/);
  expect(fs.readFileSync(`${dir}/${SETTINGS}`, "utf8")).toBe(text);
});
