import { splitLines } from "../../base/diff.ts";
import { RotbenchError } from "../../base/errors.ts";
import { count } from "../../base/numbers.ts";
import { findNote, findVault } from "../../history/find-vault.ts";
import type { Lineage } from "../../history/lineage/lineage.ts";
import { caveatOf, entryOf, openLineage } from "../../history/lineage/open-lineage.ts";
import type { Revision } from "../../history/lineage/revision.ts";
import { textOf } from "../../history/lineage/revision.ts";
import { type TraceNode, Tracer } from "../../history/lineage/tracer.ts";
import { maskedLines } from "../../notes/masking/note-mask.ts";
import { attributionOf } from "../../report/history.ts";
import type { TraceReport, TraceStop } from "./report.ts";

export interface TraceOptions {
  readonly vault?: string | undefined;
  readonly signer?: string | undefined;
}

function changeOf(lineage: Lineage, revision: Revision): string | null {
  const { entry, file, isDeletion } = revision;
  if (!lineage.history) return null;
  if (file === undefined) return entry?.op ?? null;
  if (entry?.reason) return entry.reason;
  const [previous] = lineage.previous(revision);
  if (isDeletion || !previous || previous.isDeletion) return isDeletion ? "removed" : "added";
  return previous.file === file ? "changed" : "renamed";
}

function stopOf(lineage: Lineage, stop: TraceNode, erased: ReadonlySet<number>): TraceStop {
  const { depth, via = null, revision, cited, commit = null, isRepeat = false } = stop;
  const seq = revision?.entry?.seq;
  const known = seq === undefined ? (commit ? "committed" : "unrecorded") : erased.has(seq) ? "erased" : "recorded";
  return {
    depth,
    via,
    state: revision ? known : "outside",
    note: revision?.path ?? null,
    change: revision ? changeOf(lineage, revision) : null,
    ...attributionOf(revision),
    ...(known === "committed" && commit && { time: commit.time, actor: commit.author }),
    ...(cited !== undefined && { source: cited }),
    action: revision?.action ?? null,
    commit,
    repeated: isRepeat,
  };
}

function shownLines(text: string): string[] {
  const [masked] = maskedLines(text);
  return splitLines(text).map((_, index) => masked(index));
}

type Subject = Pick<TraceReport, "note" | "line" | "text">;

function reportOf(
  lineage: Lineage,
  subject: Subject,
  stops: readonly TraceNode[],
  remarks: string[] = [],
): TraceReport {
  const erased = new Set(lineage.history?.erasedBy.keys());
  const trail = stops.map((stop) => stopOf(lineage, stop, erased));
  const { entry, time, actor, source, state } = trail[0] as TraceStop;
  const sources = [...new Set(trail.flatMap((stop) => stop.source ?? []))];
  const isFromGit = !lineage.history && trail.some(({ commit }) => commit);
  const caveat = isFromGit ? "the vault has no history, so this comes from git, and is not signed" : caveatOf(lineage);
  return {
    version: 1,
    ...subject,
    state,
    entry,
    time,
    actor,
    source,
    sources,
    trail,
    remarks: remarks.concat(caveat ?? []),
  };
}

function fromEntry(lineage: Lineage, seq: number): TraceReport {
  const revision = entryOf(lineage, seq);
  const attached = revision.entry?.op === "event" && revision.isDetailed ? textOf(revision) : undefined;
  const subject = { note: revision.path ?? null, line: null, text: attached ? shownLines(attached).join("\n") : null };
  return reportOf(lineage, subject, new Tracer(lineage).ofEntry(revision));
}

function fromLine(lineage: Lineage, note: string, tip: Revision, line: number): TraceReport {
  const version = lineage.asOf(note, tip.batch);
  const text = version && textOf(version);
  if (!version || text === undefined) throw new RotbenchError(`${note} has no text here, so it has no line ${line}`);
  const lines = shownLines(text);
  if (line < 1 || line > lines.length)
    throw new RotbenchError(`${note} has ${count(lines.length, "line")}, so there is no line ${line}`);
  const tracer = new Tracer(lineage);
  const stops = tracer.ofLine(version, line);
  const origin = stops[0]?.revision as Revision;
  const isOlder = tracer.blame.before(origin).some(({ number, origin }) => number === 0 && !origin.bytes());
  const fate = lineage.history?.isQuarantined(note) ? "in quarantine" : "deleted";
  const remarks = [
    ...(tip.isDeletion ? [`the note is ${fate}; this line is from its last version`] : []),
    ...(isOlder ? ["the version before is not in this copy of the history, so the line may be older"] : []),
  ];
  return reportOf(lineage, { note, line, text: lines[line - 1] ?? "" }, stops, remarks);
}

export function traceEntry(seq: number, { vault, signer }: TraceOptions): TraceReport {
  return fromEntry(openLineage(findVault(vault), signer), seq);
}

/** `target` is NOTE, NOTE:LINE, or the number of an entry. A file that has just that name comes first. */
export function trace(target: string, { vault, signer }: TraceOptions): TraceReport {
  const [, name = target, line] = /^(.+?)(?::|#)L?(\d+)(?::\d+)?$/s.exec(target) ?? [];
  const isNumber = /^#?\d+$/.test(target);
  const { vaultDir, path } = findNote(name, isNumber ? (vault ?? findVault(undefined).name) : vault);
  const lineage = openLineage(vaultDir, signer);
  const tipAt = (file: string): Revision | undefined => {
    // CLAUDE.md is often a symlink to AGENTS.md, whose lines are the ones meant.
    const real = lineage.folder.locate(file);
    const isFollowed = real.kind === "file" && (line !== undefined || !lineage.history);
    return lineage.revisionsAt(isFollowed ? real.path : file).at(-1);
  };
  const literal = line === undefined ? undefined : tipAt(path + target.slice(name.length));
  const tip = literal ?? tipAt(path) ?? tipAt(`${path}.md`);
  if (!tip && isNumber) return fromEntry(lineage, Number(target.replace("#", "")));
  if (tip?.path === undefined) {
    const isThere = lineage.folder.locate(path).kind !== "missing";
    throw new RotbenchError(
      isThere ? `${name} is not a note of ${vaultDir.name}` : `there is no ${path} in ${vaultDir.name}`,
    );
  }
  if (line !== undefined && !literal) return fromLine(lineage, tip.path, tip, Number(line));
  return reportOf(lineage, { note: tip.path, line: null, text: null }, new Tracer(lineage).ofNote(tip));
}
