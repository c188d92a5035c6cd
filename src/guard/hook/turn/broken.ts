// Audits memory as it is and as it was before a turn, and keeps what the turn broke.
import fs from "node:fs";
import path from "node:path";
import { RotbenchError } from "../../../base/errors.ts";
import { decode } from "../../../base/fs/decode.ts";
import { type Disk, existsOn, REAL_DISK } from "../../../base/fs/disk.ts";
import type { Finding } from "../../../checks/finding.ts";
import { auditMemory } from "../../../engine/audit.ts";
import { ruleOf } from "../../../engine/audit-rules.ts";
import { OF_A_NAME } from "../../../engine/causes.ts";
import { newFindings } from "../../../engine/change/new-findings.ts";

/** The checks of what a note says about something else. The others are about its form or its safety. */
const OF_REFERENCES = [...OF_A_NAME, "dead_glob"].sort();

export interface Broken {
  readonly root: string;
  readonly finding: Finding;
}

type Options = Parameters<typeof auditMemory>[1];

/** Undefined where there is no memory, or it cannot be audited. */
function audit(root: string, options: Options): ReturnType<typeof auditMemory>["findings"] | undefined {
  try {
    return auditMemory(root, { cache: true, ...options }).findings;
  } catch (error) {
    if (error instanceof RotbenchError) return undefined;
    throw error;
  }
}

/** A line that the agent has just written may well name what is still to come. */
function isOfOldLine({ note, place }: Finding, root: string, before: Disk): boolean {
  const file = path.join(root, note);
  if (!place || !existsOn(before, file)) return false;
  const linesOn = (disk: Disk): string[] => decode(disk.readNamed(file)).split("\n");
  return linesOn(before).includes(linesOn(REAL_DISK)[place.line - 1] ?? "");
}

export interface Turn {
  /** The files as they were at its start. */
  readonly before: Disk;
  /** What HEAD was then. */
  readonly commit: string | undefined;
  /** The project's files that it changed. */
  readonly changed: ReadonlySet<string>;
}

export function brokenSince(root: string, { before, commit, changed }: Turn, options: Options): Broken[] {
  // Both audits look back to the same commit, so what the user had already broken is in both.
  const base = { disk: before, commit };
  const open = (
    audit(root, { ...options, only: OF_REFERENCES, withFixes: true, view: { base, changed } }) ?? []
  ).filter(
    (finding) => finding.waived === undefined && (finding.level === "fail" || isOfOldLine(finding, root, before)),
  );
  if (open.length === 0) return [];
  const running = new Set(open.map(({ check }) => check));
  const earlier = audit(root, { ...options, only: [...running], running, view: { disk: before, base } });
  if (!earlier) return [];
  const isGone = (note: string): boolean => !fs.existsSync(path.join(root, note));
  return newFindings(open, earlier, { ruleOf, isGone }).map((finding) => ({ root, finding }));
}
