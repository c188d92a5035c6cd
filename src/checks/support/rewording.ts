// What the repairs of names share: the change that broke a claim, and which places may be given the new name.

import type { TextEdit } from "../../base/edits.ts";
import { lineEnd, type Span } from "../../base/span.ts";
import type { Note } from "../../notes/note.ts";
import type { Break } from "../../repo/proof.ts";
import type { Repository } from "../../repo/repository.ts";
import type { RotProof } from "../define.ts";
import { isFitToWrite } from "./spelling.ts";
import { subjectAt } from "./subject.ts";

/** How much of a long line is read on each side of a name. */
const REACH = 300;
const HISTORY_BEFORE =
  /(?:\b(?:renamed|formerly|previously|used to be|was (?:called|named)|moved from|ehemals|früher|anciennement|anteriormente)\b|ранее|原名|原为|旧称|旧名)[^.;|]{0,40}$/i;
const HISTORY_AFTER =
  /^\W{0,6}(?:(?:was|were|is|are|ha(?:s|ve) been) (?:renamed|moved|replaced|now)|renamed|became)\b/i;

/** The trees on each side of the change that a proof names. */
export function breakOf(proof: RotProof | undefined, repository: Repository): Break | undefined {
  const mainline = proof && repository.history.mainline();
  if (!proof || !mainline) return undefined;
  if (proof.commit === undefined) return { commit: undefined, before: mainline.at(0), after: repository };
  for (let commit = mainline.commit(0); commit; commit = mainline.commit(commit.age + 1))
    if (commit.id === proof.commit)
      return { commit, before: mainline.at(commit.age + 1), after: mainline.at(commit.age) };
  return undefined;
}

/** Whether `name` stands in `text`, and is no part of a longer name. */
export function hasName(text: string, name: string): boolean {
  for (let at = text.indexOf(name); at >= 0 && name !== ""; at = text.indexOf(name, at + 1)) {
    const after = text.slice(at + name.length, at + name.length + 2);
    if (!/[\w-]/.test(text.charAt(at - 1)) && !/^(?:[\w-]|[.:/]\w)/.test(after)) return true;
  }
  return false;
}

/** Whether the line tells of the change, in words or by having the new name too, and so means the old one. */
export function tellsOfChange({ text }: Note, { start, end }: Span, name: string): boolean {
  const lead = text.slice(Math.max(0, start - REACH), start);
  const rest = text.slice(end, end + REACH);
  const [before, after] = [lead.slice(lead.lastIndexOf("\n") + 1), rest.slice(0, lineEnd(rest, 0))];
  return HISTORY_BEFORE.test(before) || HISTORY_AFTER.test(after) || hasName(`${before} ${after}`, name);
}

/** Those of the edits that put a new name where the note speaks of the project as it is. */
export function renamings(note: Note, edits: readonly TextEdit[]): TextEdit[] {
  return [...new Map(edits.map((edit) => [edit.start, edit])).values()].filter(
    (edit) =>
      edit.text !== note.text.slice(edit.start, edit.end) &&
      isFitToWrite(edit.text) &&
      subjectAt(note, edit) !== "task" &&
      subjectAt(note, edit) !== "report" &&
      !tellsOfChange(note, edit, edit.text),
  );
}
