import { randomBytes } from "node:crypto";
import { readSigner } from "../attest/keys.ts";
import { stemOfCache } from "../cache/cache-file.ts";
import { expiry } from "../checks/audit/expired.ts";
import { RotbenchError } from "../errors.ts";
import { Casebook } from "../history/casebook.ts";
import type { History } from "../history/history.ts";
import { trustedHistory } from "../history/inspect.ts";
import type { Step } from "../history/news.ts";
import { Place } from "../history/place.ts";
import type { Writer } from "../history/writer.ts";
import { derivedNotes } from "../lifecycle/derived.ts";
import { tombstoneFolder } from "../lifecycle/erased.ts";
import { Erasure } from "../lifecycle/erasure.ts";
import { exportText } from "../lifecycle/export.ts";
import { type Forgetting, outlineOf } from "../lifecycle/forgetting.ts";
import { Hold } from "../lifecycle/hold.ts";
import { removeNoteFile, requireRemovable } from "../lifecycle/note-file.ts";
import { type Receipt, signReceipt } from "../lifecycle/receipt.ts";
import { cachesOf, removeCaches, type Search, searchRemains } from "../lifecycle/remains.ts";
import { isAbout } from "../lifecycle/subject.ts";
import { matchingTargets, namedTargets, type Stores, type Target } from "../lifecycle/targets.ts";
import { Erased } from "../lifecycle/tombstone.ts";
import { unreachedBy } from "../lifecycle/unreached.ts";
import { plain } from "../lifecycle/words.ts";
import { decode } from "../vault/decode.ts";
import { plannedRealPath } from "../vault/real-path.ts";
import { memoryFor, type NamedNotes } from "./named-notes.ts";
import { receiptPath, requireOutside, reserve } from "./receipts.ts";
import { account, ownerWriter } from "./record.ts";

type Named = "subject" | "today" | "config" | "export" | "receipt" | "key" | "signer" | "actor";
export type ForgetOptions = { readonly [Key in Named]?: string | undefined } & {
  readonly expired?: boolean | undefined;
  readonly apply?: boolean | undefined;
};

interface Planned {
  readonly erasure: Erasure;
  readonly caches: readonly string[];
  readonly report: Omit<Forgetting, keyof Search>;
}

function targetsOf(stores: Stores, paths: readonly string[], { subject, expired }: ForgetOptions): Target[] {
  if (subject !== undefined) return matchingTargets(stores, (note) => isAbout(note, subject), true);
  if (!expired) return namedTargets(stores, paths);
  const { config, today } = stores.memory;
  // Whoever can write a retention could otherwise have the owner erase every note.
  if (stores.casebook && config.retention.size > 0 && !config.trusted)
    throw new RotbenchError(
      "the configuration sets a retention that the owner has not recorded; record it, or name it with --config",
    );
  return matchingTargets(stores, (note) => !expiry(note, config, today).next().done, false);
}

/** Writes nothing but the export. */
function plan(named: NamedNotes, history: History | undefined, options: ForgetOptions): Planned {
  const memory = memoryFor(named, history, options);
  const stores = { memory, casebook: history && new Casebook(history), hold: new Hold(new Place(named.site)) };
  const erasure = new Erasure(stores, targetsOf(stores, named.paths, options), options.subject);
  const caches = erasure.isEmpty ? [] : cachesOf(erasure);
  if (options.apply) {
    for (const { file } of erasure.indexes) file.requireWritable();
    for (const { path, file } of erasure.targets) if (file) requireRemovable(named.site, path);
  }
  const report: Planned["report"] = {
    version: 1,
    applied: false,
    ...outlineOf(erasure),
    caches: new Set(caches.map(stemOfCache)).size,
    derived: erasure.isEmpty ? [] : derivedNotes(erasure),
    unreached: erasure.isEmpty ? [] : unreachedBy(erasure, options.export !== undefined),
    export: options.export ?? null,
    receipt: null,
  };
  return { erasure, caches, report };
}

function handOver({ erasure }: Planned, options: ForgetOptions): void {
  if (options.export !== undefined) reserve(options.export, 0o600)(exportText(erasure, options.subject));
}

/** The note goes last, so that if this is cut short, the same call finds it again and finishes. */
function removeAll({ erasure: { stores, targets, indexes, tombstone, paths }, caches }: Planned): void {
  removeCaches(caches);
  const erased = new Erased([tombstone]);
  stores.hold.removeStrays((bytes) => {
    const text = decode(bytes);
    return (
      erased.find(text) !== undefined || [...paths].some((path) => text.includes(`"path": ${JSON.stringify(path)}`))
    );
  });
  for (const { file } of indexes) file.save();
  for (const { path, file, held } of targets) {
    for (const note of held) stores.hold.remove(note);
    if (file) removeNoteFile(stores.memory.folder, path, file.bytes);
  }
}

function receiptFor(report: Forgetting, erase: Step | undefined, writer: Writer, options: ForgetOptions): Receipt {
  const { notes, indexes, derived, remains, unsearched, unreached, caches } = report;
  const erases = erase?.entry.erases ?? [];
  const statement = {
    version: 1,
    time: erase?.entry.time ?? new Date().toISOString(),
    request: options.subject !== undefined ? "subject" : options.expired ? "expired" : "notes",
    erased: {
      notes: notes.length,
      indexLines: indexes.flatMap(({ lines }) => lines).length,
      entries: erases.length,
      quarantined: notes.reduce((sum, note) => sum + note.quarantined, 0),
      caches,
    },
    left: { derived: derived.length, remains: remains.length, unsearched: unsearched.length },
    history: erase ? { entry: erase.entry.seq, erases, checkpoint: writer.history.checkpoint?.text ?? "" } : null,
    unreached,
  } as const;
  return signReceipt(statement, writer.signer);
}

function carryOut(named: NamedNotes, hasHistory: boolean, options: ForgetOptions): Forgetting {
  const writer = ownerWriter(named.site.name, options.key);
  const prepare = (history: History | undefined): Planned & { receipt?: string } => {
    const planned = plan(named, history, options);
    const receipt = planned.erasure.isEmpty ? undefined : (options.receipt ?? receiptPath(named.site));
    if (receipt !== undefined) reserve(receipt, 0o644);
    handOver(planned, options);
    return receipt === undefined ? planned : { ...planned, receipt };
  };
  let made: ReturnType<typeof prepare> | undefined;
  let erase: Step | undefined;
  if (hasHistory) {
    const actor = options.actor ?? account();
    const steps = writer.append((history) => {
      const planned = prepare(history);
      made = planned;
      const drafts = planned.erasure.isEmpty ? [] : planned.erasure.drafts();
      return { drafts: drafts.map((draft) => ({ ...draft, actor })), apply: () => removeAll(planned) };
    });
    erase = steps.at(-1);
  }
  made ??= prepare(undefined);
  const { erasure, receipt } = made;
  if (!hasHistory && !erasure.isEmpty) {
    const name = `${randomBytes(8).toString("hex")}.json`;
    tombstoneFolder(writer.history.place).write(name, `${JSON.stringify(erasure.tombstone)}\n`);
    removeAll(made);
  }
  const search = searchRemains(erasure, hasHistory ? writer.history : undefined, true);
  const report = { ...made.report, ...search, applied: true, receipt: receipt ?? null };
  if (receipt !== undefined)
    reserve(receipt, 0o644)(`${JSON.stringify(receiptFor(report, erase, writer, options), null, 2)}\n`);
  return report;
}

export function forget(named: NamedNotes, options: ForgetOptions): Forgetting {
  const { subject, expired, export: exported, receipt } = options;
  if ([named.paths.length > 0, subject !== undefined, expired].filter(Boolean).length !== 1)
    throw new RotbenchError("say what to forget in one way: notes, --subject or --expired");
  if (subject !== undefined && plain(subject) === "") throw new RotbenchError("--subject needs a name");
  if (exported !== undefined) requireOutside(named.site, exported);
  if (exported !== undefined && receipt !== undefined && plannedRealPath(exported) === plannedRealPath(receipt))
    throw new RotbenchError("--export and --receipt name the same file");
  const signer = options.signer && readSigner(options.signer, named.site.root);
  const history = trustedHistory(new Place(named.site), { signer });
  if (options.apply) return carryOut(named, history !== undefined, options);
  const planned = plan(named, history, options);
  handOver(planned, options);
  return { ...planned.report, ...searchRemains(planned.erasure, history, false) };
}
