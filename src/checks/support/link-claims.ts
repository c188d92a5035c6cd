// What `broken_link` and `broken_anchor` share: where a link is a claim about the repository, history can prove it rot.
import { type Span, spanAt } from "../../base/span.ts";
import { memo, type Note } from "../../notes/note.ts";
import { hasDatedName, isInLogFolder } from "../../notes/records.ts";
import { isInChange, type Proof } from "../../repo/proof.ts";
import { isAboutRepository } from "../../vault/project.ts";
import { surroundings } from "../../vault/surroundings.ts";
import type { Vault } from "../../vault/vault.ts";
import { SPECIMEN } from "./hosts.ts";
import { passages, type Standing, standingOf } from "./passages.ts";
import { subjectAt } from "./subject.ts";

/** Whether a note's links are claims about the repository that it lies in. Those of a vault of notes are not. */
export function linksAreClaims(note: Note, vault: Vault): boolean {
  const isAboutIt = note.role === "skill" || (isAboutRepository(note, vault) && vault.isLive(note));
  return isAboutIt && !SPECIMEN.test(note.path) && surroundings(vault).isRepository;
}

/** In any other live note, a link proves rot only in the change that breaks it. */
export function mayBreakInChange(note: Note, vault: Vault): boolean {
  return (
    vault.repository?.base !== undefined &&
    (vault.isLive(note) || note.role === "reference") &&
    !SPECIMEN.test(note.path) &&
    surroundings(vault).isRepository
  );
}

/** The other files of a skill are often copied from a manual, so their links are judged only by what a change breaks. */
export function isLinkJudged({ role }: Note, vault: Vault): boolean {
  return role !== "reference" || vault.repository?.base !== undefined;
}

export function hasHistory(vault: Vault): boolean {
  return surroundings(vault).isRepository && vault.repository?.history.mainline() !== undefined;
}

/** Nobody keeps up the links of a closed, archived or dated note. */
export function isPast(note: Note, vault: Vault): boolean {
  if (note.role === "skill" || note.role === "instructions" || note.role === "reference") return false;
  const { path } = vault.member(note);
  return !vault.isLive(note) || hasDatedName(path) || isInLogFolder(path);
}

const currentPassages = memo((note) => passages(note));

export function standingAt(note: Note, { start, end }: Span): Standing {
  const passage = spanAt(currentPassages(note), start);
  return passage ? standingOf(passage, start - passage.start, end - passage.start) : "not-current";
}

/** Whether the words there speak of the present, and are no plan, prohibition or log. */
export function isCurrentAt(note: Note, at: Span): boolean {
  return standingAt(note, at) !== "not-current";
}

/** A link in a plan or a log also held when it was written, so there its breaking proves nothing. */
export function weighed(proof: Proof | undefined, note: Note, at: Span): Proof {
  if (proof?.kind !== "broken") return proof ?? { kind: "unknown" };
  const subject = subjectAt(note, at);
  // A reader follows a link whatever its sentence says, so the change that breaks one answers for it.
  const isSure = isInChange(proof)
    ? (subject === "project" || subject === "topic") && spanAt(currentPassages(note), at.start) !== undefined
    : subject === "project" && isCurrentAt(note, at);
  return isSure ? proof : { ...proof, kind: "reworded" };
}
