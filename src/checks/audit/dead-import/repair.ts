import { folderOf, joinPath } from "../../../base/paths.ts";
import { imports } from "../../../notes/imports.ts";
import type { Note } from "../../../notes/note.ts";
import { everywhere } from "../../../vault/links/file-index.ts";
import { importTarget, PROSE_FILE } from "../../../vault/links/import-targets.ts";
import { fromAudited, leavesRoot, presence, relativePath, surroundings } from "../../../vault/surroundings.ts";
import { movedFile } from "../../support/moved-file.ts";
import { inPlace, type RepairContext, type Repairer } from "../../support/repair.ts";
import { fitsBare } from "../../support/spelling.ts";

function meantFile(path: string, note: Note, context: RepairContext): string | undefined {
  const { vault, moves } = context;
  const wanted = importTarget(path, note, vault);
  if (wanted === undefined || presence(vault, wanted) !== "missing") return undefined;
  if (moves().goneLike(wanted).includes(wanted) || moves().hasUnknownGone) return movedFile(wanted, note, context);
  // A bare name that the top has too is only a namesake, unless the note lies in a host's folder there.
  const mayStartAtTop = joinPath("", path).includes("/") || /^\.[^/]+\/[^/]+$/.test(note.path);
  const fromTop = mayStartAtTop ? [fromAudited(surroundings(vault), joinPath("", path))] : [];
  const near = [...new Set([...fromTop, `${wanted}.md`])].filter((file) => presence(vault, file) === "file");
  if (near.length > 1) return undefined;
  return near[0] ?? movedFile(wanted, note, context);
}

function likelyFile(path: string, note: Note, { vault }: RepairContext): string | undefined {
  const wanted = importTarget(path, note, vault);
  if (wanted === undefined || presence(vault, wanted) !== "missing") return undefined;
  return everywhere(vault).guesser().guess(wanted)?.path;
}

/** Points an `@path` import at the file that it means. */
export const reimport: Repairer = inPlace(["dead_import"], (note, offset, context) => {
  const path = imports(note).find(({ at }) => at.start === offset)?.path;
  const meant = path && meantFile(path, note, context);
  const file = meant || (path && likelyFile(path, note, context));
  // The host will load the file whole, so it must be one that the audit goes on to read.
  if (!path || !file || file === note.path || leavesRoot(file) || !PROSE_FILE.test(file)) return undefined;
  const relative = relativePath(folderOf(note.path), file);
  if (!fitsBare(relative.replaceAll(" ", ""))) return undefined;
  const text = (path.startsWith("./") && !leavesRoot(relative) ? "./" : "") + relative.replaceAll(" ", "\\ ");
  const { length } = path.replaceAll(" ", "\\ ");
  const places = imports(note).filter((other) => other.path === path);
  return {
    edits: places.map(({ at }) => ({ start: at.start + 1, end: at.start + 1 + length, text })),
    target: file,
    isGuess: !meant,
  };
});
