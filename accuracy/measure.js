// Audits one state, and holds its findings against its labels.
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { checkOut } from "./clones.js";
import { audit } from "./rotbench.js";

export function compare(findings, labels, root) {
  // CLAUDE.md is often a symlink to AGENTS.md, and either name may be reported.
  const real = (note) => (fs.existsSync(path.join(root, note)) ? fs.realpathSync(path.join(root, note)) : note);
  const isAt = (row, { note, line }) => (row.line === null || row.line === line) && real(row.note) === real(note);
  const touches = (row, finding) => [finding, ...finding.related].some((place) => isAt(row, place));

  function labelOf(finding) {
    const own = labels.filter((row) => row.check === finding.check && touches(row, finding));
    const nearest = own.some((row) => isAt(row, finding)) ? own.filter((row) => isAt(row, finding)) : own;
    return (nearest.find((row) => row.label === "false") ?? nearest[0])?.label;
  }

  function isReported(row) {
    // Any check may find a rotten line. A false alarm, or a label on a whole note, is about one check.
    const anyCheck = row.line !== null && row.label !== "false";
    return findings.some((finding) => (anyCheck || !row.check || row.check === finding.check) && touches(row, finding));
  }

  return {
    findings: findings.map((finding) => ({ ...finding, label: labelOf(finding) })),
    labels: labels.map((row) => ({ ...row, reported: isReported(row) })),
  };
}

/** The state with its `findings`. One that cannot be audited has an `error`, and its lines count as missed. */
export function measure(clone, state, cli) {
  const scratch = fs.mkdtempSync(path.join(os.tmpdir(), "rotbench-accuracy-"));
  // A note may call its project by the folder's name.
  const [root, home] = [path.join(scratch, "work", state.repo.split("/")[1]), path.join(scratch, "home")];
  try {
    for (const dir of [root, home]) fs.mkdirSync(dir, { recursive: true });
    checkOut(clone, state, root);
    return { ...state, ...compare(audit({ cli, root, home }).findings, state.labels, root) };
  } catch (error) {
    return { ...state, ...compare([], state.labels, root), error: error.message };
  } finally {
    fs.rmSync(scratch, { recursive: true, force: true, maxRetries: 5 });
  }
}
