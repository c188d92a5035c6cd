// Rebuilds the state just after a change, in a clone that is used again for the repository's other rows.
import fs from "node:fs";
import path from "node:path";
import { commitOver, requireCommits, writeFiles } from "../clones.js";
import { changes, filesAt, git, textAt, tryGit } from "../git.js";
import { isMemory } from "../memory.js";
import { isNamedBy } from "../removals.js";

/** The part of the row's commit that is kept: all but what it did to the memory. */
function withoutMemory(root, { parent, commit, kind, name }) {
  const changed = changes(root, parent, commit);
  const deleted = changed.filter(({ status }) => status === "D").map(({ file }) => file);
  const isNamed = isNamedBy(name.split("#")[0]);
  const isAboutNote =
    kind === "heading"
      ? changed.some(({ file }) => isMemory(file) && isNamed(file))
      : kind === "path" && deleted.some((file) => isMemory(file) && isNamed(file));
  if (isAboutNote) {
    const namesIt = ({ file, status }) => status === "M" && isMemory(file) && textAt(root, parent, file).includes(name);
    return changed.filter((one) => !namesIt(one));
  }
  // A note that came or went with a whole folder of code follows it, or the old folder would still be there.
  const [before, after] = [parent, commit].map((at) => filesAt(root, at));
  const followsFolder = ({ file, status }) => {
    const isBeside = (other) => other.startsWith(`${path.posix.dirname(file)}/`);
    const [having, lacking] = status === "D" ? [before, after] : [after, before];
    return !lacking.some(isBeside) && having.some((other) => isBeside(other) && !isMemory(other));
  };
  return changed.filter((one) => !isMemory(one.file) || followsFolder(one));
}

/** Leaves `root` at the row's commit, or for a breaking row at that change with the memory put back. */
export function replay(clone, row, root) {
  if (!fs.existsSync(path.join(root, ".git"))) {
    fs.mkdirSync(root, { recursive: true });
    git(root, ["clone", "--quiet", "--no-checkout", clone, "."]);
  }
  requireCommits(root, [row.parent, row.commit, row.mended]);
  const head =
    row.label === "breaking" ? commitOver(root, row.parent, withoutMemory(root, row), row.commit) : row.commit;
  git(root, ["update-ref", "--no-deref", "HEAD", head]);
  // This writes only the files that differ, but fails if the clone lacks the content of one.
  if (tryGit(root, ["read-tree", "--reset", "-u", head]).status !== 0) writeFiles(root, head);
  git(root, ["clean", "-ffdxq"]);
}
