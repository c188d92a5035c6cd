// Tells a code project, whose Markdown is its manual, from a folder of notes that has some code around it.
import { plain } from "../hosts/known/plain.ts";
import { Survey } from "../hosts/survey.ts";
import { SIGNATURE_PATH } from "../integrity/signature.ts";
import type { Vault } from "./vault.ts";

const SOURCE =
  /\.(?:[cm]?[jt]sx?|vue|svelte|py|go|rs|java|kts?|scala|groovy|clj|cs|fs|vb|rb|php|swift|mm?|[ch](?:pp|xx)?|cc|exs?|erl|hs|ml|lua|dart|zig|nim|jl|r|pl|sol|nix|pas|tf|sql|sh|bash|ps1)$/i;
/** Manifests, besides those that `Survey.isProject` knows. */
const MANIFEST =
  /^(?:Gemfile|Package\.swift|pubspec\.yaml|deno\.jsonc?|build\.sbt|[^/]+\.(?:slnx?|[cf]sproj|gemspec))$/;
/** Code that serves notes as often as a program: scripts, settings, and the parts of a site generator. */
const TOOLING =
  /^(?:scripts?|tools?|assets|static|public|themes?|layouts|quartz|site|_[^/]+)\/|^[^/]+\.(?:config|layout)\.\w+$|^(?:docs?\/)?conf\.py$/;
/** What every project has, by the custom of naming it in capitals, and its translations. */
const FRONT_PAGE = /(?:^|\/)(?:[A-Z_-]+(?:[._-][\w-]{2,7})?|[Rr]ead[Mm]e|[Cc]hange[Ll]og|[Ll]icen[cs]e)\.md$/;
const MANUAL = /(?:^|\/)(?:docs?|documentation)\//i;
const NOTES_FOLDER = /^\.?(?:memory|memories|notes)\//i;
const HIDDEN = /(?:^|\/)\./;

const MAX_SCRIPTS = 5;
/** A small program may have many pages of manual, so a page counts for less than a note. */
const MANUAL_PAGE_WEIGHT = 0.2;

export function isCodeProject(survey: Survey, markdown: readonly string[]): boolean {
  if (markdown.some((file) => NOTES_FOLDER.test(file))) return false;
  const isOwn = (file: string): boolean => !HIDDEN.test(file) && !Survey.isForeign(file);
  const files = survey.folder.files.filter(isOwn);
  const hasManifest = survey.isProject("") || files.some((file) => MANIFEST.test(file));
  const code = files.filter((file) => SOURCE.test(file));
  const program = code.filter((file) => !TOOLING.test(file)).length;
  if (!hasManifest && program <= MAX_SCRIPTS)
    return program > 0 && markdown.every((file) => /^readme\.md$/i.test(file));
  const pages = markdown.filter((file) => isOwn(file) && !FRONT_PAGE.test(file));
  const manual = pages.filter((file) => MANUAL.test(file)).length;
  return program >= pages.length - manual + manual * MANUAL_PAGE_WEIGHT;
}

/** Whether all that was found is a code project's own Markdown, which nobody has named, signed or recorded as memory. */
export function isCodeWithoutMemory(vault: Vault): boolean {
  const { folder, config, notes } = vault;
  if (config.layout !== undefined || config.include.length > 0) return false;
  if (notes.some((note) => vault.member(note).store.layout !== plain)) return false;
  if (vault.signer !== undefined || vault.integrity.applies || folder.locate(SIGNATURE_PATH).kind !== "missing")
    return false;
  return isCodeProject(
    new Survey(folder),
    notes.map(({ path }) => path),
  );
}
