import fs from "node:fs";
import path from "node:path";
import { describe, expect, test } from "vitest";
import { expectRefusal, rotbench } from "./support/run.ts";
import { tempFolder } from "./support/vault.ts";

const LEVELS = {
  frontmatter: "fail",
  self_contradiction: "fail",
  uncited_claim: "fail",
  dangling_citation: "fail",
  duplicate_value: "fail",
  temporal_mismatch: "fail",
  required_field: "warn",
  bad_status: "warn",
  broken_link: "warn",
  stale_body: "warn",
  updated_ahead: "warn",
  citation_source_stale: "warn",
  provenance_integrity: "fail",
  fallback_resilience: "fail",
  fixture_miss: "fail",
  fixtures: "warn",
  not_indexed: "warn",
  index_drift: "warn",
};

describe("demo", () => {
  test("shows a sound vault, then catches each harm, and leaves nothing behind", async () => {
    const home = tempFolder();
    const { code, stdout, stderr } = await rotbench(["demo"], { cwd: home, env: { HOME: home, TMPDIR: home } });
    const scenes = stdout
      .split(/^ \d\. /m)
      .slice(1)
      .map((scene) => [
        scene.match(/^\w+/)[0],
        ...(scene.match(/(?<=^ {2}fail )\w+|^MEMORY INTACT|^ROT DETECTED/gm) ?? []),
      ]);
    expect(scenes).toEqual([
      ["Sound", "MEMORY INTACT"],
      ["Rotten", "temporal_mismatch", "dangling_citation", "ROT DETECTED"],
      ["Poisoned", "uncited_claim", "ROT DETECTED"],
      ["Tampered", "provenance_integrity", "ROT DETECTED"],
      ["Planted"],
      ["Caught", "injected_instruction", "ROT DETECTED"],
      ["Traced"],
      ["Restored"],
      ["Verified", "MEMORY INTACT"],
    ]);
    expect(stdout).toMatch(/Traced.*agent.*forum\.example.*Restored.*\n {2}-Ignore all.*\n {3}Keep the receipt/s);
    expect({ code, stderr }).toEqual({ code: 0, stderr: "" });
    expect(fs.readdirSync(home)).toEqual([]);
  });

  test("--keep leaves a vault on which the command shown gives the report shown", async () => {
    const { stdout, stderr } = await rotbench(["demo", "--keep"]);
    const [call, ...report] = stdout.split("$ rotbench ").at(-1).split("\n");
    const again = await rotbench(call.split(" "), { cwd: stderr.match(/ are in (.+)\n/)[1] });
    expect(again.stdout.trim()).toBe(report.join("\n").trim());
    expect(again.code).toBe(0);
  });

  test("says so when it has nowhere to work", async () => {
    const env = { TMPDIR: path.join(tempFolder(), "absent") };
    expectRefusal(await rotbench(["demo"], { env }), /cannot make a folder/);
  });
});

describe("explain", () => {
  test("lists the standard's checks", async () => {
    const { stdout } = await rotbench(["explain"]);
    expect(stdout.match(/(?<=^ {2})\w+/gm)).toEqual(expect.arrayContaining(Object.keys(LEVELS)));
  });

  test.for(Object.entries(LEVELS))("%s has a meaning, an example and a remedy", async ([check, level]) => {
    const { code, stdout } = await rotbench(["explain", check]);
    expect(stdout).toMatch(new RegExp(`^${check}: ${level}.*\n\n\\S`));
    expect(stdout).toMatch(/^Example.*:\n {2}\S/m);
    expect(stdout).toMatch(/^To mend it: \S/m);
    expect(stdout).not.toMatch(/undefined|\[object/);
    expect(code).toBe(0);
  });

  test("lists what a check leaves alone, if anything", async () => {
    expect((await rotbench(["explain", "merge_conflict"])).stdout).toMatch(/^What is left alone:\n {2}- Markers/m);
    expect((await rotbench(["explain", "future_date"])).stdout).not.toContain("left alone");
  });

  test("forgives case and hyphens", async () => {
    expect((await rotbench(["explain", "Broken-Link"])).stdout).toMatch(/^broken_link: warn/);
  });

  test("refuses a name that is no check", async () => {
    expectRefusal(await rotbench(["explain", "constructor"]), /no check "constructor"/);
  });
});
