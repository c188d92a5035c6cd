import path from "node:path";
import { ioError } from "../../base/errors.ts";
import { readBytes } from "../../base/fs/read.ts";
import { LIMITS } from "../../base/limits.ts";
import { fileVersion } from "../../integrity/log/content.ts";
import { versionAt } from "../../integrity/log/files.ts";
import { maskSecrets } from "../../notes/masking/mask-secrets.ts";
import { shorten } from "../../notes/masking/quote.ts";
import type { Standing } from "../gate.ts";
import { REASONS, type Reason } from "../marker.ts";
import { dangers, isForeign, isHostile, noteOf } from "../screen.ts";
import { type Answer, ask, block } from "./event.ts";
import type { Subject } from "./subject.ts";

export type Placed = Pick<Subject, "vault" | "path" | "real">;

/** A note as it is on disk. */
export interface Found {
  readonly exists: boolean;
  /** Undefined if it is absent or too large. */
  readonly bytes: Buffer | undefined;
  readonly standing: Standing["kind"];
}

/** A file's name can be poison too. */
export function shownName({ vault, path: file }: Omit<Placed, "real">): string {
  if (isHostile(file, vault.gate().policy)) return "a note whose name is a planted instruction";
  return JSON.stringify(shorten(maskSecrets(path.join(vault.name, file)), 200));
}

function bytesAt(real: string): ReturnType<typeof readBytes> {
  try {
    return readBytes(real, LIMITS.noteBytes);
  } catch (error) {
    throw ioError("check", "a note", error);
  }
}

export function look({ vault, path: file, real }: Placed): Found {
  const read = bytesAt(real);
  const bytes = read.kind === "bytes" ? Buffer.from(read.bytes) : undefined;
  const version = bytes && path.join(vault.root, file) === real ? fileVersion(bytes) : versionAt(vault, file);
  return { exists: read.kind !== "absent", bytes, standing: vault.gate().standing(file, version).kind };
}

/** The checks by which a note must not reach the model. A secret is not among them: a hook cannot mask one. */
export function reasonsToWithhold({ vault, path: file }: Placed, { exists, bytes, standing }: Found): Reason[] {
  if (standing === "quarantined") return ["quarantined"];
  if (!exists) return [];
  const { policy } = vault.gate();
  const note = noteOf(file, bytes);
  if (vault.gate().holdsErased(note.text)) return ["erased_reappeared"];
  const fails = dangers(note, policy).filter(({ level, check }) => level === "fail" && check !== "secret");
  return [...new Set(fails.map(({ check }) => check as Reason))];
}

function withheld(note: Placed, reason: Reason): string {
  return `${reason}: ${shownName(note)} is withheld: ${REASONS[reason]}`;
}

export function unrecorded(note: Omit<Placed, "real">): string {
  const { name } = note.vault;
  const command = name === "." ? "rotbench record" : `rotbench record ${/^[\w./-]+$/.test(name) ? name : "DIR"}`;
  return `unrecorded_change: ${shownName(note)} was ${REASONS.unrecorded_change}; if that was the user, they can run \`${command}\``;
}

export function beforeRead(subject: Subject): Answer {
  const found = look(subject);
  const reasons = reasonsToWithhold(subject, found);
  if (reasons.length === 0 && found.bytes && isForeign(noteOf(subject.path, found.bytes), subject.vault.gate().policy))
    reasons.push("scope_leak");
  if (reasons.length > 0)
    return block(...reasons.map((reason) => withheld(subject, reason)), "do not read it another way; tell the user");
  return found.exists && found.standing === "unrecorded" ? ask(unrecorded(subject)) : undefined;
}
