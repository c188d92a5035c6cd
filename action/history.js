// Fetches the history that a shallow checkout lacks, and finds what to compare with. No shell reads the event's data.
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";

const COMMIT_ID = /^(?:[\da-f]{40}|[\da-f]{64})$/;
const CURE =
  "A checkout with `persist-credentials: false` cannot fetch from a private repository: give it `fetch-depth: 0`";

/** The clone around a path. Git's own search could stop at a bare repository that a pull request had committed. */
function cloneAround(name) {
  if (!fs.existsSync(name)) return undefined;
  for (let folder = fs.realpathSync(name); ; folder = path.dirname(folder)) {
    if (fs.existsSync(path.join(folder, ".git"))) return new Clone(folder);
    if (folder === path.dirname(folder)) return undefined;
  }
}

class Clone {
  #root;
  /** Why the last fetch failed, in git's words. */
  complaint = "";

  constructor(root) {
    this.#root = root;
  }

  #git(...args) {
    const env = { ...process.env, GIT_TERMINAL_PROMPT: "0" };
    return spawnSync("git", ["--git-dir=.git", ...args], { cwd: this.#root, env, encoding: "utf8" });
  }

  /** Undefined if git failed. */
  #ask(...args) {
    const { status, stdout } = this.#git(...args);
    return status === 0 ? stdout.trim() : undefined;
  }

  commitOf(name) {
    return this.#ask("rev-parse", "--verify", "--quiet", `${name}^{commit}`);
  }

  /** HEAD names its parents even where the clone is too shallow to have them. */
  contains(commit) {
    const isParent = this.#ask("cat-file", "commit", "HEAD")?.includes(`\nparent ${commit}\n`);
    return isParent || this.#ask("merge-base", "--is-ancestor", commit, "HEAD") !== undefined;
  }

  /** The commit that `head` was merged into on the way to HEAD, if it was. */
  mergedInto(head) {
    const merges = this.#ask("rev-list", "--first-parent", "--merges", "--parents", `${head}..HEAD`) ?? "";
    return new RegExp(`^\\w+ (\\w+) ${head}$`, "m").exec(merges)?.[1];
  }

  isRefName(name) {
    return this.#ask("check-ref-format", "--allow-onelevel", name) !== undefined;
  }

  fetch(remote, names, ...flags) {
    const quiet = ["-c", "maintenance.auto=false", "-c", "gc.auto=0"];
    const only = ["--quiet", "--no-tags", "--no-recurse-submodules"];
    const { status, stderr } = this.#git(...quiet, "fetch", ...only, ...flags, "--", remote, ...names);
    if (status !== 0) this.complaint = /^(?:fatal|error): (.*)/m.exec(stderr ?? "")?.[1] ?? "git failed";
    return status === 0;
  }

  /** Whether HEAD now has its whole history. It asks for the oldest commits, since a step may have made HEAD itself. */
  unshallow() {
    if (this.#ask("rev-parse", "--is-shallow-repository") !== "true") return true;
    const oldest = this.#ask("rev-list", "--max-parents=0", "HEAD")?.split("\n") ?? [];
    return this.fetch("origin", oldest, "--unshallow");
  }

  failure(what) {
    return `could not fetch ${what} (${this.complaint}). ${CURE}`;
  }
}

/** The two ends of the pull request or merge group that started the job, if one did. */
function proposedChange() {
  const { GITHUB_EVENT_NAME: name = "", GITHUB_EVENT_PATH: file } = process.env;
  if (name !== "merge_group" && !name.startsWith("pull_request")) return undefined;
  const { pull_request: request, merge_group: group } = JSON.parse(fs.readFileSync(file, "utf8"));
  const [base, head] = group ? [group.base_sha, group.head_sha] : [request?.base?.sha, request?.head?.sha];
  if (!COMMIT_ID.test(base) || !COMMIT_ID.test(head)) throw new Error(`the ${name} event names no base and head`);
  return { base, head, repository: request?.base.repo?.clone_url };
}

function baseOf(clone, { base, head, repository }) {
  // GitHub's merge commit may stand on a later base than the event names, and what came between is not this change.
  const merged = clone.mergedInto(head);
  if (merged) return merged;
  // Where a fork is checked out, origin may lack the base.
  const remotes = repository ? ["origin", repository] : ["origin"];
  if (clone.commitOf(base) || remotes.some((remote) => clone.fetch(remote, [base]))) return base;
  throw new Error(clone.failure("the base of the change"));
}

function namedRef(clone, ref) {
  const known = [ref, `origin/${ref}`].find((name) => clone.commitOf(name));
  if (known) return known;
  const name = ref.replace(/^origin\//, "");
  if (name.startsWith("+") || !clone.isRefName(name)) throw new Error(`the input since names no commit: ${ref}`);
  if (!clone.fetch("origin", [name])) throw new Error(clone.failure(ref));
  return clone.commitOf("FETCH_HEAD");
}

/** Gives the vault's clone its history. `ref` is for `--since`, and without it everything is audited. */
export function prepareHistory(vault, since) {
  const isNamed = since !== "auto" && since !== "off";
  const clone = cloneAround(vault);
  if (!clone) return { ref: isNamed ? since : undefined };
  const change = since === "auto" ? proposedChange() : undefined;
  const isWhole = clone.unshallow();
  const isCheckedOut = change !== undefined && clone.contains(change.head);
  if (isNamed || isCheckedOut) {
    if (!isWhole) throw new Error(clone.failure("the history"));
    return { ref: isNamed ? namedRef(clone, since) : baseOf(clone, change) };
  }
  if (!isWhole) return { remark: clone.failure("the history") };
  return { remark: change && "the checkout does not hold the proposed change, so all of its memory is audited" };
}
