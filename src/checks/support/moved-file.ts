// The file that a dead link means. Unlike the guesses in a finding's help, an answer here rests on evidence.

import { groupBy } from "../../base/group.ts";
import { memoize } from "../../base/lazy.ts";
import { nameOf, withoutMarkdownExtension } from "../../base/paths.ts";
import { links } from "../../notes/links.ts";
import type { Note } from "../../notes/note.ts";
import { fromAudited, surroundings } from "../../vault/surroundings.ts";
import type { Vault } from "../../vault/vault.ts";
import { plain } from "./moves.ts";
import type { RepairContext } from "./repair.ts";
import { only } from "./successors.ts";

const filesByName = memoize((vault: Vault) => {
  const around = surroundings(vault);
  const files = around.folder().files.filter((file) => !file.includes(".trash/"));
  return groupBy(
    files.map((file) => fromAudited(around, file)),
    (file) => plain(nameOf(file)),
  );
});

function isUnder(root: string, file: string): boolean {
  return root === "" ? !file.startsWith("../") : `${file}/`.startsWith(`${root}/`) || /^[./]+$/.test(root);
}

/** A note that links to two spellings of a name takes them for two files. */
function linksToBoth(note: Note, missing: string, existing: string): boolean {
  const stem = (path: string): string => withoutMarkdownExtension(nameOf(path));
  return stem(missing) !== stem(existing) && links(note).some(({ target }) => stem(target) === stem(existing));
}

/**
 * The file that a note means by `wanted`, a path from the audited folder at which there is none.
 * `name` is given for a link that finds its file in any folder of the store.
 */
export function movedFile(
  wanted: string,
  from: Note,
  { vault, moves }: RepairContext,
  name?: string,
): string | undefined {
  const { root } = vault.member(from).store;
  const isMeant = (file: string): boolean =>
    plain(file) === plain(wanted) ||
    (name !== undefined && isUnder(root, file) && `/${plain(file)}`.endsWith(`/${plain(name)}`));
  const fileName = plain(nameOf(wanted));
  const gone = moves().goneLike(wanted).filter(isMeant);
  // Once a file of that name is known to have existed, the link is no misspelling of another.
  const file =
    gone.length > 0
      ? only(gone.map(moves().successor))
      : only((filesByName(vault).get(fileName) ?? []).filter(isMeant));
  if (file === undefined || (gone.length === 0 && (moves().hasUnknownGone || linksToBoth(from, wanted, file))))
    return undefined;
  return file === from.path || file.includes(".trash/") ? undefined : file;
}
