import { folderOf, joinPath } from "../../../base/paths.ts";
import { fences } from "../../../notes/frontmatter/fences.ts";
import type { Repository } from "../../../repo/repository.ts";
import { folderInRepository } from "../../../vault/project.ts";
import { inPlace, type Repairer } from "../../support/repair.ts";
import { fitsBare } from "../../support/spelling.ts";
import { provenSuccessor } from "../../support/successors.ts";

/** The key that lists a rule's patterns, with the lines of its value. */
const PATTERNS = /^(?:paths|globs|applyTo|fileMatchPattern):.*(?:\n[ \t-].*)*/m;
/** The start of a pattern, up to its first part with a wildcard. */
const LITERAL = /(?<=[\s"',[]!?(?:\.?\/)?)\w[\w.-]{0,80}(?:\/[\w.-]{1,80}){0,12}(?=[\s"',\]/]|$)/g;

/** `path` starts at the folder that holds the host's own, such as `.cursor/`. */
function movedFrom(base: string, path: string, repository: Repository): string | undefined {
  const to = repository.has(joinPath(base, path)) ? undefined : provenSuccessor(repository, joinPath(base, path));
  return base === "" || to?.startsWith(`${base}/`) ? to?.slice(base === "" ? 0 : base.length + 1) : undefined;
}

/** Starts a rule's patterns at the folder that their files moved to. */
export const reglob: Repairer = inPlace(["dead_glob"], (note, _, { vault }) => {
  const { repository } = vault;
  const list = PATTERNS.exec(note.text.slice(0, fences(note).bodyStart).replace(/\n---\s*$/, ""));
  if (!repository || !list) return undefined;
  const base = folderOf(/^(?:.*\/)?\.[^/]+/.exec(folderInRepository(note, vault))?.[0] ?? "");
  const edits = [...list[0].matchAll(LITERAL)].flatMap(({ 0: path, index }) => {
    const [start, text] = [list.index + index, movedFrom(base, path, repository)];
    return text !== undefined && fitsBare(text) ? [{ start, end: start + path.length, text }] : [];
  });
  return { edits };
});
