// Gates one change with `audit --since`, and repairs it if it broke the memory.
import fs from "node:fs";
import path from "node:path";
import { git, textAt } from "../git.js";
import { compare } from "../measure.js";
import { applyFixes, audit } from "../rotbench.js";
import { judgeEdits } from "./edits.js";
import { linesOf } from "./lines.js";
import { replay } from "./replay.js";

/** The row with its `findings` and `edits`. One that cannot be measured has an `error`. */
export function measureChange(clone, row, { cli, work }) {
  // A note may call its project by the folder's name.
  const [root, home] = [path.join(work, "checkouts", row.repo), path.join(work, "home")];
  const result = { ...row, failed: false, findings: [], edits: [] };
  try {
    fs.rmSync(home, { recursive: true, force: true });
    fs.mkdirSync(home, { recursive: true });
    replay(clone, row, root);
    Object.assign(result, audit({ cli, root, home }, "--since", row.parent));
    if (row.label === "innocent") return result;

    const fails = result.findings.filter(({ level }) => level === "fail");
    result.isOnLine = compare(fails, [row], root).labels[0].reported;
    result.old = linesOf(textAt(root, row.parent, row.note))[row.line - 1];
    result.owner = row.mendedLine && linesOf(textAt(root, row.mended, row.note))[row.mendedLine - 1];
    // A fresh checkout may differ from HEAD already, by its line ends or by content that the clone lacks.
    git(root, ["add", "--update"]);
    applyFixes({ cli, root, home });
    return { ...result, edits: judgeEdits(root, row.mended) };
  } catch (error) {
    return { ...result, error: error.message };
  }
}
