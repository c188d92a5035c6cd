import { readTextFile } from "../base/fs/data-file.ts";
import { groupBy } from "../base/group.ts";
import unusedSuppression from "../checks/audit/unused-suppression.ts";
import type { Finding } from "../checks/finding.ts";
import { Mask } from "../notes/masking/note-mask.ts";
import { Note } from "../notes/note.ts";
import { type Suppression, suppressions } from "../notes/suppressions.ts";
import type { Vault } from "../vault/vault.ts";
import { GUARDED_CHECKS } from "./audit-rules.ts";
import type { AuditedFinding } from "./outcome.ts";

const PREMATURE = "a change cannot waive itself, so its comment counts only for later changes";

/** A comment, with the lines that it covers. */
function wording({ checks, lines }: Suppression, { text }: Note): string {
  return JSON.stringify([checks, lines && text.split("\n").slice(lines[0] - 1, lines[1])]);
}

/** Where policy comes from a commit, so must a comment. */
function isInForce(comment: Suppression, note: Note, { policy }: Vault): boolean {
  if (!policy) return true;
  const file = readTextFile(policy, note.path);
  const earlier = Note.of(note.path, file.kind === "read" ? file.value : "", note.role);
  return suppressions(earlier).some((other) => !other.fault && wording(other, earlier) === wording(comment, note));
}

/** Marks the findings that inline comments waive. A finding about two notes may be waived in either. */
export function waive(findings: readonly Finding[], vault: Vault, notes = vault.readableNotes()): AuditedFinding[] {
  const written = notes.flatMap((note) =>
    vault.counts(note)
      ? suppressions(note).flatMap((comment) =>
          comment.fault ? [] : comment.checks.map((check) => ({ note: note.path, check, comment })),
        )
      : [],
  );
  const comments = groupBy(written, ({ check, note }) => `${check} ${note}`);
  const used = new Set<string>();
  const premature = new Set<Finding>();

  function reasonToWaive(finding: Finding): string | undefined {
    if (comments.size === 0 || GUARDED_CHECKS.has(finding.check)) return undefined;
    for (const { note, place } of [finding, ...finding.related]) {
      const covers = ({ lines }: Suppression): boolean =>
        !lines || (!!place && lines[0] <= place.line && place.line <= lines[1]);
      const waivers = comments.get(`${finding.check} ${note}`)?.filter(({ comment }) => covers(comment)) ?? [];
      for (const { comment } of waivers) used.add(`${comment.line} ${note}`);
      const waiver = waivers.find(({ comment }) => isInForce(comment, vault.note(note), vault));
      if (waiver) return new Mask([vault.note(note)]).words(waiver.comment.reason);
      if (waivers.length > 0) premature.add(finding);
    }
    return undefined;
  }

  const marked = findings.map((finding): AuditedFinding => {
    const waived = reasonToWaive(finding);
    if (waived) return { ...finding, waived };
    return premature.has(finding) ? { ...finding, help: `${finding.help}; ${PREMATURE}` } : finding;
  });
  return marked.filter(
    ({ check, note, place }) => check !== unusedSuppression.id || !used.has(`${place?.line} ${note}`),
  );
}
