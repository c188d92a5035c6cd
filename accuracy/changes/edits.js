// Holds the edits that `fix --apply` made against the owner's own version of each note.
import { fields, git, textAt } from "../git.js";
import { linesOf, successorOf, wordsOf } from "./lines.js";

/** The lines that differ from the index. Where a hunk's two sides are not as long as each other, it is one edit. */
function editsOf(root, note) {
  const patch = git(root, ["diff", "-U0", "--", `:(literal)${note}`]);
  return patch
    .split(/^@@ -/m)
    .slice(1)
    .flatMap((hunk) => {
      const line = Number.parseInt(hunk, 10);
      const side = (sign) => linesOf(hunk).flatMap((text) => (text[0] === sign ? [text.slice(1)] : []));
      const [old, made] = [side("-"), side("+")];
      if (old.length !== made.length) return [{ line, old: old.join("\n"), made: made.join("\n") }];
      return old.map((text, index) => ({ line: line + index, old: text, made: made[index] }));
    });
}

const wordsOnlyIn = (text, other) => wordsOf(text).filter((word) => !wordsOf(other).includes(word));

/** Any new word in the owner's line counts as another name, so a contradiction must be read before it is believed. */
function verdictOn({ old, made }, before, owners) {
  const [taken, put] = [wordsOnlyIn(old, made), wordsOnlyIn(made, old)];
  const theirs = linesOf(old).map((line) => linesOf(owners)[(line && successorOf(line, before, owners)) - 1] ?? "");
  const owner = theirs.join("\n").trim();
  // The owner may give a path from another folder, add to its end, or give only the folder that holds it.
  const isInNote = (word) => wordsOf(owners).some((other) => `/${other}/`.includes(`/${word}/`));
  const isInLine = (word) =>
    wordsOnlyIn(owner, old).some((other) => /[./]/.test(other) && `/${word}/`.includes(`/${other}/`));
  if (put.length > 0 && put.every((word) => isInNote(word) || isInLine(word))) return { verdict: "agrees", owner };
  if (old === "" || (owner !== "" && taken.every((word) => wordsOf(owner).includes(word))))
    return { verdict: "untouched", owner };
  // An edit may mend two names in a line, of which the owner mended one.
  const left = taken.filter((word) => wordsOf(owner).includes(word));
  const disputed = put.filter((word) => !isInNote(word) && !isInLine(word));
  if (left.length > 0 && disputed.length <= left.length) return { verdict: "untouched", owner };
  const hasAnother = put.length > 0 && wordsOnlyIn(owner, `${old}\n${made}`).length > 0;
  return { verdict: hasAnother ? "contradicts" : "removed", owner };
}

/** Each edit in the work tree, with its `verdict` and the line that the `owner` had at the commit `mended`. */
export function judgeEdits(root, mended) {
  const notes = fields(git(root, ["diff-files", "--name-only", "-z"]));
  return notes.flatMap((note) => {
    const [before, owners] = ["HEAD", mended].map((at) => textAt(root, at, note));
    return editsOf(root, note).map((edit) => ({ note, ...edit, ...verdictOn(edit, before, owners) }));
  });
}
