import { randomBytes } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { RotbenchError } from "../../base/errors.ts";
import { decode } from "../../base/fs/decode.ts";
import { plannedRealPath } from "../../base/fs/real-path.ts";
import { Journal, type JournalEntry, joinedReports } from "../../history/erasure/journal.ts";
import { plain } from "../../history/erasure/passages.ts";
import { type Receipt, signReceipt } from "../../history/erasure/receipt.ts";
import { removeCaches, searchRemains } from "../../history/erasure/remains.ts";
import type { ForgetReport } from "../../history/erasure/report.ts";
import { nameKey } from "../../history/erasure/subject.ts";
import { Tombstones, tombstoneFolder } from "../../history/erasure/tombstone.ts";
import { removeNoteFile } from "../../history/files/note-file.ts";
import { account, ownerWriter } from "../../history/record.ts";
import { readSigner } from "../../integrity/keys.ts";
import type { Draft } from "../../integrity/log/batch.ts";
import { DataDir } from "../../integrity/log/data-dir.ts";
import { erasedPlaces } from "../../integrity/log/entry.ts";
import type { History } from "../../integrity/log/history.ts";
import { trustedHistory } from "../../integrity/log/inspect.ts";
import type { Step } from "../../integrity/log/new-entries.ts";
import type { Writer } from "../../integrity/log/writer.ts";
import type { NamedNotes } from "../support/named-notes.ts";
import { type ForgetOptions, type Planned, plan, writeExport } from "./plan.ts";
import { receiptPath, requireOutside, reserve } from "./receipts.ts";

/** The note is removed last, so that after a crash the same command finds it again and finishes. */
function removeAll({ erasure: { storage, targets, edited, tombstone, paths }, caches }: Planned): void {
  removeCaches(caches);
  const erased = new Tombstones([tombstone]);
  storage.quarantine.removeStrays((bytes) => {
    const text = decode(bytes);
    return (
      erased.find(text) !== undefined || [...paths].some((path) => text.includes(`"path": ${JSON.stringify(path)}`))
    );
  });
  for (const file of edited) file.save();
  for (const { path, file, held } of targets) {
    for (const note of held) storage.quarantine.remove(note);
    if (file) removeNoteFile(storage.vault.folder, path, file.bytes);
  }
}

function receiptFor(report: ForgetReport, erase: Step | undefined, writer: Writer, options: ForgetOptions): Receipt {
  const { notes, indexes, derived, remains, unsearched, unreached, caches } = report;
  const erases = erase?.entry.erases ?? [];
  const statement = {
    version: 1,
    time: erase?.entry.time ?? new Date().toISOString(),
    request: options.subject !== undefined ? "subject" : options.expired ? "expired" : "notes",
    erased: {
      notes: notes.length,
      indexLines: indexes.flatMap(({ lines }) => lines).length,
      entries: erase ? erasedPlaces(erase.signed).length : 0,
      quarantined: notes.reduce((sum, note) => sum + note.quarantined, 0),
      caches,
    },
    left: { derived: derived.length, remains: remains.length, unsearched: unsearched.length },
    history: erase ? { entry: erase.entry.seq, erases, checkpoint: writer.history.checkpoint?.text ?? "" } : null,
    unreached,
  } as const;
  return signReceipt(statement, writer.signer);
}

interface Prepared {
  readonly planned: Planned;
  readonly drafts: readonly Draft[];
  /** The journal entry of an interrupted run that had started to erase. */
  readonly begun: JournalEntry | undefined;
  readonly receipt: string | undefined;
  readonly isReceiptWritten: boolean;
}

/** Does everything that must succeed before anything is erased. */
function prepare(named: NamedNotes, history: History | undefined, journal: Journal, options: ForgetOptions): Prepared {
  const earlier = journal.read();
  const begun = earlier && journal.hasBegun(earlier, history) ? earlier : undefined;
  const planned = plan(
    named,
    history,
    options,
    begun?.report.notes.map((note) => note.path),
  );
  const { erasure } = planned;
  const drafts = erasure.isEmpty ? [] : erasure.drafts();
  const signed =
    begun && erasure.isEmpty && fs.existsSync(begun.receipt) ? path.relative(".", begun.receipt) : undefined;
  const isSigned =
    signed !== undefined && (options.receipt === undefined || plannedRealPath(options.receipt) === begun?.receipt);
  const receipt = erasure.isEmpty && !begun ? undefined : (options.receipt ?? signed ?? receiptPath(named.vaultDir));
  if (receipt !== undefined && !isSigned) reserve(receipt, 0o644);
  const exported = options.export === undefined ? null : plannedRealPath(options.export);
  const isExported =
    exported !== null && exported === earlier?.export && (begun !== undefined || fs.existsSync(exported));
  if (options.export !== undefined && !isExported) reserve(options.export, 0o600);
  if (receipt !== undefined && !begun) {
    journal.write({
      version: 1,
      time: erasure.tombstone.time,
      entry: history ? history.steps.length + drafts.length - 1 : null,
      export: exported,
      receipt: plannedRealPath(receipt),
      // Search now: once the notes are gone, so are the search terms.
      report: { ...planned.report, ...searchRemains(erasure, history, false) },
    });
  }
  if (!isExported) writeExport(planned, options);
  return { planned, drafts, begun, receipt, isReceiptWritten: isSigned };
}

function carryOut(named: NamedNotes, hasHistory: boolean, options: ForgetOptions): ForgetReport {
  const writer = ownerWriter(named.vaultDir.name, options.key);
  const subject = options.subject ?? "";
  const journal = new Journal(named.vaultDir, writer.signer, [
    { paths: named.paths.map((file) => file.normalize()).sort(), subject: nameKey(subject) },
    // The journal's name in earlier releases, which ignored punctuation.
    [named.paths.toSorted(), plain(subject)],
  ]);
  let made: Prepared | undefined;
  let erase: Step | undefined;
  if (hasHistory) {
    const actor = options.actor ?? account();
    const steps = writer.append((history) => {
      made = prepare(named, history, journal, options);
      const { planned, drafts } = made;
      return { drafts: drafts.map((draft) => ({ ...draft, actor })), apply: () => removeAll(planned) };
    });
    erase = writer.history.steps[made?.begun?.entry ?? -1] ?? steps.at(-1);
  }
  const { planned, begun, receipt, isReceiptWritten } = made ?? prepare(named, undefined, journal, options);
  const { erasure } = planned;
  if (!hasHistory && !erasure.isEmpty) {
    const name = `${randomBytes(8).toString("hex")}.json`;
    tombstoneFolder(writer.history.dataDir).write(name, `${JSON.stringify(erasure.tombstone)}\n`);
    removeAll(planned);
  }
  const search = searchRemains(erasure, hasHistory ? writer.history : undefined, true);
  const remains = search.remains.filter((remnant) => !remnant.path.endsWith(journal.name));
  const own = { ...planned.report, ...search, remains, applied: true, receipt: receipt ?? null };
  const report = begun ? joinedReports(begun.report, own) : own;
  if (receipt !== undefined && !isReceiptWritten)
    reserve(receipt, 0o644)(`${JSON.stringify(receiptFor(report, erase, writer, options), null, 2)}\n`);
  journal.remove();
  return report;
}

export function forget(named: NamedNotes, options: ForgetOptions): ForgetReport {
  const { subject, expired, export: exported, receipt } = options;
  if ([named.paths.length > 0, subject !== undefined, expired].filter(Boolean).length !== 1)
    throw new RotbenchError("say what to forget in one way: notes, --subject or --expired");
  if (subject !== undefined && plain(subject) === "") throw new RotbenchError("--subject needs a name");
  if (exported !== undefined) requireOutside(named.vaultDir, exported);
  if (exported !== undefined && receipt !== undefined && plannedRealPath(exported) === plannedRealPath(receipt))
    throw new RotbenchError("--export and --receipt name the same file");
  const signer = options.signer && readSigner(options.signer, named.vaultDir.root);
  const history = trustedHistory(new DataDir(named.vaultDir), { signer });
  if (options.apply) return carryOut(named, history !== undefined, options);
  const planned = plan(named, history, options);
  writeExport(planned, options);
  return { ...planned.report, ...searchRemains(planned.erasure, history, false) };
}
