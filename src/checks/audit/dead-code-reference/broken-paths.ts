// What to say of a path that held when its note named it.

import { folderOf } from "../../../base/paths.ts";
import { anyOf, matcher } from "../../../base/patterns.ts";
import { quote } from "../../../notes/masking/quote.ts";
import type { Note } from "../../../notes/note.ts";
import type { Proof } from "../../../repo/proof.ts";
import { filesRemovedFrom, movedOutOf } from "../../../repo/removals.ts";
import type { Repository } from "../../../repo/repository.ts";
import type { Evidence } from "../../define.ts";
import { breaker } from "../../support/claims.ts";
import { formerPlaces, isIgnored, type PathClaim } from "./path-claims.ts";
import {
  isCommonName,
  isConventional,
  isDistinctive,
  isPlaceholder,
  KNOWN_FILE,
  OUTPUT_FOLDER,
  SOURCE,
} from "./path-shapes.ts";
import { endsIn, packageFolders } from "./path-target.ts";
import { isRunTimeFile } from "./run-time-files.ts";

type Held = Extract<Proof, { kind: "broken" | "reworded" }>;

/** `likely` only warns, whatever the proof. */
type Certainty = "sure" | "likely" | undefined;

const MIN_COMINGS = 3;
const MIN_OF_CONVENTION = 3;
const SAME_SENTENCE = 120;
const DATA = /\.(?:jsonl?|csv|txt|html|png)$/;
const QUEUE = matcher(
  `(?:^|[/_.-])${anyOf`active, backlog, change(?:s|sets?|log\.d), current, doing, drafts?, (?:news)?fragments, handoffs?,
    in-?(?:box|progress), issues, open, patches, pending, plans?, proposals?, queue, reports?, rfcs, scratch, sessions?, specs,
    tasks, tickets, to-?dos?, unreleased, wip`}$`,
);
const KEEPS_FOLDER = /\/(?:\.(?:git)?keep|\.gitignore|__init__\.py)$/;

/** A file that has come and gone several times is a marker or a working file, unless it is code. */
function comesAndGoes(file: string, repository: Repository): boolean {
  const { history } = repository;
  if (SOURCE.test(file)) return false;
  return history.remember(`comes and goes\n${file}`, () => {
    const mainline = repository.deletions().has(file) ? history.mainline() : undefined;
    mainline?.commit(Number.POSITIVE_INFINITY);
    return (mainline?.changesRead(file) ?? []).filter(({ before }) => before === undefined).length >= MIN_COMINGS;
  });
}

/** Git keeps no empty folder, so one that only ever held notes or data may be waiting for more. */
function ofLostFolder({ target }: PathClaim, { replacement }: Held, folder: string, repository: Repository): Certainty {
  const { hadCode, lastToLeave } = repository.history.remember(`contents\n${folder}`, () => {
    const all = filesRemovedFrom(repository, folder);
    const files = all.filter(({ file }) => !KEEPS_FOLDER.test(file));
    return {
      hadCode: all.length === 0 || files.some(({ file }) => SOURCE.test(file)),
      lastToLeave: files.filter(({ commit }) => commit === files[0]?.commit).length,
    };
  });
  if (hadCode) return "sure";
  const isAbandoned = replacement !== undefined || packageFolders(repository).size > 0;
  return isAbandoned && lastToLeave > 1 && target.places.includes(folder) ? "likely" : undefined;
}

/**
 * A change that takes a folder's last file has removed the folder, unless work passes through it: its name says so, or
 * the note has files made there. Whoever also removes its README, or the file that kept it in git, means it to go.
 */
function ofFolderLostInChange(claim: PathClaim, folder: string, repository: Repository): Certainty {
  const files = filesRemovedFrom(repository, folder).map(({ file }) => file);
  if (files.some((file) => SOURCE.test(file) || file.endsWith("/SKILL.md"))) return "sure";
  const isFixture = (file: string): boolean =>
    folderOf(file) === folder && (KEEPS_FOLDER.test(file) || file.endsWith("/README.md"));
  const isMeantToGo = [...repository.changed].some(isFixture);
  return !isMeantToGo && (QUEUE.test(folder) || claim.stance === "illustrative") ? "likely" : "sure";
}

/** The words still lead to something. That is fine if it is the same thing, and they never gave its place in full. */
function besideNamesake(claim: PathClaim, proof: Held, former: readonly string[], { text }: Note): Certainty {
  const { target, form, namesake = "" } = claim;
  const { path, places, home } = target;
  if (proof.kind === "reworded") return undefined;
  const wasJustThere = former.some((place) => places.includes(place));
  const wasInFull = path.includes("/") && wasJustThere;
  const isTopDocument = /^[A-Z_]+\.md$/.test(path) && path !== "README.md";
  // A command does not search for its file, and a reader looks for QUICKSTART.md at the top.
  const needsItsPlace =
    path.includes("/") ||
    (isTopDocument && !/^(?:AGENTS|CLAUDE|GEMINI)\./.test(path)) ||
    (form === "command" && SOURCE.test(path));
  if (proof.replacement !== undefined && endsIn(proof.replacement, path)) {
    // A note that gives the new path too, or the package that the file moved into, leaves the reader no doubt.
    const into = proof.replacement.slice(0, -path.length - 1);
    const isGiven = !proof.inChange && text.includes(into.includes("/") ? into : proof.replacement);
    return wasJustThere && needsItsPlace && !isGiven ? "likely" : undefined;
  }
  // Without an extension it is an import, which finds a folder and a file alike.
  if (!endsIn(namesake, path)) return KNOWN_FILE.test(path) ? "sure" : undefined;
  if (wasInFull) return "sure";
  if (!KNOWN_FILE.test(path)) return undefined;
  const isInAnotherPart =
    home !== "" && former.some((place) => place.startsWith(`${home}/`)) && !namesake.startsWith(`${home}/`);
  if (isInAnotherPart && SOURCE.test(path)) return path.includes("/") ? "sure" : "likely";
  return isTopDocument ? "likely" : undefined;
}

/** Among examples, only a path that is peculiar to this project goes stale with its file. */
function byStance({ stance, target: { path } }: PathClaim): Certainty {
  if (stance !== "hedged") return stance === "stated" ? "sure" : undefined;
  const isPeculiar = path.includes("/") ? !isCommonName(path) && !isPlaceholder(path) : isDistinctive(path);
  return isPeculiar && (SOURCE.test(path) || !KNOWN_FILE.test(path)) ? "likely" : undefined;
}

/** The reader is sent there, as in "See `README.md`". */
function isPointedTo({ text }: Note, start: number): boolean {
  return /\b(?:[Ss]ee|Read) [`*]{0,3}$/.test(text.slice(Math.max(0, start - 12), start));
}

/** A name that any project has may have matched by chance, unless the note lays out this project. */
function byName({ form, start, target: { path, places } }: PathClaim, note: Note, was: string | undefined): Certainty {
  if (OUTPUT_FOLDER.test(path)) return undefined;
  if (form === "tree") return "sure";
  if (isConventional(path) && !isPointedTo(note, start)) return form === "command" ? undefined : "likely";
  if (was === undefined || places.includes(was) || path.includes("/")) return "sure";
  // It may have matched a fixture or a sample.
  if (DATA.test(path)) return "likely";
  return form !== "item" && (isCommonName(path) || !KNOWN_FILE.test(path)) ? "likely" : "sure";
}

/** That a change removes the very path that a line names is seldom chance, so even an example goes stale with it. */
function inChange(claim: PathClaim, note: Note, was: string | undefined, former: readonly string[]): Certainty {
  const { stance, target } = claim;
  const isAnyones = isConventional(target.path) || isCommonName(target.path) || isPlaceholder(target.path);
  const isInFull = target.path.includes("/") && target.places.includes(was ?? target.path);
  if (OUTPUT_FOLDER.test(target.path)) return undefined;
  // To remove every one of several folders of a name is to end a convention.
  const endsConvention = target.isFolder && former.length >= MIN_OF_CONVENTION;
  if (isAnyones && !isInFull && !endsConvention && stance !== "stated") return undefined;
  if (isConventional(target.path) && !isInFull) return byName(claim, note, was);
  // Data that the note has something make is often committed once, and then left out.
  return stance === "illustrative" && DATA.test(target.path) ? "likely" : "sure";
}

function fateOf({ commit, replacement }: Held, was: string | undefined, repository: Repository): string {
  if (replacement !== undefined) return `renamed it, and it is now ${quote(replacement)}`;
  const move = was === undefined || commit === undefined ? undefined : movedOutOf(repository, was);
  if (!move) return "removed it";
  if (move.from === was && !repository.has(move.to)) return `renamed it to ${quote(move.to)}, which it has since left`;
  return move.from === was ? `renamed it to ${quote(move.to)}` : `moved files out of it, such as to ${quote(move.to)}`;
}

/** A line that had the new path before the rename was made tells of that rename, in whatever language. */
function foresaw({ start, end }: PathClaim, { kind, inChange, replacement }: Held, { text }: Note): boolean {
  if (kind !== "broken" || inChange || replacement === undefined) return false;
  const before = text
    .slice(Math.max(0, start - SAME_SENTENCE), start)
    .split("\n")
    .at(-1);
  const [after] = text.slice(end, end + SAME_SENTENCE).split("\n", 1);
  return `${before} ${after}`.includes(`\`${replacement}\``);
}

export function reportBroken(claim: PathClaim, proof: Held, note: Note, repository: Repository): Evidence | undefined {
  if (foresaw(claim, proof, note)) return undefined;
  const { key, target } = claim;
  const former = formerPlaces(target, repository);
  if (isIgnored(claim, former.length > 0 ? former : [target.path], repository)) return undefined;
  const was = former.find((place) => target.places.includes(place)) ?? former[0];
  const beside = claim.namesake === undefined ? "sure" : besideNamesake(claim, proof, former, note);
  const folder = was === undefined || KNOWN_FILE.test(was) ? undefined : was;
  const certainties: Certainty[] = proof.inChange
    ? [
        beside && "sure",
        inChange(claim, note, was, former),
        folder ? ofFolderLostInChange(claim, folder, repository) : "sure",
      ]
    : [
        beside,
        byStance(claim),
        folder ? ofLostFolder(claim, proof, folder, repository) : "sure",
        byName(claim, note, was),
      ];
  const doubts = certainties.filter((certainty) => certainty === "likely").length + Number(proof.kind === "reworded");
  if (certainties.includes(undefined) || doubts > 1) return undefined;
  const { replacement } = proof;
  if (was !== undefined && replacement === undefined && comesAndGoes(was, repository)) return undefined;
  const mayBeAnother = replacement === undefined || !(proof.inChange || target.path.includes("/"));
  if (mayBeAnother && isRunTimeFile(target.path, repository)) return undefined;
  return {
    ...(doubts > 0 && { kind: "likely" }),
    detail: `${quote(key)} is not in the repository: ${breaker(proof)} ${fateOf(proof, was, repository)}`,
    ...(replacement !== undefined && { help: "name it by its new path, or remove the reference" }),
  };
}
