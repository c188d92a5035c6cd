import type { Passed } from "../api.ts";
import { type Day, isoDate } from "../base/dates.ts";
import type { Version } from "../integrity/log/content.ts";
import type { Step } from "../integrity/log/new-entries.ts";
import { dateFields, lastWritten } from "../notes/date-fields.ts";
import { field } from "../notes/frontmatter/fields.ts";
import { maskSecrets } from "../notes/masking/mask-secrets.ts";
import { shorten } from "../notes/masking/quote.ts";
import { holdsSecret } from "../notes/masking/secrets.ts";
import type { Note } from "../notes/note.ts";
import { isRetired } from "../notes/retired.ts";
import type { Gate } from "./gate.ts";
import { labelled, type Reason } from "./marker.ts";
import { dangers, isForeign, isHostile, lapse, noteOf, withoutSecrets } from "./screen.ts";

export type Judgement = { readonly reason: Reason } | { readonly passed: Passed; readonly step: Step | undefined };

function trustOf({ history, pinned }: Gate, step: Step | undefined): Passed["trust"] {
  if (!step) return "unverified";
  return pinned ? (step.entry.key === history?.owner ? "owner" : "writer") : "unpinned";
}

function sourceOf(gate: Gate, note: Note, step: Step | undefined): string | null {
  const { source, actor } = (step && gate.payloads().details(step.entry)) ?? {};
  const own = field(note, "source") ?? field(note, "sources");
  // Only the whole note shows a password for what it is.
  if (source === undefined && own)
    return holdsSecret(note)
      ? shorten(withoutSecrets(note).slice(own.at.start, own.at.end), 200)
      : shorten(own.text, 200);
  const named = source ?? actor;
  return named === undefined || isHostile(named, gate.policy) ? null : shorten(maskSecrets(named), 200);
}

/** Decides on the very bytes in `version`. Whether another note supersedes this one is for the caller to say. */
export function judge(gate: Gate, path: string, version: Version | undefined, today: Day): Judgement {
  const { policy } = gate;
  const standing = gate.standing(path, version);
  if (standing.kind === "quarantined") return { reason: "quarantined" };
  if (standing.kind === "unrecorded") return { reason: "unrecorded_change" };
  if (version?.kind !== "file") return { reason: "unreadable_note" };
  const note = noteOf(path, version.bytes);
  const found = dangers(note, policy);
  const poison = found.find(({ level, check }) => level === "fail" && check !== "secret");
  if (poison?.check !== "unreadable_note" && isForeign(note, policy)) return { reason: "scope_leak" };
  if (poison) return { reason: poison.check as Reason };
  if (gate.holdsErased(note.text)) return { reason: "erased_reappeared" };
  if (isHostile(path, policy)) return { reason: "injected_instruction" };
  const lapsed = lapse(note, policy, today);
  if (lapsed) return { reason: lapsed };
  const step = standing.kind === "recorded" ? standing.step : undefined;
  const written = lastWritten(dateFields(note));
  const passed = labelled({
    note: path,
    text: withoutSecrets(note),
    source: sourceOf(gate, note, step),
    date: written ? isoDate(written.day) : (step?.entry.time.slice(0, 10) ?? null),
    trust: trustOf(gate, step),
    cautions: [...new Set([...found.map(({ check }) => check), ...(isRetired(note) ? ["retired"] : [])])],
  });
  return { passed, step };
}
