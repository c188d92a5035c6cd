import { RotbenchError } from "../base/errors.ts";
import unreadableNote from "../checks/audit/unreadable-note.ts";
import unretiredDuplicate from "../checks/audit/unretired-duplicate/index.ts";
import type { Finding, Observation, Place } from "../checks/finding.ts";
import type { Layout } from "../hosts/define.ts";
import type { StoreFile } from "../hosts/stores/read.ts";
import { quoteName } from "../notes/masking/quote.ts";
import type { Member } from "../vault/members.ts";
import type { RecordFolder } from "../vault/record-folder.ts";
import type { Vault } from "../vault/vault.ts";
import { type AuditOutcome, type AuditRunOptions, ordered, runAudit } from "./audit-outcome.ts";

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

/** These take two records for one owner's, and for true at one time. */
const COMPARING = ["conflicting_facts", "repeated_block", "unretired_duplicate"];

export function membersOf({ format, records: read }: StoreFile, { records, parts }: RecordFolder): Map<string, Member> {
  const canCompare = read.some(({ isPast, hasNoOwner }) => !isPast && !hasNoOwner);
  const off = canCompare ? ABOUT_FILES : [...ABOUT_FILES, ...COMPARING];
  const layout: Layout = {
    name: format,
    find: () => [],
    role: () => undefined,
    links: { wikilinks: "none" },
    weights: Object.fromEntries(off.map((check) => [check, "off"])),
  };
  const store = { layout, root: "", why: "its content is in that format" };
  const members = new Map<string, Member>();
  for (const [path, { isPast }] of records) members.set(path, { store, path, role: isPast ? "record" : "note" });
  // Like an ignored note, a part is not counted, and only the checks for secrets and poison see it.
  for (const path of parts.keys()) members.set(path, { store, path, role: "record", ignored: true });
  return members;
}

/** What the store holds beside its records, and how far that was checked. */
function unchecked({ name, parts }: StoreFile): AuditOutcome["skipped"] {
  const unread = parts.flatMap((one) => ("unread" in one ? { path: one.part, why: one.unread } : []));
  const scanned = parts.flatMap((one) => ("texts" in one ? one.part : []));
  if (scanned.length === 0) return unread;
  const why = `these parts are no records, so they are checked only for secrets and poison, and no history covers them: ${scanned.join(", ")}`;
  return [...unread, { path: name, why, beyond: true }];
}

const NO_EXCERPT = { before: "", marked: "", after: "" };

/** What went wrong while the file was read. */
function readingFindings({ bad, repeats }: StoreFile): Finding[] {
  const at = (line = 1) => ({ advisory: false, place: { line, column: 1, excerpt: NO_EXCERPT }, related: [] });
  return [
    ...bad.map(
      ({ label, line, why }): Finding => ({
        ...at(line),
        level: "fail",
        check: unreadableNote.id,
        note: label,
        detail: `the record${line === undefined ? "" : ` on line ${line}`} was not checked: ${why}`,
        help: "mend or remove the record",
        identity: why,
      }),
    ),
    ...repeats.map(
      ({ id, keptAs, line }): Finding => ({
        ...at(line),
        level: "warn",
        check: unretiredDuplicate.id,
        note: keptAs,
        detail: `an earlier record has the id ${quoteName(id)} too`,
        help: "remove one of them, or give it an id of its own",
        identity: "same id",
      }),
    ),
  ];
}

/** Audits the records of a store. A finding's note is the record's id, and its line the one on which the record starts. */
export function auditStore(
  store: StoreFile,
  folder: RecordFolder,
  vault: Vault,
  options: Omit<AuditRunOptions, "cache">,
): AuditOutcome {
  if (folder.records.size + vault.missingNotes() === 0) throw new RotbenchError(`${store.name} holds no records`);
  const outcome = runAudit(vault, { onProgress: options.onProgress, only: options.only });
  const placed = <T extends { note: string; place: Place | undefined }>(item: T): T => {
    const record = folder.records.get(item.note) ?? folder.parts.get(item.note);
    if (!record) return { ...item, note: item.note.replace(/^\.rotbench\//, `${store.name}.rotbench/`) };
    const place = { line: record.line ?? 1, column: 1, excerpt: item.place?.excerpt ?? NO_EXCERPT };
    return { ...item, place };
  };
  const inFile = <T extends Observation>(item: T): T => ({ ...placed(item), related: item.related.map(placed) });
  return ordered({
    ...outcome,
    findings: [...readingFindings(store), ...outcome.findings.map(inFile)],
    info: outcome.info.map(inFile),
    skipped: [...outcome.skipped, ...unchecked(store)],
    graph: { notes: vault.notes.filter((note) => vault.counts(note)).map(({ path }) => path), edges: [] },
    leftAlone: 0,
    ofRecords: true,
  });
}
