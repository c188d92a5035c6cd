import { folderOf, isAbsolutePath, joinPath } from "../../../base/paths.ts";
import { lineEnd } from "../../../base/span.ts";
import { importTarget as hostTarget } from "../../../hosts/context/imports.ts";
import { resolve } from "../../../hosts/context/paths.ts";
import type { Import } from "../../../notes/imports.ts";
import type { Note } from "../../../notes/note.ts";
import type { AgentView } from "../../../vault/agent-view.ts";
import { everywhere } from "../../../vault/links/file-index.ts";
import { importTarget, PROSE_FILE } from "../../../vault/links/import-targets.ts";
import { fromAudited, isUntracked, presence, relativePath, surroundings } from "../../../vault/surroundings.ts";
import type { Vault } from "../../../vault/vault.ts";
import { SPECIMEN } from "../../support/hosts.ts";
import type { Reader } from "./readers.ts";

const TRAILING_PUNCTUATION = /(?:['’]s)?[.,;:!?)\]}"'”’。，、：；）]{1,5}$|['’]s$/;
const CODE_FILE =
  /\.(?:jsonc?|ya?ml|toml|ini|[cm]?[jt]sx?|py|rb|go|rs|java|kt|swift|cs|c|h|cpp|sh|sql|css|html|prisma|proto|graphql)$/i;
const NOT_TEXT = /\.(?:png|jpe?g|gif|webp|pdf|zip|docx?|xlsx?|pptx?|mp[34])$/i;
const EXAMPLE = /[{}<>$*]|\.\.\.|(?:^|\/)path\/to\/|^(?:file|filename|path|foo|example)\.\w+$/i;

export interface Fault {
  readonly why: string;
  readonly help?: string;
  /** It may be meant only to show the reader where a file is. */
  readonly mayPoint?: boolean;
}

/** A copy that is installed somewhere else, as dotfiles are, finds its imports there. */
const INSTALLED_ELSEWHERE = /(?:^|\/)(?:dot[-_])?(?:claude|gemini)\/(?:CLAUDE|GEMINI)\.md$/;

/** Whether words stand beside it on its line, as in "see @src/errors.py". */
function isInSentence({ at }: Import, { text }: Note): boolean {
  const before = text.slice(text.lastIndexOf("\n", at.start) + 1, at.start);
  return /\p{L}/u.test(before) || /\p{L}/u.test(text.slice(at.end, lineEnd(text, at.end)));
}

function missing(
  entry: Import,
  path: string,
  target: string,
  note: Note,
  reader: Reader,
  vault: Vault,
): Fault | undefined {
  // No host imports a folder, so this only says where files are, or will be.
  if (path.endsWith("/") || INSTALLED_ELSEWHERE.test(note.path) || SPECIMEN.test(note.path)) return undefined;
  const around = surroundings(vault);
  const fromTop = fromAudited(around, joinPath("", path));
  if (presence(vault, fromTop) === "folder") return undefined;
  const rewritten = (file: string): string => `@${relativePath(folderOf(note.path), file).replaceAll(" ", "\\ ")}`;
  if (presence(vault, fromTop) === "file") {
    // This is a common way to point at code, or at any file from a note that hosts share. The model then opens it.
    const mayPoint = isInSentence(entry, note);
    if (!reader.isOwner || (mayPoint && !PROSE_FILE.test(path))) return undefined;
    const why = "an import starts from the folder of the file that holds it";
    return { why, help: `write ${rewritten(fromTop)}`, mayPoint };
  }
  // `@scope/package/file.js` and `@chart.js` name packages, unless they start in a folder that is here.
  const startsHere =
    /^\.\.?\//.test(path) ||
    (path.includes("/") && [target, fromTop].some((file) => presence(vault, folderOf(file)) === "folder"));
  const looksLikeFile =
    PROSE_FILE.test(path) ||
    /^[^/]+\.(?:json|ya?ml|toml)$/.test(path) ||
    (startsHere && (CODE_FILE.test(path) || path.startsWith(".")));
  if (presence(vault, `${target}.md`) === "file" && path.includes("/"))
    return { why: "the extension is missing", help: `write @${path}.md` };
  if (!looksLikeFile || EXAMPLE.test(path) || isUntracked(vault, target)) return undefined;
  const likely = everywhere(vault).guesser().guess(target);
  return {
    why: "there is no such file",
    ...(likely && likely.path !== note.path && { help: `did you mean ${rewritten(likely.path)}?` }),
  };
}

/** Why a host does not load a file that is there. Undefined if it does, or if that cannot be told. */
function passedOver(entry: Import, path: string, target: string, reader: Reader, view: AgentView): Fault | undefined {
  const { loading, syntax, importer, written } = reader;
  const file = view.pathTo(target);
  if (view.loaded(loading, file)) return undefined;
  if (NOT_TEXT.test(path)) return { why: "only text can be imported", help: "name the file in prose, without the @" };
  const seen = written.find(({ at }) => at.start === entry.at.start);
  if (!seen)
    return { why: "it sees no import in what is written so", help: "put the import on a line of its own, as @./PATH" };
  if (
    hostTarget(loading.session, importer, seen.path, syntax) !== file &&
    seen.path.startsWith(path) &&
    seen.path !== path
  )
    return {
      why: `it takes "${seen.path.slice(path.length)}" for a part of the path`,
      help: "put a space or a line break straight after the path",
    };
  if (syntax.takes?.(file) === false)
    return {
      why: "it imports no file of this type",
      help: "import a copy that ends in .md, or tell the agent in words to read the file",
    };
  if (reader.hops < syntax.hops) return undefined;
  return { why: `imports are followed only ${syntax.hops} deep`, help: "import it from a file nearer the top" };
}

/** Why a host loads nothing for what its author meant as an import. */
export function faultOf(entry: Import, note: Note, reader: Reader, vault: Vault, view: AgentView): Fault | undefined {
  const targetOf = (written: string): string | undefined => {
    if (isAbsolutePath(written) || written.startsWith("~")) return importTarget(written, note, vault);
    const { importer, syntax } = reader;
    return view.nameOf(resolve(folderOf(syntax.fromRealPath ? view.session.realPath(importer) : importer), written));
  };
  const asWritten = targetOf(entry.path);
  const isThere = asWritten !== undefined && presence(vault, asWritten) === "file";
  const path = isThere ? entry.path : entry.path.replace(TRAILING_PUNCTUATION, "");
  const target = targetOf(path);
  if (target === undefined || path === "") return undefined;
  const state = presence(vault, target);
  if (state === "file") return passedOver(entry, path, target, reader, view);
  return state === "missing" ? missing(entry, path, target, note, reader, vault) : undefined;
}

/** Whether a host that takes any `@word` for an import finds nothing by this one. */
export function isStray({ path }: Import, note: Note, vault: Vault): boolean {
  const target = importTarget(path, note, vault);
  if (target === undefined) return !PROSE_FILE.test(path) && /^\/[^/]*(?:\/[^/]*){0,2}$/.test(path);
  return presence(vault, target) === "missing" && !isUntracked(vault, target);
}
