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
import { noteFrom, withoutSecrets } from "./note-text.ts";
import { blocker, guardedFindings, isHostile } from "./withhold.ts";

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
  // A symlink counts as a note that cannot be read.
  const note = noteFrom(path, version?.kind === "file" ? version.bytes : undefined);
  const objection = blocker("guard read", { note, name: path, status: standing.kind, policy, history: gate, today });
  if (objection) return { reason: objection.reason };
  const cautions = guardedFindings(note, policy).map(({ check }) => check);
  const step = standing.kind === "recorded" ? standing.step : undefined;
  const written = lastWritten(dateFields(note));
  const passed = labelled({
    note: path,
    text: withoutSecrets(note),
    source: sourceOf(gate, note, step),
    date: written ? isoDate(written.day) : (step?.entry.time.slice(0, 10) ?? null),
    trust: trustOf(gate, step),
    cautions: [...new Set([...cautions, ...(isRetired(note) ? ["retired"] : [])])],
  });
  return { passed, step };
}
