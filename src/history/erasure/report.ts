// Builds what `forget` reports: the outline, derived notes, places out of reach, and the export.

import { isUtf8 } from "node:buffer";
import path from "node:path";
import { byCodePoint } from "../../base/compare.ts";
import { pathWithin } from "../../base/fs/real-path.ts";
import { currentStep } from "../../integrity/log/changes.ts";
import { repositoryRootAround } from "../../repo/checkout.ts";
import { Git } from "../../repo/git.ts";
import { memoryGraph } from "../../vault/links/graph.ts";
import type { FileChange } from "../files/file-edit.ts";
import type { Erasure, OtherEntry } from "./erasure.ts";
import type { Search } from "./remains.ts";

function content(bytes: Buffer | undefined): { text: string } | { base64: string } | null {
  if (bytes === undefined) return null;
  return isUtf8(bytes) ? { text: bytes.toString() } : { base64: bytes.toString("base64") };
}

/**
 * Every copy that is about to be erased, unmasked, and the lines that mention the subject. See
 * schema/export.schema.json.
 */
export function exportText(
  { storage: { lineage, quarantine }, targets, mentions }: Erasure,
  subject: string | undefined,
): string {
  const notes = targets.map(({ path, file, held, steps, elsewhere }) => ({
    path,
    current: content(file?.bytes),
    quarantined: held.map((note) => ({ time: note.time, content: content(quarantine.bytes(note)) })),
    versions: steps.map((step) => {
      const { seq, op, time, reason = null } = step.entry;
      const { actor = null, source = null, derivedFrom = [] } = step;
      return { entry: seq, op, reason, time, actor, source, derivedFrom, content: content(step.bytes()) };
    }),
    ...(elsewhere.length > 0 && {
      otherBranches: elsewhere.map(({ place, actor = null, source = null, payload }) => ({
        place,
        actor,
        source,
        content: content(lineage.payloads.content({ payload })),
      })),
    }),
  }));
  const lines = mentions.map(({ file, lines }) => ({ path: file.path, lines }));
  const exported = { version: 1, time: new Date().toISOString(), subject: subject ?? null, notes, mentions: lines };
  return `${JSON.stringify(exported, null, 2)}\n`;
}

/** A place that `forget` cannot clear. The texts are constants, so a receipt can hold them without leaking anything. */
export interface Unreached {
  readonly place: "git history" | "backups" | "clones" | "transcripts" | "export" | "links";
  /** Whether it has a copy; null where that cannot be known from here. */
  readonly holds: boolean | null;
  readonly detail: string;
}

function inGit(root: string, notes: readonly string[]): Omit<Unreached, "place"> {
  const top = repositoryRootAround(root);
  if (top === undefined) return { holds: false, detail: "the vault is in no git repository" };
  const files = notes.map((note) => path.posix.join(pathWithin(top, root) ?? "", note));
  const git = Git.at(top);
  const isCommitted = files.length > 0 ? git?.everHeld(files) : undefined;
  if (isCommitted) return { holds: true, detail: "git holds what was erased; rewrite its history to be rid of it" };
  if (git?.tracked()?.some((file) => files.includes(file)))
    return { holds: true, detail: "git holds what was erased, staged and not committed" };
  if (isCommitted === undefined) return { holds: null, detail: "git could not be asked, and may hold a copy" };
  return { holds: false, detail: "no commit has a file at an erased path; one may still quote it" };
}

export function unreachedBy({ storage, targets }: Erasure, isExported: boolean): Unreached[] {
  const hasLinks = targets.some(({ file }) => file && (file.kind === "link" || file.names > 1));
  const links: Unreached = { place: "links", holds: true, detail: "a note was a link, and its file has another name" };
  const exported: Unreached = { place: "export", holds: true, detail: "hand the export over, then delete it" };
  return [
    { place: "git history", ...inGit(storage.vault.folder.root, [...new Set(targets.map((target) => target.path))]) },
    { place: "backups", holds: null, detail: "backups, snapshots, sync services and the disk's free space" },
    { place: "clones", holds: null, detail: "other copies of the vault, with their own payloads and search indexes" },
    { place: "transcripts", holds: null, detail: "sessions and logs of the agents that read it, and saved reports" },
    ...(hasLinks ? [links] : []),
    ...(isExported ? [exported] : []),
  ];
}

export interface Derived {
  readonly path: string;
  /** `history`: its writer had read the note. `citation`: it names the note as a source. Both are transitive. */
  readonly by: "history" | "citation";
}

/** The remaining notes that may paraphrase the erased ones. */
export function derivedNotes({ storage: { vault, lineage }, targets, paths }: Erasure): Derived[] {
  const found = new Map<string, Derived["by"]>();
  const tainted = new Set(targets.flatMap(({ steps }) => steps.map(({ entry }) => entry.seq)));
  // A parent may come later in the same batch, so repeat until nothing is added.
  for (let size = 0; size < tainted.size; ) {
    size = tainted.size;
    for (const { entry, statedPath: path, derivedFrom } of lineage.recorded) {
      if (!derivedFrom?.some((parent) => tainted.has(parent))) continue;
      tainted.add(entry.seq);
      if (path !== undefined && currentStep(lineage.history?.stepsOf(path))) found.set(path, "history");
    }
  }
  const citations = memoryGraph(vault).edges.filter(({ kind }) => kind === "citation");
  const sources = new Set([...paths, ...found.keys()]);
  for (const source of sources) {
    for (const { from, to } of citations) {
      if (to !== source || sources.has(from)) continue;
      sources.add(from);
      found.set(from, "citation");
    }
  }
  return [...found]
    .filter(([path]) => !paths.has(path))
    .map(([path, by]) => ({ path, by }))
    .sort((a, b) => byCodePoint(a.path, b.path));
}

/** What `forget` did, or would do. schema/forget-report.schema.json describes each key. */
export interface ForgetReport extends Search {
  readonly version: 1;
  readonly applied: boolean;
  readonly hasHistory: boolean;
  readonly notes: readonly {
    readonly path: string;
    readonly file: boolean;
    readonly quarantined: number;
    readonly entries: readonly number[];
  }[];
  readonly indexes: readonly {
    readonly path: string;
    readonly lines: FileChange["lines"];
    readonly recorded: boolean;
  }[];
  readonly redacted: ForgetReport["indexes"];
  readonly otherEntries: readonly OtherEntry[];
  /** The entries of other branches whose payloads are erased. Left out if there are none. */
  readonly otherBranches?: readonly { readonly place: string; readonly path: string | null }[];
  readonly caches: number;
  readonly derived: readonly Derived[];
  readonly unreached: readonly Unreached[];
  readonly export: string | null;
  readonly receipt: string | null;
}

/** Call this before the erasure is appended to the history. */
export function outlineOf(
  erasure: Erasure,
): Pick<ForgetReport, "hasHistory" | "notes" | "indexes" | "redacted" | "otherEntries" | "otherBranches"> {
  const history = erasure.storage.lineage.history;
  const outline = ({ file, lines }: FileChange): ForgetReport["indexes"][number] => ({
    path: file.path,
    lines,
    recorded: history !== undefined && file.wasRecorded(history),
  });
  return {
    hasHistory: history !== undefined,
    notes: erasure.targets.map(({ path, file, held, steps }) => ({
      path,
      file: file !== undefined,
      quarantined: held.length,
      entries: steps.map(({ entry }) => entry.seq),
    })),
    indexes: erasure.indexes.map(outline),
    redacted: erasure.redacted.map(outline),
    otherEntries: erasure.otherEntries,
    ...(erasure.elsewhere.length > 0 && {
      otherBranches: erasure.elsewhere.map(({ place, path = null }) => ({ place, path })),
    }),
  };
}
