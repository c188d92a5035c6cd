import { memoize } from "../../../base/lazy.ts";
import { joinPath } from "../../../base/paths.ts";
import type { Note } from "../../../notes/note.ts";
import { folderInRepository } from "../../../vault/project.ts";
import { fromAudited, surroundings } from "../../../vault/surroundings.ts";
import type { Vault } from "../../../vault/vault.ts";
import { inPlace, type Repairer } from "../../support/repair.ts";
import { breakOf, renamings } from "../../support/rewording.ts";
import { pathClaims } from "./path-claims.ts";
import { foldersUp, resolve } from "./path-target.ts";
import { respelt } from "./respell.ts";

const claimsIn = memoize((vault: Vault) =>
  memoize((note: Note) => (vault.repository ? pathClaims(note, vault, vault.repository) : [])),
);

/** Gives a path the name that its file or folder has now. */
export const repath: Repairer = inPlace(["dead_code_reference"], (note, offset, { vault, moves }, { proof }) => {
  const { repository } = vault;
  const claims = claimsIn(vault)(note);
  const claim = claims.find(({ start }) => start === offset);
  const change = repository && breakOf(proof, repository);
  const from = claim && change && resolve(claim.target, change.before)?.entry;
  const to = proof?.replacement;
  if (!repository || from === undefined || to === undefined || !repository.has(to)) return undefined;
  const starts = [...foldersUp(folderInRepository(note, vault), repository), ""];
  const edits = claims.flatMap(({ key, start, end, form }) => {
    if (key !== claim?.key || form === "tree") return [];
    const text = respelt(note.text.slice(start, end), { from, to }, starts, form === "command");
    return text === undefined ? [] : [{ start, end, text }];
  });
  const around = surroundings(vault);
  const heir = moves().successor(fromAudited(around, from));
  const isGuess = heir === undefined || joinPath(around.inner, heir) !== to;
  return { edits: renamings(note, edits), target: fromAudited(around, to), isGuess };
});
