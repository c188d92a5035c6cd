import fs from "node:fs";
import path from "node:path";
import { describe, expect, test } from "vitest";
import { problemsWith } from "../src/commands/conform/compare.ts";
import { appliesTo, loadKit } from "../src/commands/conform/kit.ts";
import { setUpCase } from "../src/commands/conform/set-up.ts";
import { rotbench, verify } from "./support/run.ts";
import { validated } from "./support/schema.ts";
import { PROJECT, tempFolder } from "./support/vault.ts";

const kit = loadKit();
const fixtures = kit.filter(({ kind }) => kind === "fixture");

async function score(kitCase, spec, shift = 0) {
  const { vault, PATH } = setUpCase(kitCase, tempFolder(), shift);
  const { deep, signer } = kitCase.manifest;
  const today = new Date(Date.parse(kitCase.manifest.today) + shift * 86_400_000).toISOString().slice(0, 10);
  return verify(vault, { PATH, spec, deep, signer, today });
}

describe.each(["v1.1", "v1.2", "v1.3", "v1.4", "v1.5"])("under %s", (spec) => {
  test.each(fixtures.filter((fixture) => appliesTo(fixture, spec)))("$id", async (fixture) => {
    const report = await score(fixture, spec);
    const plain = (findings) => findings.map(({ level, check, note }) => ({ level, check, note }));
    expect({ ...report, findings: plain(report.findings) }).toEqual({
      ...fixture.expected,
      rotbench_version: spec,
      findings: plain(fixture.expected.findings),
    });
  });

  test.each(kit.filter((entry) => entry.kind === "breakit" && appliesTo(entry, spec)))("$id", async (entry) => {
    const report = await score(entry, spec);
    const unsigned = entry.manifest.signer && report.findings.some(({ check }) => check === "provenance_integrity");
    const problems = problemsWith(entry, spec, report, report.ok && !unsigned ? 0 : 1);
    if (entry.manifest.open) expect(problems, "this break is no longer open").not.toEqual([]);
    else expect(problems).toEqual([]);
  });
});

test.each(kit)("$id gives the same findings when its dates are shifted", async (entry) => {
  const labels = async (shift) =>
    (await score(entry, entry.manifest.spec, shift)).findings.map(({ check, note }) => `${check} ${note}`);
  const usual = await labels(0);
  for (const days of [207, 4000]) expect(await labels(days), `by ${days} days`).toEqual(usual);
});

test("the terminal report puts each finding on its expected line", async () => {
  const placed = fixtures.filter(
    ({ manifest, expected }) => !manifest.setup && !manifest.spec && expected.findings.some(({ line }) => line),
  );
  const { stdout } = await rotbench(["verify", "--all", "--today", "2026-06-01", ...placed.map(({ vault }) => vault)]);
  const wanted = placed.flatMap(({ vault, expected }) =>
    expected.findings.filter(({ line }) => line).map(({ note, line }) => `${vault}/${note}:${line}:`),
  );
  expect(wanted.length).toBeGreaterThan(50);
  expect(wanted.filter((place) => !stdout.includes(place))).toEqual([]);
});

test("every check of the standard has a case that trips it and one that does not", async () => {
  const listed = (await rotbench(["explain"])).stdout.split("rotbench audit")[0];
  // These two take hundreds of files or links, so versions.test.ts builds their vaults.
  const tooLarge = ["duplicate_scan_skipped", "dead_link_truncated"];
  for (const check of listed.match(/(?<=^ {2})\w+/gm).filter((id) => !tooLarge.includes(id))) {
    const own = fixtures.filter(({ id }) => id.startsWith(`fixtures/${check}/`));
    const trips = own.map(({ expected }) => expected.findings.some((finding) => finding.check === check));
    expect(new Set(trips), check).toEqual(new Set([true, false]));
  }
});

test("every departure that a case names is in the spec", () => {
  const listed = fs.readFileSync(path.join(PROJECT, "spec/departures.md"), "utf8");
  const named = kit.flatMap(({ manifest }) => manifest.departure ?? []);
  expect(named.filter((id) => !listed.includes(`| \`${id}\``))).toEqual([]);
});

test.each([
  ["vault.sig", "hsm-vault-sig", "provenance_integrity/signed-by-signer"],
  ["fixtures.json", "hsm-fixtures", "fixture_miss/found"],
  ["citations.json", "hsm-citations", "dangling_citation/sidecar-backs-claim"],
  ["ingest.json", "hsm-ingest", "index_drift/edited-after-ingest"],
])("the schema of .hsm/%s takes a sound file and refuses another shape", (file, schema, id) => {
  const sound = JSON.parse(fs.readFileSync(path.join(PROJECT, "fixtures", id, "vault/.hsm", file), "utf8"));
  expect(validated(schema, sound)).toBe(sound);
  expect(() => validated(schema, Array.isArray(sound) ? {} : [])).toThrow();
});
