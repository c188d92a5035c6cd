import path from "node:path";
import type { SpecVersion } from "../../api.ts";
import { isoDate, localDay } from "../../base/dates.ts";
import { inScratchFolder, writeFiles } from "../../base/fs/scratch.ts";
import { sample } from "../../checks/define.ts";
import { DEFAULT_VERSION, isSpecVersion } from "../../checks/standard/versions.ts";
import { type Answer, runScorer } from "./scorer.ts";
import { applySetup } from "./set-up.ts";

/** How to call a scorer, found by trying it. */
export interface Invocation {
  readonly command: readonly string[];
  readonly version: SpecVersion;
  readonly takesToday: boolean;
  /** Whether it timed out on the simplest of vaults. */
  readonly hung: boolean;
}

export function probe(
  command: readonly string[],
  wanted: SpecVersion | undefined,
  seconds: number,
): Promise<Invocation> {
  return inScratchFolder(async (scratch) => {
    const today = localDay(new Date());
    const vault = path.join(scratch, "vault");
    writeFiles(vault, {
      "distilled/fact.md": sample("name: fact", "", "- colour: green (source: source.md)"),
      "source.md": sample(`name: source\nupdated: ${isoDate(today)}`, "", "The door is green."),
    });
    const PATH = applySetup(scratch);
    const call = (...flags: string[]): Promise<Answer> =>
      runScorer([...command, ...flags, "--json", vault], PATH, seconds);
    const versionIn = (answer: Answer): string | undefined =>
      answer.kind === "report" ? answer.report.rotbench_version : undefined;

    const plain = await call();
    const own = versionIn(plain);
    const version = wanted ?? (isSpecVersion(own) ? own : DEFAULT_VERSION);
    if (own === undefined) return { command, version, takesToday: false, hung: plain.kind === "timeout" };
    const specFlag = own !== version && versionIn(await call("--spec", version)) === version ? ["--spec", version] : [];
    // A scorer may swallow a flag that it does not know, so the test is whether the date has an effect.
    const later = await call(...specFlag, "--today", isoDate(today + 365));
    const takesToday =
      later.kind === "report" && later.report.findings.some(({ check }) => check === "citation_source_stale");
    return { command: [...command, ...specFlag], version, takesToday, hung: false };
  });
}
