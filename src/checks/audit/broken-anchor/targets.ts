// The file that a link leads to, which may be a note or any other Markdown of the repository.
import { digest } from "../../../base/digest.ts";
import { memoize, once } from "../../../base/lazy.ts";
import { unlessPastLimit } from "../../../base/limits.ts";
import { Memo } from "../../../base/memo.ts";
import { joinPath } from "../../../base/paths.ts";
import { isBlank } from "../../../notes/emptiness.ts";
import { pastLimitReason } from "../../../notes/frontmatter/fields.ts";
import { personalNumbers } from "../../../notes/masking/personal-data.ts";
import { Note } from "../../../notes/note.ts";
import type { Testable } from "../../../repo/proof.ts";
import type { FileTree } from "../../../repo/tree.ts";
import { surroundings } from "../../../vault/surroundings.ts";
import type { Vault } from "../../../vault/vault.ts";
import { rememberOf } from "../../support/remember.ts";
import { type Anchors, anchors, closestAmong, placesIn, successor } from "./anchors.ts";

interface Target extends Anchors {
  /** A quoted heading would carry a personal number, unmasked, into the report. */
  readonly isQuotable: boolean;
}

/** A site's generator fills these with headings that the file does not show. */
const GENERATED =
  /^(?:::: ?[\w]+\.[\w.]+$|-{1,2}8<-{1,2}|```\{(?:include|eval-rst)\})|\{[%{][#<]? ?include|<!-- ?@include/m;

const LFS_POINTER = "version https://git-lfs.github.com/spec/";

/** A blank note is a fault of its own, and a pointer stands for a file that was not fetched. */
function targetOf(note: Note): Target | undefined {
  if (isBlank(note) && note.text.trim() === "") return undefined;
  if (anchors(note).headings.length === 0 && note.text.startsWith(LFS_POINTER)) return undefined;
  return { ...anchors(note), isQuotable: personalNumbers(note).length === 0 };
}

function parse(file: string, text: string): Target | undefined {
  const note = Note.of(file, text);
  return unlessPastLimit(() => (pastLimitReason(note) || GENERATED.test(text) ? [] : [targetOf(note)]))[0];
}

const parsed = memoize((_: Vault) => new Memo<Target | undefined>());
const placesOf = memoize(placesIn);

function targetIn(tree: FileTree, file: string, vault: Vault): Target | undefined {
  const text = tree.text(file);
  if (text === undefined) return undefined;
  const key = `anchors\n${digest(text)}`;
  return parsed(vault).get(key, () => vault.repository?.history.remember(key, () => parse(file, text)));
}

/** `path` is from the audited folder. Undefined if the file's places cannot be told. */
export function readTarget(path: string, vault: Vault): Target | undefined {
  if (vault.memberAt(path)) return vault.unreadable.has(vault.note(path)) ? undefined : targetOf(vault.note(path));
  const { inner, isRepository } = surroundings(vault);
  return isRepository && vault.repository ? targetIn(vault.repository, joinPath(inner, path), vault) : undefined;
}

/** Whether a file has a part, and if not, the heading that it may mean. */
interface Lookup {
  readonly holds: boolean;
  readonly likely?: string | undefined;
}

/** Looks parts up in a file. Comparing one with each heading is slow, so of a note the answer is kept. */
export function partsIn(path: string, target: Target, vault: Vault): (part: string) => Lookup {
  const { headings, isQuotable } = target;
  const [has, closest] = [once(() => placesIn(target)), closestAmong(isQuotable ? headings : [])];
  const written = new Set(headings);

  /** True, or else the index of the likely heading, which is -1 for none. */
  function search(part: string): true | number {
    if (has()(part)) return true;
    const likely = part.startsWith("^") ? undefined : closest(part);
    return likely === undefined ? -1 : headings.indexOf(likely);
  }

  return (part) => {
    if (!part.startsWith("^") && written.has(part)) return { holds: true };
    const found = vault.memberAt(path)
      ? rememberOf([vault.note(path)], `part ${part}`, () => search(part))
      : search(part);
    return found === true ? { holds: true } : { holds: false, likely: headings[found] };
  };
}

/** The claim that a file has a part. */
export function anchorTest(path: string, part: string, vault: Vault): Testable {
  const file = joinPath(surroundings(vault).inner, path);
  return {
    reads: file,
    holds(tree) {
      const target = targetIn(tree, file, vault);
      return target && placesOf(target)(part);
    },
    replacement({ before, after }) {
      const [old, now] = [before, after].map((tree) => targetIn(tree, file, vault));
      return old && now?.isQuotable ? successor(part, old, now) : undefined;
    },
  };
}
