import type { TextEdit } from "../../../base/edits.ts";
import { joinPath, nameOf } from "../../../base/paths.ts";
import type { Note } from "../../../notes/note.ts";
import type { Repository } from "../../../repo/repository.ts";
import type { FileTree } from "../../../repo/tree.ts";
import { folderInRepository } from "../../../vault/project.ts";
import { fromAudited, surroundings } from "../../../vault/surroundings.ts";
import type { RotProof } from "../../define.ts";
import { passages } from "../../support/passages.ts";
import type { Repairer } from "../../support/repair.ts";
import { breakOf, claimRepairer, hasName, meansOldName, renamings } from "../../support/rewording.ts";
import { isFitToWrite } from "../../support/spelling.ts";
import { isPutAway, provenSuccessor } from "../../support/successors.ts";
import { type PathClaim, pathClaims } from "./path-claims.ts";
import { pathMentions } from "./path-mentions.ts";
import { distanceTo, EXACT, foldersUp, resolve } from "./path-target.ts";
import { isDrawnAt, redrawn } from "./redraw.ts";
import { leftItsFolder, type Move, respelt } from "./respell.ts";
import { inOtherCase, nearMiss } from "./unproven-paths.ts";

/** A folder, and then a part with a wildcard or a placeholder. */
const PATTERN = /(?<![\w./@~$-])((?:[\w.-]{1,80}\/){1,12})[\w.-]{0,80}[*{<]/g;

type Answer = Move & { readonly isGuess: boolean };

/** Whether the words fitted two entries equally, so that the fate of one says little. */
function wasAmbiguous({ target }: PathClaim, entry: string, tree: FileTree): boolean {
  const distance = distanceTo(target, entry);
  const rivals = tree.entriesNamed(nameOf(entry)).filter((other) => distanceTo(target, other) === distance);
  return distance !== EXACT && distance !== undefined && rivals.length > 1;
}

function answerTo(claim: PathClaim, proof: RotProof | undefined, repository: Repository): Answer | undefined {
  const { path, places } = claim.target;
  const before = breakOf(proof, repository)?.before;
  const from = before && resolve(claim.target, before)?.entry;
  if (before && from !== undefined) {
    const heir = provenSuccessor(repository, from);
    const to = heir ?? proof?.replacement;
    if (to === undefined || !repository.has(to) || isPutAway(from, to)) return undefined;
    const isAway = !claim.key.startsWith("../") && leftItsFolder(path, { from, to });
    return { from, to, isGuess: heir === undefined || isAway || wasAmbiguous(claim, from, before) };
  }
  const actual = inOtherCase(claim, repository);
  if (actual !== undefined) {
    const alike = repository.entriesNamed(nameOf(actual)).filter((one) => one.toLowerCase() === actual.toLowerCase());
    const written = places.find((place) => place.toLowerCase() === actual.toLowerCase());
    return { from: written ?? actual.slice(0, -path.length) + path, to: actual, isGuess: alike.length > 1 };
  }
  const likely = nearMiss(claim, repository);
  return likely === undefined ? undefined : { from: places[0] ?? path, to: likely, isGuess: true };
}

/** The patterns in a note that start in a folder which moved, such as `src/api/*.ts`. */
function patternEdits(note: Note, key: string, move: Move, starts: readonly string[]): TextEdit[] {
  return passages(note, /\/[\w.-]{0,80}[*{<]/).flatMap(({ start, text }) =>
    [...text.matchAll(PATTERN)].flatMap(({ 1: folders = "", index }) => {
      const written = `${folders.startsWith("./") ? "./" : ""}${key}/`;
      const name = folders.startsWith(written) ? respelt(written, move, starts, false) : undefined;
      return name === undefined ? [] : [{ start: start + index, end: start + index + written.length, text: name }];
    }),
  );
}

/** Gives a path the name that its file or folder has now. */
export const repath: Repairer = claimRepairer(
  "dead_code_reference",
  pathClaims,
  (claim, same, { note, vault, repository, proof }) => {
    const move = answerTo(claim, proof, repository);
    if (!move) return undefined;
    const bases = [...foldersUp(folderInRepository(note, vault), repository), ""];
    const entered = new Map(pathMentions(note).map(({ start, from }) => [start, from]));
    const inText = same.flatMap(({ start, end, form }) => {
      const from = entered.get(start);
      const starts = from === undefined ? bases : [...bases.map((base) => joinPath(base, from)), ...bases];
      const text = isDrawnAt(note, start)
        ? undefined
        : respelt(note.text.slice(start, end), move, starts, form === "command");
      return text === undefined ? [] : [{ start, end, text }];
    });
    const written = renamings(note, [...inText, ...patternEdits(note, claim.key, move, bases)]);
    const drawn = same.flatMap((place) =>
      place.target.places.includes(move.from) && isFitToWrite(move.to) && !meansOldName(note, place, nameOf(move.to))
        ? (redrawn(note, place.start, move) ?? [])
        : [],
    );
    // Where a list has an item for the new name already, its owner drops the old one.
    const isListedAlready = claim.form === "item" && written.some(({ text }) => hasName(note.text, `\`${text}\``));
    return {
      edits: [...written, ...drawn],
      target: fromAudited(surroundings(vault), move.to),
      isGuess: move.isGuess || isListedAlready,
    };
  },
);
