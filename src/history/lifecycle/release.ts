import { RotbenchError } from "../../base/errors.ts";
import { fileVersion, linkVersion, type Version } from "../../integrity/log/content.ts";
import { commitment } from "../../integrity/log/entry.ts";
import type { History } from "../../integrity/log/history.ts";
import { Payloads } from "../../integrity/log/payloads.ts";
import { Place } from "../../integrity/log/place.ts";
import type { Draft } from "../../integrity/log/writer.ts";
import { type Held, Hold } from "./hold.ts";
import { indexFiles } from "./index-file.ts";
import { putBack } from "./lifted.ts";
import { createNoteFile, type NoteFile, readNoteFile, requireVacant } from "./note-file.ts";
import { type Move, type MoveRequest, withIndexes } from "./quarantine.ts";

const versionOf = ({ kind, bytes }: NoteFile): Version => (kind === "link" ? linkVersion(bytes) : fileVersion(bytes));

/** Whether the owner's entry vouches for a record. One from before the history has none, and is released unsigned. */
function isVouchedFor(held: Held, history: History, payloads: Payloads): boolean {
  const { entry } = history.stepsOf(held.path).find((step) => step.entry.seq === held.entry) ?? {};
  if (entry?.reason === "quarantine" && payloads.content(entry)?.toString() === held.seal) return true;
  if (held.entry === null && !history.isQuarantined(held.path)) return false;
  throw new RotbenchError(`cannot release ${held.path}: its record in the quarantine is not the one that was signed`);
}

export function planRelease({ vault, history, paths, wasCutShort }: MoveRequest): Move {
  const site = vault.folder;
  const place = new Place(site);
  const [hold, payloads] = [new Hold(place), new Payloads(place)];
  const wanted = paths.flatMap((path) => hold.notes.find((note) => note.path === path) ?? []);
  // The notes that a call that was cut short has put back.
  const back = new Map(
    wanted.flatMap((held) => {
      const file = readNoteFile(site, held.path);
      return file?.kind === held.kind && commitment(file.bytes) === held.hash ? [[held, file.bytes] as const] : [];
    }),
  );
  const done = paths.filter((path) => !wanted.some((held) => held.path === path));
  for (const path of done) {
    if ((wasCutShort || back.size > 0) && !history?.isQuarantined(path) && readNoteFile(site, path)) continue;
    const why = history?.isQuarantined(path) ? "has no readable copy in this quarantine" : "is not in quarantine";
    throw new RotbenchError(`${site.display(path)} ${why}`);
  }
  const lastEntry = (path: string): number | null => history?.stepsOf(path).at(-1)?.entry.seq ?? null;
  const indexes = indexFiles(
    vault,
    wanted.flatMap((held) => held.indexes.map(({ path }) => path)),
  );
  const drafts: Draft[] = [];
  let isSigned = true;
  // Last in, first out, which gives each index its very bytes back.
  const released = wanted
    .sort((a, b) => b.order - a.order)
    .map((held) => {
      const { path, local } = held;
      const isVouched = history !== undefined && isVouchedFor(held, history, payloads);
      const file = { ...held, bytes: back.get(held) ?? hold.verifiedBytes(held) };
      if (!back.has(held)) requireVacant(site, path);
      for (const lifted of held.indexes)
        for (const index of indexes) if (index.path === lifted.path) putBack(index, path, lifted);
      const isRecorded = isVouched && back.has(held) && history.stepsOf(path).at(-1)?.entry.reason === "release";
      const entry = isRecorded ? lastEntry(path) : isVouched ? history.steps.length + drafts.length : null;
      if (isVouched && !isRecorded)
        drafts.push({ op: "write", reason: "release", path, version: () => versionOf(file), ...(local && { local }) });
      isSigned &&= isVouched;
      return { file: back.has(held) ? undefined : file, path, entry };
    });
  const apply = (): void => {
    for (const { file, path } of released) if (file) createNoteFile(site, path, file);
  };
  const notes = [
    ...done.map((path) => ({ path, entry: lastEntry(path) })),
    ...released.map(({ path, entry }) => ({ path, entry })),
  ];
  const move = withIndexes({ drafts, apply, notes, linkedFrom: [] }, indexes, isSigned ? history : undefined);
  return {
    ...move,
    apply() {
      move.apply();
      for (const held of wanted) hold.remove(held);
    },
  };
}
