// Hands a subject their data: every copy that is about to be erased, unmasked, with where it came from.
import { isUtf8 } from "node:buffer";
import type { Erasure } from "./erasure.ts";

function content(bytes: Buffer | undefined): { text: string } | { base64: string } | null {
  if (bytes === undefined) return null;
  return isUtf8(bytes) ? { text: bytes.toString() } : { base64: bytes.toString("base64") };
}

/** schema/export.schema.json describes it. Of a note that only mentions the subject, just those lines go in. */
export function exportText(
  { stores: { casebook, hold }, targets, mentions }: Erasure,
  subject: string | undefined,
): string {
  const notes = targets.map(({ path, file, held, steps }) => ({
    path,
    current: content(file?.bytes),
    quarantined: held.map((note) => ({ time: note.time, content: content(hold.bytes(note)) })),
    versions: steps.map((step) => {
      const { seq, op, time, reason = null } = step.entry;
      const { actor = null, source = null, derivedFrom = [] } = casebook?.of(step) ?? {};
      const bytes = op === "write" ? casebook?.payloads.content(step.entry) : undefined;
      return { entry: seq, op, reason, time, actor, source, derivedFrom, content: content(bytes) };
    }),
  }));
  const lines = mentions.map(({ file, lines }) => ({ path: file.path, lines }));
  const exported = { version: 1, time: new Date().toISOString(), subject: subject ?? null, notes, mentions: lines };
  return `${JSON.stringify(exported, null, 2)}\n`;
}
