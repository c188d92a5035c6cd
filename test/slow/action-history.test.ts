// The Action on the checkouts that actions/checkout makes. Each remote is a local bare repository.
import fs from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { commitFiles, git } from "../support/project.ts";
import { makeVault, tempFolder } from "../support/vault.ts";
import { builtAction, useAction } from "./support/runner.ts";

const BUILT = builtAction();
const MEMORY = ["old", "auth", "routes"].map((name) => `The ${name} code is in \`src/${name}.ts\`.\n`).join("\n");

function bare(source, refspec) {
  const dir = tempFolder();
  git(dir, "init", "--bare");
  git(source, "push", dir, ...refspec);
  return pathToFileURL(dir).href;
}

/** main removed old.ts before the pull request began, and routes.ts after. The pull request, from a fork, renames auth.ts. */
function project() {
  const dir = makeVault();
  const commit = (files) => git(dir, "rev-parse", commitFiles(dir, files));
  git(dir, "init", "--initial-branch=main");
  commit({ "CLAUDE.md": MEMORY, "src/old.ts": "old();\n", "src/auth.ts": "auth();\n", "src/routes.ts": "routes();\n" });
  commit({ "src/old.ts": null });
  git(dir, "switch", "--create", "topic");
  commit({ "src/auth.ts": null, "src/session.ts": "auth();\n" });
  const head = commit({ "src/more.ts": "more();\n" });
  git(dir, "switch", "main");
  const base = commit({ "src/other.ts": "other();\n" });
  const tip = commit({ "src/routes.ts": null });
  git(dir, "switch", "--create", "merged");
  git(dir, "merge", "--no-edit", "topic");
  const merge = git(dir, "rev-parse", "HEAD");
  const origin = bare(dir, ["main", "topic:refs/pull/1/head", "merged:refs/pull/1/merge"]);
  return { origin, fork: bare(dir, ["topic", "topic:main"]), base, tip, head, merge };
}

const { origin, fork, base, tip, head, merge } = project();
const PULL_REQUEST = { pull_request: { base: { sha: base, repo: { clone_url: origin } }, head: { sha: head } } };

function checkout(commit, { from = origin, depth = 1, canFetch = true } = {}) {
  const dir = tempFolder();
  git(dir, "init");
  git(dir, "remote", "add", "origin", from);
  git(
    dir,
    "fetch",
    "--no-tags",
    ...(depth ? [`--depth=${depth}`] : []),
    "origin",
    `+${commit}:refs/remotes/pull/1/merge`,
  );
  git(dir, "checkout", "--detach", commit);
  if (!canFetch) git(dir, "remote", "set-url", "origin", pathToFileURL(path.join(dir, "closed")).href);
  return dir;
}

/** `broken` names the files whose loss the job fails. */
async function job(workspace, name, event, inputs = {}) {
  const file = path.join(makeVault({ "event.json": JSON.stringify(event) }), "event.json");
  const result = await useAction(BUILT, workspace, inputs, { GITHUB_EVENT_NAME: name, GITHUB_EVENT_PATH: file });
  const broken = result.commands.flatMap((line) => /^::error file=.*?"src\/(\w+)\.ts"/.exec(line)?.[1] ?? []);
  return { ...result, broken };
}

test.for([
  ["the merge commit", () => checkout(merge)],
  ["the head commit", () => checkout(head)],
  ["a fork, whose own main has the change", () => checkout(head, { from: fork })],
  ["a whole clone that cannot fetch", () => checkout(merge, { depth: 0, canFetch: false })],
])("from %s, a pull request fails for what it broke and no more", async ([, make]) => {
  const workspace = make();
  const { code, broken, log, outputs, summary } = await job(workspace, "pull_request", PULL_REQUEST);
  expect({ code, broken }, log).toEqual({ code: 1, broken: ["auth"] });
  expect(summary).toContain("+The auth code is in `src/session.ts`.");
  expect(fs.readFileSync(outputs["markdown-file"], "utf8")).toBe(summary);
  expect(git(workspace, "status", "--porcelain", "--ignored")).toBe("");
});

test("a commit that an earlier step made does not stop the fetch", async () => {
  const workspace = checkout(merge);
  commitFiles(workspace, { "src/made.ts": "made();\n" });
  expect(await job(workspace, "pull_request", PULL_REQUEST)).toMatchObject({ broken: ["auth"] });
});

test("a merge group is compared with its base", async () => {
  const event = { merge_group: { base_sha: tip, head_sha: merge } };
  expect(await job(checkout(merge), "merge_group", event)).toMatchObject({ code: 1, broken: ["auth"] });
});

test.for([
  ["a push", tip, "push", {}, ["old", "routes"]],
  ["a checkout without the pull request", tip, "pull_request_target", {}, ["old", "routes"]],
  ["since: off", merge, "pull_request", { since: "off" }, ["old", "auth", "routes"]],
])("%s is audited whole, with the history that proves rot", async ([, commit, name, inputs, broken]) => {
  expect(await job(checkout(commit), name, PULL_REQUEST, inputs)).toMatchObject({ code: 1, broken });
});

test.for(["main", "origin/main", "HEAD~2", base])("since: %s is fetched if need be", async (since) => {
  expect(await job(checkout(head), "push", {}, { since })).toMatchObject({ code: 1, broken: ["auth"] });
});

test("where it cannot fetch, a pull request is exit 2 with the cure, and a push says that history is missing", async () => {
  const workspace = checkout(merge, { canFetch: false });
  expect(await job(workspace, "pull_request", PULL_REQUEST)).toMatchObject({
    code: 2,
    commands: [expect.stringMatching(/could not fetch the history.*persist-credentials.*fetch-depth: 0/)],
  });
  expect(await job(workspace, "push", {})).toMatchObject({ code: 0, summary: expect.stringContaining("is shallow") });
});

test.for(["gone", "main:refs/heads/made", "$(>made)"])("since: %s is exit 2, and makes nothing", async (since) => {
  const workspace = checkout(head);
  expect(await job(workspace, "push", {}, { since })).toMatchObject({
    code: 2,
    commands: [expect.stringContaining(since)],
  });
  expect(git(workspace, "status", "--porcelain") + git(workspace, "branch", "--list", "made")).toBe("");
});

test("an event whose base is no commit's id is exit 2", async () => {
  const event = { pull_request: { base: { sha: "--all" }, head: { sha: head } } };
  expect(await job(checkout(head), "pull_request", event)).toMatchObject({ code: 2 });
});
