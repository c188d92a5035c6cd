// The report at the start of a session.

import path from "node:path";
import { causeOf } from "../../base/errors.ts";
import { pathWithin } from "../../base/fs/real-path.ts";
import { number } from "../../base/numbers.ts";
import { folderOf, nameOf } from "../../base/paths.ts";
import { currentStep } from "../../integrity/log/changes.ts";
import { versionAt } from "../../integrity/log/files.ts";
import { POLICY_FILES } from "../../vault/covered.ts";
import { hasDroppedLog, hasOlderFile, OLDER_STATE } from "../../vault/older.ts";
import { objections } from "../withhold.ts";
import { alwaysLoaded } from "./always-loaded.ts";
import type { Answer } from "./event.ts";
import { formFails, needsFullListing } from "./form-fails.ts";
import { membersOf } from "./memory-file.ts";
import { PartialFolder } from "./partial-folder.ts";
import { pendingWrites } from "./pending-writes.ts";
import { type NoteLocation, type NoteOnDisk, readNote, shownName, unrecordedNotice } from "./read.ts";
import type { HookVault, Vaults } from "./vaults.ts";

/** A session should not wait for the audit of a large vault. Each note is still checked when it is read. */
const MAX_FOLDERS = 3000;
const MAX_NOTES = 1000;

function failLine(note: Omit<NoteLocation, "real">, check: string, line: number | undefined): string {
  return `${check}: ${shownName(note)} fails${line ? ` at line ${line}` : ""}`;
}

function problems(note: NoteOnDisk): string[] {
  if (!note.note) return [];
  return [...objections("hook start", note)].map(({ hazard, reason, line }) => {
    if (hazard === "quarantined") return `quarantined: ${shownName(note)} is back in its place`;
    return hazard === "unrecorded" ? unrecordedNotice(note) : failLine(note, reason, line);
  });
}

/** Recorded files that are gone, and changes to the files that decide what is checked. */
function unrecordedOthers(vault: HookVault, folder: PartialFolder): string[] {
  const state = vault.state();
  const { history, policy } = state;
  if (!history) return [];
  const listed = new Set([...folder.files, ...POLICY_FILES].map((file) => history.pathHash(file)));
  const others = [...history.pathHashes()].filter((hash) => !listed.has(hash));
  const unseen = others.flatMap((hash) => currentStep(history.tipOf(hash).steps) ?? []);
  // In the order of the log, so that the report does not depend on a snapshot's.
  unseen.sort((a, b) => a.entry.seq - b.entry.seq);
  const paths = unseen.flatMap(({ entry }) => state.payloads().details(entry)?.path ?? []);
  return [...POLICY_FILES, ...paths.filter((file) => !policy.ignores(file) && folder.locate(file).kind === "missing")]
    .filter((file) => state.status(file, versionAt(vault, file)).kind === "unrecorded")
    .map((file) => unrecordedNotice({ vault, path: file }));
}

/** What the report leaves out of a vault, if anything. */
function skipped({ name, kind }: HookVault, { unlisted }: PartialFolder, notes: number): string[] {
  const parts = [
    ...(notes > MAX_NOTES ? [`${number(notes - MAX_NOTES)} of its ${number(notes)} notes`] : []),
    ...(unlisted.size > 0 && kind !== "other" ? [`its folders past the first ${number(MAX_FOLDERS)}`] : []),
  ];
  if (parts.length === 0) return [];
  return [
    `${JSON.stringify(name)} is too large to check whole at the start, so this skips ${parts.join(" and ")}; a note is still checked when it is read, and \`rotbench audit\` checks them all`,
  ];
}

export function startUpReport(vaults: Vaults): Answer {
  const lines = new Set<string>();
  const gaps: string[] = [];
  const attempt = (check: () => readonly string[] | undefined): void => {
    try {
      for (const line of check() ?? []) lines.add(line);
    } catch (error) {
      lines.add(causeOf(error));
    }
  };
  attempt(() =>
    alwaysLoaded(vaults)
      .map((file) => readNote(file))
      .flatMap(problems),
  );
  const starts = [vaults.named, vaults.home(), vaults.project, vaults.cwd];
  const queue = new Set(starts.flatMap((start) => (start === undefined ? [] : vaults.around(start))));
  for (const vault of queue) {
    attempt(() => {
      const folder = new PartialFolder(vault.root, () => false, vault.kind === "other" ? 0 : MAX_FOLDERS);
      const inner = folder.listing.folders.filter((entry) => nameOf(entry) === ".rotbench" && entry.includes("/"));
      const others = inner
        .map((entry) => vaults.around(path.join(vault.root, folderOf(entry))))
        .filter((other) => other !== vault);
      for (const other of others) queue.add(other);
      const { policy, history, older } = vault.state();
      const members = membersOf(vault, folder);
      const isOwn = (file: string): boolean =>
        !policy.ignores(file) &&
        others.every(({ root }) => pathWithin(root, path.join(vault.root, file)) === undefined);
      const notes = [...members.keys()].filter(isOwn);
      gaps.push(...skipped(vault, folder, notes.length));
      const files = notes.slice(0, MAX_NOTES);
      if (history && (older || hasDroppedLog(history) || hasOlderFile(history, files)))
        gaps.push(`in ${JSON.stringify(vault.name)}, ${OLDER_STATE}, so its memory may be out of date`);
      for (const file of files) {
        const note = { vault, path: file, real: path.join(vault.root, folder.real(file)), members };
        attempt(() => problems(readNote(note)));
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
  attempt(() => void pendingWrites.sweep());
  const warning =
    "do not rely on the memory named here until a person has looked at it; `rotbench status` and `rotbench audit` say more";
  // The gaps come first, since a long report is cut at its end.
  const report = [...gaps, ...(lines.size > 0 ? [warning, ...lines] : [])];
  return report.length > 0 ? { kind: "tell", lines: report } : undefined;
}
