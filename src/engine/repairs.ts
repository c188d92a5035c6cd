// The edits that mend findings. `fix` makes them, and a report or an editor shows them.

import { inOrder } from "../base/edits.ts";
import { groupBy } from "../base/group.ts";
import { detached } from "../base/span.ts";
import { reanchor } from "../checks/audit/broken-anchor/repair.ts";
import { relink } from "../checks/audit/broken-link/repair.ts";
import { recite } from "../checks/audit/dangling-citation/repair.ts";
import { repath } from "../checks/audit/dead-code-reference/repair.ts";
import { renameTask } from "../checks/audit/dead-command/repair.ts";
import { reglob } from "../checks/audit/dead-glob/repair.ts";
import { reimport } from "../checks/audit/dead-import/repair.ts";
import { renameSymbol } from "../checks/audit/dead-symbol/repair.ts";
import { mergeFrontmatter, quoteValues } from "../checks/audit/frontmatter/repair.ts";
import { dropCopies } from "../checks/audit/repeated-block/repair.ts";
import { restate } from "../checks/audit/stale-version/repair.ts";
import { addToIndex } from "../checks/audit/unindexed-note/repair.ts";
import type { Finding, Fix } from "../checks/finding.ts";
import { type Moves, movesOf } from "../checks/support/moves.ts";
import { type Repair, type Repairer, together } from "../checks/support/repair.ts";
import { lineAt, lineStarts } from "../notes/lines.ts";
import { Mask } from "../notes/masking/note-mask.ts";
import { closingNotes } from "../notes/note.ts";
import { PROSE_FILE } from "../vault/links/import-targets.ts";
import type { Vault } from "../vault/vault.ts";
import { previewOf } from "./fix-preview.ts";
import type { AuditedFinding } from "./outcome.ts";

/** The index comes last: it takes its words from frontmatter, and a mended link may already reach the note. */
export const REPAIRERS: readonly Repairer[] = [
  mergeFrontmatter,
  quoteValues,
  dropCopies,
  // A line that was edited no longer proves what it said, so all the names in it are mended at once.
  together(reimport, relink, reanchor, repath, renameTask, renameSymbol, restate, reglob, recite),
  addToIndex,
];

const SUSPECT = [
  "injected_instruction",
  "hidden_content",
  "exfiltration_link",
  "risky_command",
  "secret",
  "unrecorded_change",
];

/** Whether a note's text is not what its author wrote, so that a person must restore it first. */
function isDamage({ check, level }: Finding): boolean {
  return check === "unreadable_note" || check === "merge_conflict" || (check === "encoding" && level === "fail");
}

export interface Audited {
  readonly vault: Vault;
  /** Those that are not waived. */
  readonly findings: readonly AuditedFinding[];
}

/** The repairs of one kind, less those that would edit a damaged note or lead an agent to a suspect file. */
export function safeRepairs(repairer: Repairer, { vault, findings }: Audited, moves: () => Moves): Repair[] {
  const own = findings.filter(({ check }) => repairer.checks.includes(check));
  if (own.length === 0) return [];
  const real = (file: string): string => {
    const found = vault.folder.locate(file);
    return found.kind === "file" ? found.path : file;
  };
  const damaged = new Set(findings.filter(isDamage).map(({ note }) => note));
  const suspect = findings.filter(({ check }) => SUSPECT.includes(check)).map(({ note }) => note);
  const distrusted = new Set([...damaged, ...suspect]);
  return [...repairer.propose(own, { vault, distrusted, moves })].filter(({ note, target }) => {
    if (damaged.has(note.path) || (target !== undefined && distrusted.has(real(target)))) return false;
    // A symlink could give a note's name to a script.
    return real(note.path) === note.path || PROSE_FILE.test(real(note.path));
  });
}

/** Undefined if a report would have to mask any of the new text. */
function fixOf({ finding, note, edits, isGuess }: Repair, vault: Vault): Fix | undefined {
  const mask = new Mask([note, vault.note(finding.note)]);
  if (edits.some(({ text }) => mask.words(text) !== text)) return undefined;
  const columnAt = (offset: number): number => offset - (lineStarts(note)[lineAt(note, offset) - 1] ?? 0) + 1;
  return {
    proven: !isGuess,
    edits: inOrder(edits).map(({ start, end, text }) => ({
      note: note.path,
      line: lineAt(note, start),
      column: columnAt(start),
      endLine: lineAt(note, end),
      endColumn: columnAt(end),
      text: detached(text),
    })),
    preview: previewOf(note, edits, mask),
  };
}

/** The same findings, each with the edit that mends it if one is known. */
export function attachFixes(
  findings: readonly AuditedFinding[],
  vault: Vault,
  moves: () => Moves = movesOf(vault),
): AuditedFinding[] {
  const audited = { vault, findings: findings.filter(({ waived }) => waived === undefined) };
  const fixes = new Map<Finding, Fix | undefined>();
  for (const repairer of REPAIRERS)
    closingNotes(() => {
      for (const [finding, [repair]] of groupBy(safeRepairs(repairer, audited, moves), (each) => each.finding))
        if (repair && !fixes.get(finding)?.proven) fixes.set(finding, fixOf(repair, vault) ?? fixes.get(finding));
    });
  return findings.map((finding) => {
    const fix = fixes.get(finding);
    return fix ? { ...finding, fix } : finding;
  });
}
