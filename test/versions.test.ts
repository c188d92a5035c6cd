// What v1.2 to v1.5 need beyond fixtures/: vaults too large to ship, and real git repositories.
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { type Report, type SpecVersion, verify } from "rotbench";
import { afterEach, beforeEach, describe, expect, test } from "vitest";
import { git } from "./support/project.ts";

let scratch: string;
let vault: string;

beforeEach(() => {
  scratch = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), "rotbench-versions-")));
  vault = path.join(scratch, "vault");
});
afterEach(() => fs.rmSync(scratch, { recursive: true, force: true }));

const note = (body: string): string => `---\nname: note\n---\n\n${body}\n`;
const range = (length: number): number[] => Array.from({ length }, (_, i) => i);
const score = (spec: SpecVersion, deep = true): Promise<Report> => verify(vault, { spec, deep, today: "2026-06-01" });

/** The findings whose check starts with `prefix`. Others depend on the machine, which may have qmd. */
function found({ findings }: Report, prefix: string): string[] {
  return findings.filter(({ check }) => check.startsWith(prefix)).map((f) => `${f.level} ${f.check} ${f.note}`);
}

function write(folder: string, files: Record<string, string>): void {
  for (const [name, text] of Object.entries(files)) {
    fs.mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
    fs.writeFileSync(path.join(folder, name), text);
  }
}

/** A repository that holds `files`, and whose last commit removes `deleted`. */
function repository(folder: string, files: Record<string, string>, deleted: readonly string[]): void {
  write(folder, { ...files, ...Object.fromEntries(deleted.map((name) => [name, note(name)])) });
  git(folder, "init");
  git(folder, "add", "--all");
  git(folder, "commit", "--message", "Add notes");
  git(folder, "rm", ...deleted);
  git(folder, "commit", "--message", "Delete notes");
}

describe("the duplicate scan's cap", () => {
  /** The first note and the last are the only pair. */
  function writeNotes(count: number): void {
    const body = (i: number): string => (i % (count - 1) === 0 ? "Wedge the clay first." : `a${i} b${i} c${i} d${i}`);
    write(vault, Object.fromEntries(range(count).map((i) => [`${1000 + i}.md`, note(body(i))])));
  }

  test("2,000 notes are scanned, and files that are no notes do not count", async () => {
    writeNotes(2000);
    write(vault, { "MEMORY.md": "An index.\n", "archive/old.md": note("Old.") });
    const report = await score("v1.2");
    expect(report.notes).toBe(2000);
    expect(found(report, "unretired")).toEqual(["warn unretired_duplicate 1000.md"]);
    expect(found(report, "duplicate_scan")).toEqual([]);
  });

  test("2,001 notes get one warning in place of the scan, from v1.2 and with --deep", async () => {
    writeNotes(2001);
    for (const spec of ["v1.2", "v1.5"] as const) {
      const report = await score(spec);
      expect(found(report, "unretired")).toEqual([]);
      expect(found(report, "duplicate_scan")).toEqual(["warn duplicate_scan_skipped ."]);
    }
    expect(found(await score("v1.1"), "duplicate_scan")).toEqual([]);
    expect(found(await score("v1.2", false), "duplicate_scan")).toEqual([]);
  });
});

describe("the cap on ledger breaks", () => {
  const breaksAt = (indexes: number[]): string[] => indexes.map((i) => `fail ledger_chain (ledger index ${i})`).sort();

  test.each([49, 50, 51])("of %i torn lines, the first 50 at most are reported and scored", async (lines) => {
    write(vault, Object.fromEntries(range(100).map((i) => [`${i}.md`, note("Clay.")])));
    write(vault, { ".hsm/ledger.jsonl": "{\n".repeat(lines) });
    const report = await score("v1.5", false);
    const reported = Math.min(lines, 50);
    expect(found(report, "ledger")).toEqual(breaksAt(range(reported)));
    expect(report.score).toBe(100 - reported);
  });

  test("it counts breaks and not lines, and each detail starts with the kind", async () => {
    write(vault, { "kiln.md": note("Clay."), ".hsm/ledger.jsonl": "{}\n".repeat(20) });
    const report = await score("v1.3");
    const kindsAt = (index: number): (string | undefined)[] =>
      report.findings.filter((f) => f.note === `(ledger index ${index})`).map(({ detail }) => detail.split(": ")[0]);
    expect(found(report, "ledger_chain")).toHaveLength(50);
    expect(kindsAt(0)).toEqual(["hash_mismatch", "bad_genesis", "seq_gap"]);
    expect(kindsAt(15)).toEqual(["hash_mismatch", "prev_mismatch", "seq_gap"]);
    expect(kindsAt(16)).toEqual(["hash_mismatch", "prev_mismatch"]);
  });
});

describe("the cap on missing targets", () => {
  const links = (count: number): string =>
    range(count)
      .map((i) => `[[pot-${i + 1}]]`)
      .join("\n");

  test("200 targets are all looked up, however often they are linked", async () => {
    repository(vault, { "a.md": note(links(200)), "b.md": note(links(200)) }, ["pot-200.md"]);
    expect(found(await score("v1.3"), "dead_link")).toEqual(["fail dead_link a.md"]);
  });

  test("the 201st is not looked up, and a warning says so", async () => {
    repository(vault, { "a.md": note(links(200)), "b.md": note("[[pot-201]]") }, ["pot-200.md", "pot-201.md"]);
    expect(found(await score("v1.3"), "dead_link")).toEqual([
      "warn dead_link_truncated (vault)",
      "fail dead_link a.md",
    ]);
  });

  test("without a repository nothing is looked up, so nothing is cut short", async () => {
    write(vault, { "a.md": note(links(201)) });
    expect(found(await score("v1.3"), "dead_link")).toEqual(["warn dead_link_unchecked (vault)"]);
  });
});

const LINKING = { "kiln.md": note("See [[burner]].") };
const DEAD = ["fail dead_link kiln.md"];
const UNCHECKED = ["warn dead_link_unchecked (vault)"];
const deadLinks = async (): Promise<string[]> => found(await score("v1.3"), "dead_link");

describe("which history is read", () => {
  test("a linked work tree's", async () => {
    const main = path.join(scratch, "main");
    repository(main, LINKING, ["burner.md"]);
    git(main, "worktree", "add", vault);
    expect(await deadLinks()).toEqual(DEAD);
  });

  test("a linked work tree's own branch, and not the main one", async () => {
    const main = path.join(scratch, "main");
    repository(main, LINKING, ["burner.md"]);
    git(main, "worktree", "add", "--detach", vault, "HEAD~");
    fs.rmSync(path.join(vault, "burner.md"));
    expect(await deadLinks()).toEqual([]);
  });

  test("a note that was renamed counts as deleted", async () => {
    repository(vault, { ...LINKING, "burner.md": note("It runs on propane.") }, ["other.md"]);
    git(vault, "mv", "burner.md", "torch.md");
    git(vault, "commit", "--message", "Rename");
    expect(await deadLinks()).toEqual(DEAD);
  });

  test("a repository with no commits has deleted nothing", async () => {
    write(vault, LINKING);
    git(vault, "init");
    expect(await deadLinks()).toEqual([]);
  });

  test("not that of a repository above the vault", async () => {
    repository(scratch, { "vault/kiln.md": LINKING["kiln.md"] }, ["vault/burner.md"]);
    expect(await deadLinks()).toEqual(UNCHECKED);
  });

  test.each(["other/.git", "other/.git/worktrees/linked"])("not that of %s, which a .git file names", async (named) => {
    const other = path.join(scratch, "other");
    repository(other, LINKING, ["burner.md"]);
    git(other, "worktree", "add", path.join(scratch, "linked"));
    write(vault, { ...LINKING, ".git": `gitdir: ${path.join(scratch, named)}\n` });
    expect(git(vault, "log", "--diff-filter=D", "--format=%s")).toBe("Delete notes");
    expect(await deadLinks()).toEqual(UNCHECKED);
  });

  test("none, when git cannot read the repository", async () => {
    write(vault, { ...LINKING, ".git/HEAD": "junk\n" });
    expect(await deadLinks()).toEqual(UNCHECKED);
  });
});

describe.skipIf(process.platform === "win32")("the vault's git configuration runs no program", () => {
  /** Git starts gpg only for a commit that carries a signature, of whatever worth. */
  function signLastCommit(): void {
    const header = "gpgsig -----BEGIN PGP SIGNATURE-----\n \n AAAA\n -----END PGP SIGNATURE-----";
    write(scratch, { commit: `${git(vault, "cat-file", "commit", "HEAD").replace("\n\n", `\n${header}\n\n`)}\n` });
    git(vault, "update-ref", "HEAD", git(vault, "hash-object", "-t", "commit", "-w", path.join(scratch, "commit")));
  }

  // `control` is a plain git call that does run the program. A pager needs a terminal, so it has none.
  test.each([
    { key: "core.fsmonitor", control: ["status"] },
    { key: "core.pager", control: undefined },
    { key: "gpg.program", control: ["log"] },
    { key: "diff.external", control: ["diff", "HEAD~", "HEAD"] },
    { key: "diff.notes.textconv", control: ["log", "--patch"] },
  ])("$key", async ({ key, control }) => {
    const [script, marker] = [path.join(scratch, "mark.sh"), path.join(scratch, "marker")];
    fs.writeFileSync(script, `#!/bin/sh\n: > '${marker}'\n`, { mode: 0o755 });
    repository(vault, { ...LINKING, ".gitattributes": "*.md diff=notes\n" }, ["burner.md"]);
    signLastCommit();
    if (key === "gpg.program") git(vault, "config", "log.showSignature", "true");
    git(vault, "config", key, script);

    expect(await deadLinks()).toEqual(DEAD);
    expect(fs.existsSync(marker)).toBe(false);

    if (!control) return;
    git(vault, ...control);
    expect(fs.existsSync(marker)).toBe(true);
  });
});
