import { hash } from "node:crypto";
import { printable, printableJson } from "../../base/escape.ts";
import { isOpen, type VaultResult } from "../result.ts";

/** An empty array in JSON. Its odd white space tells it from a user's `[]`, which `--output` must not replace. */
export const EMPTY_GITLAB_REPORT = "[ \t ]";

/** GitLab's Code Quality report. */
export function gitlab(results: readonly VaultResult[]): string {
  const issues = results.flatMap((result) =>
    result.rows.filter(isOpen).map(({ level, check, note, file, place, detail, advisory, fingerprint }) => ({
      description: printable(file === undefined ? `${note}: ${detail}` : detail),
      check_name: check,
      // GitLab merges findings with one fingerprint, and two vaults may hold the same note.
      fingerprint: hash("sha256", `${result.prefix}\0${fingerprint}`).slice(0, 32),
      severity: level === "fail" ? "major" : advisory ? "info" : "minor",
      location: {
        path: (file ?? (result.prefix || ".")).toWellFormed(),
        lines: { begin: file === undefined ? 1 : (place?.line ?? 1) },
      },
    })),
  );
  return `${issues.length > 0 ? printableJson(issues, 2) : EMPTY_GITLAB_REPORT}\n`;
}
