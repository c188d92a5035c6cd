import { describe, expect, test } from "vitest";
import { execute } from "../support/run.ts";
import { tempFolder } from "../support/vault.ts";
import { differences } from "./compare.js";
import { generate, writeProject } from "./generate/project.js";
import { readRecording } from "./recording.js";
import { HOSTS } from "./run/hosts.js";

async function context(host, { cwd, home }) {
  const args = ["context", cwd, "--host", host, "--json", "--print"];
  const { code, stdout, stderr } = await execute(args, { env: { HOME: home } });
  expect(code, stderr).toBe(0);
  return JSON.parse(stdout).hosts[0];
}

describe.each(Object.keys(HOSTS))("context agrees with the real %s", (host) => {
  test.each([...readRecording(host)])("seed %i", async (seed, { version, hash, arrived }) => {
    const project = generate(host, seed);
    const stale = `the recording is out of date; run: npm run record-hosts -- ${host} --missing`;
    expect({ version, hash }, stale).toEqual({ version: HOSTS[host].version, hash: project.hash });

    const folders = writeProject(project, tempFolder());
    const { files, ran } = await context(host, folders);
    const found = differences(project, folders, arrived, files);
    const help = `started in ${project.cwd}; to look: node test/hosts/write-seed.js ${host} ${seed} NEW_FOLDER`;
    if (found.length > 0) throw new Error([help, ...found].join("\n  "));
    expect(ran).toBe(version);
  });
});
