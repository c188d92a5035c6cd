// The part of GitHub's runner that a composite action needs. It refuses what it does not know.
import fs from "node:fs";
import path from "node:path";
import { expect } from "vitest";
import { parse } from "yaml";
import { PROJECT, tempFolder, writeFiles } from "../../support/vault.ts";
import { runProgram } from "./ci.ts";

export const ACTION = parse(fs.readFileSync(path.join(PROJECT, "action.yml"), "utf8"));

const mapValues = (object, change) =>
  Object.fromEntries(Object.entries(object).map(([name, value]) => [name, change(value, name)]));

function expand(text, context) {
  return text.replace(/\$\{\{(.*?)\}\}/g, (_, expression) => {
    expect(expression).toMatch(/^ [\w.-]+ $/);
    const keys = expression.trim().split(".");
    return keys.reduce((value, key) => value[key], context) ?? "";
  });
}

function readOutputs(file) {
  const entries = fs.readFileSync(file, "utf8").matchAll(/^([\w-]+)(?:=([^\n]*)|<<([^\n]+)\n(.*?)\n\3)$/gms);
  return Object.fromEntries([...entries].map(([, name, line, , lines]) => [name, line ?? lines]));
}

/** The lines of a log that the runner would obey. */
function commandsIn(log) {
  const heeded = log.replace(/^::stop-commands::(\S+)\n.*?^::\1::$/gms, "");
  return heeded.split(/[\r\n]/).filter((line) => /^\s*::|##\[/.test(line));
}

/** A copy of the Action whose build is borrowed from ours, as a second use in one job finds it. */
export function builtAction() {
  const copy = tempFolder();
  for (const name of ["action", "package.json"])
    fs.cpSync(path.join(PROJECT, name), path.join(copy, name), { recursive: true });
  fs.symlinkSync(path.join(PROJECT, "dist"), path.join(copy, "dist"));
  return copy;
}

/** Runs the steps of action.yml in `workspace`, as `uses:` would with these inputs. */
export async function useAction(actionPath, workspace, given = {}, variables = {}) {
  expect(Object.keys(ACTION.inputs)).toEqual(expect.arrayContaining(Object.keys(given)));
  const inputs = mapValues(ACTION.inputs, (input, name) => String(given[name] ?? input.default ?? ""));
  const context = { inputs, steps: {} };
  const job = { code: 0, log: "", summary: "" };
  for (const { id, name: _, shell, run, env, ...unknown } of ACTION.runs.steps) {
    expect({ shell, ...unknown }).toEqual({ shell: "bash" });
    const temp = writeFiles(tempFolder(), { "step.sh": expand(run, context), output: "", summary: "" });
    const bash = ["--noprofile", "--norc", "-e", "-o", "pipefail", path.join(temp, "step.sh")];
    const { code, stdout, stderr } = await runProgram("bash", bash, workspace, {
      GITHUB_ACTIONS: "true",
      GITHUB_ACTION_PATH: actionPath,
      GITHUB_WORKSPACE: workspace,
      GITHUB_OUTPUT: path.join(temp, "output"),
      GITHUB_STEP_SUMMARY: path.join(temp, "summary"),
      RUNNER_TEMP: temp,
      ...variables,
      ...mapValues(env, (value) => expand(value, context)),
    });
    context.steps[id] = { outputs: readOutputs(path.join(temp, "output")) };
    job.code = code;
    job.log += stdout + stderr;
    job.summary += fs.readFileSync(path.join(temp, "summary"), "utf8");
    if (code !== 0) break;
  }
  const outputs = mapValues(ACTION.outputs, ({ value }) => expand(value, context));
  return { ...job, commands: commandsIn(job.log), outputs };
}
