// The report at the start of a session.

import path from "node:path";
import { causeOf } from "../../base/errors.ts";
import { pathWithin } from "../../base/fs/real-path.ts";
import { number } from "../../base/numbers.ts";
import { folderOf, nameOf } from "../../base/paths.ts";
import { currentStep } from "../../integrity/log/changes.ts";
import { versionAt } from "../../integrity/log/files.ts";
import { POLICY_FILES } from "../../vault/covered.ts";
import { objections } from "../withhold.ts";
import { alwaysLoaded } from "./always-loaded.ts";
import type { Answer } from "./event.ts";
import { formFails, needsFullListing } from "./fails.ts";
import { Nearby } from "./nearby.ts";
import { candidateOf, type Found, look, type Placed, shownName, unrecorded } from "./read.ts";
import { sweepSlips } from "./slips.ts";
import { membersOf } from "./subject.ts";
import type { HookVault, Vaults } from "./vaults.ts";

/** A session should not wait for the audit of a large vault. Each note is still checked when it is read. */
const MAX_FOLDERS = 3000;
const MAX_NOTES = 1000;

function failLine(note: Omit<Placed, "real">, check: string, line: number | undefined): string {
  return `${check}: ${shownName(note)} fails${line ? ` at line ${line}` : ""}`;
}

function troubles(note: Placed, found: Found): string[] {
  if (!found.exists) return [];
  return [...objections("hook start", candidateOf(note, found))].map(({ hazard, reason, line }) => {
    if (hazard === "quarantined") return `quarantined: ${shownName(note)} is back in its place`;
    return hazard === "unrecorded" ? unrecorded(note) : failLine(note, reason, line);
  });
}

/** Recorded files that are gone, and changes to the files that decide what is checked. */
function unrecordedOthers(vault: HookVault, folder: Nearby): string[] {
  const gate = vault.gate();
  const { history, policy } = gate;
  if (!history) return [];
  const listed = new Set([...folder.files, ...POLICY_FILES].map((file) => history.pathHash(file)));
  const unseen = [...history.versions].flatMap(([hash, steps]) => (listed.has(hash) ? [] : (currentStep(steps) ?? [])));
  const paths = unseen.flatMap(({ entry }) => gate.payloads().details(entry)?.path ?? []);
  return [...POLICY_FILES, ...paths.filter((file) => !policy.leavesOut(file) && folder.locate(file).kind === "missing")]
    .filter((file) => gate.standing(file, versionAt(vault, file)).kind === "unrecorded")
    .map((file) => unrecorded({ vault, path: file }));
}

/** What the report leaves out of a vault, if anything. */
function skipped({ name, kind }: HookVault, { unlisted }: Nearby, notes: number): string[] {
  const parts = [
    ...(notes > MAX_NOTES ? [`${number(notes - MAX_NOTES)} of its ${number(notes)} notes`] : []),
    ...(unlisted.size > 0 && kind !== "passing" ? [`its folders past the first ${number(MAX_FOLDERS)}`] : []),
  ];
  if (parts.length === 0) return [];
  return [
    `${JSON.stringify(name)} is too large to check whole at the start, so this skips ${parts.join(" and ")}; a note is still checked when it is read, and \`rotbench audit\` checks them all`,
  ];
}

export function startUpReport(vaults: Vaults): Answer {
  const lines = new Set<string>();
  const gaps: string[] = [];
  const attempt = (check: () => readonly string[]): void => {
    try {
      for (const line of check()) lines.add(line);
    } catch (error) {
      lines.add(causeOf(error));
    }
  };
  attempt(() => alwaysLoaded(vaults).flatMap((note) => troubles(note, note)));
  const starts = [vaults.named, vaults.home(), vaults.project, vaults.cwd];
  const queue = new Set(starts.flatMap((start) => (start === undefined ? [] : vaults.around(start))));
  for (const vault of queue) {
    attempt(() => {
      const folder = new Nearby(vault.root, () => false, vault.kind === "passing" ? 0 : MAX_FOLDERS);
      const inner = folder.listing.folders.filter((entry) => nameOf(entry) === ".rotbench" && entry.includes("/"));
      const others = inner
        .map((entry) => vaults.around(path.join(vault.root, folderOf(entry))))
        .filter((other) => other !== vault);
      for (const other of others) queue.add(other);
      const { policy } = vault.gate();
      const members = membersOf(vault, folder);
      const isOwn = (file: string): boolean =>
        !policy.leavesOut(file) &&
        others.every(({ root }) => pathWithin(root, path.join(vault.root, file)) === undefined);
      const notes = [...members.keys()].filter(isOwn);
      gaps.push(...skipped(vault, folder, notes.length));
      const files = notes.slice(0, MAX_NOTES);
      for (const file of files) {
        const note = { vault, path: file, real: path.join(vault.root, folder.real(file)) };
        attempt(() => troubles(note, look(note)));
      }
      const fails = files.length === 0 ? [] : formFails({ vault, folder, members }, files);
      return [
        ...unrecordedOthers(vault, folder),
        ...fails
          .filter((fail) => folder.unlisted.size === 0 || !needsFullListing(fail))
          .map(({ note, check, place }) => failLine({ vault, path: note }, check, place?.line)),
      ];
    });
  }
  attempt(() => {
    sweepSlips();
    return [];
  });
  const warning = "do not rely on the memory named here until it is mended; `rotbench audit` says more";
  // The gaps come first, since a long report is cut at its end.
  const report = [...gaps, ...(lines.size > 0 ? [warning, ...lines] : [])];
  return report.length > 0 ? { kind: "tell", lines: report } : undefined;
}
