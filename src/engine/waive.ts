import { groupBy } from "../base/group.ts";
import unusedSuppression from "../checks/audit/unused-suppression.ts";
import type { Finding } from "../checks/finding.ts";
import { Mask } from "../notes/masking/note-mask.ts";
import { type Suppression, suppressions } from "../notes/suppressions.ts";
import type { Vault } from "../vault/vault.ts";
import { GUARDED_CHECKS } from "./audit-rules.ts";
import type { AuditedFinding } from "./outcome.ts";

/** Marks the findings that inline comments waive. A finding about two notes may be waived in either. */
export function waive(findings: readonly Finding[], vault: Vault): AuditedFinding[] {
  const written = vault
    .readableNotes()
    .flatMap((note) =>
      vault.counts(note)
        ? suppressions(note).flatMap((comment) =>
            comment.fault ? [] : comment.checks.map((check) => ({ note: note.path, check, comment })),
          )
        : [],
    );
  const comments = groupBy(written, ({ check, note }) => `${check} ${note}`);
  const used = new Set<string>();

  function reasonToWaive(finding: Finding): string | undefined {
    if (comments.size === 0 || GUARDED_CHECKS.has(finding.check)) return undefined;
    for (const { note, place } of [finding, ...finding.related]) {
      const covers = ({ lines }: Suppression): boolean =>
        !lines || (!!place && lines[0] <= place.line && place.line <= lines[1]);
      const waivers = comments.get(`${finding.check} ${note}`)?.filter(({ comment }) => covers(comment)) ?? [];
      for (const { comment } of waivers) used.add(`${comment.line} ${note}`);
      if (waivers[0]) return new Mask([vault.note(note)]).words(waivers[0].comment.reason);
    }
    return undefined;
  }

  const marked = findings.map((finding): AuditedFinding => {
    const waived = reasonToWaive(finding);
    return waived ? { ...finding, waived } : finding;
  });
  return marked.filter(
    ({ check, note, place }) => check !== unusedSuppression.id || !used.has(`${place?.line} ${note}`),
  );
}
