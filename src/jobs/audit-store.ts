import unreadableNote from "../checks/audit/unreadable-note.ts";
import { type AuditOutcome, ordered, runAudit } from "../engine/audit-outcome.ts";
import type { Finding, Observation, Place } from "../engine/outcome.ts";
import type { Pace } from "../engine/run.ts";
import { RotbenchError } from "../errors.ts";
import type { Layout } from "../layouts/define.ts";
import type { Member } from "../memory/members.ts";
import { Memory, type Setting } from "../memory/memory.ts";
import type { StoreFile } from "../stores/read.ts";
import { idOfBad, type RecordFolder } from "../stores/record-folder.ts";

/** These are about files, their names, or frontmatter that a person wrote. A record has none of those. */
const ABOUT_FILES = [
  "bad_status",
  "broken_anchor",
  "broken_link",
  "circular_citation",
  "citation_source_stale",
  "dangling_citation",
  "duplicate_value",
  "empty_note",
  "frontmatter",
  "self_contradiction",
  "sync_conflict",
  "uncited_claim",
  "unsupported_claim",
];

function membersOf({ format }: StoreFile, { records }: RecordFolder): Map<string, Member> {
  const isTranscript = [...records.values()].some(({ isPast }) => isPast);
  const off = isTranscript ? [...ABOUT_FILES, "unretired_duplicate", "repeated_block"] : ABOUT_FILES;
  const layout: Layout = {
    name: format,
    find: () => [],
    role: () => undefined,
    links: { wikilinks: "none" },
    weights: Object.fromEntries(off.map((check) => [check, "off"])),
  };
  const store = { layout, root: "", why: "its content is in that format" };
  return new Map([...records].map(([path, { isPast }]) => [path, { store, path, role: isPast ? "record" : "note" }]));
}

const NO_EXCERPT = { before: "", marked: "", after: "" };

/** Audits the records of a store. A finding's note is the record's id, and its line the one on which the record starts. */
export function auditStore(store: StoreFile, folder: RecordFolder, setting: Setting, pace: Pace): AuditOutcome {
  const memory = new Memory(folder, membersOf(store, folder), setting);
  if (memory.notes.length + memory.missingNotes() === 0) throw new RotbenchError(`${store.name} holds no records`);
  const outcome = runAudit(memory, { onProgress: pace.onProgress });
  const placed = <T extends { note: string; place: Place | undefined }>(item: T): T => {
    const record = folder.records.get(item.note);
    if (!record) return { ...item, note: item.note.replace(/^\.rotbench\//, `${store.name}.rotbench/`) };
    const place = { line: record.line ?? 1, column: 1, excerpt: item.place?.excerpt ?? NO_EXCERPT };
    return { ...item, place };
  };
  const inFile = <T extends Observation>(item: T): T => ({ ...placed(item), related: item.related.map(placed) });
  const unread = store.bad.map(
    (bad, i): Finding => ({
      level: "fail",
      check: unreadableNote.id,
      advisory: false,
      note: idOfBad(bad, i),
      detail: `the record${bad.line === undefined ? "" : ` on line ${bad.line}`} was not checked: ${bad.why}`,
      help: "mend or remove the record",
      place: { line: bad.line ?? 1, column: 1, excerpt: NO_EXCERPT },
      related: [],
      identity: bad.why,
    }),
  );
  return ordered({
    ...outcome,
    findings: [...unread, ...outcome.findings.map(inFile)],
    remarks: outcome.remarks.map(inFile),
    graph: { notes: memory.notes.map(({ path }) => path), edges: [] },
    leftAlone: 0,
    ofRecords: true,
  });
}
