import { createHash } from "node:crypto";
import { comparable } from "../../base/compare.ts";
import { isRecord, readJsonFile } from "../../base/fs/data-file.ts";
import { memoize } from "../../base/lazy.ts";
import { isAbsolutePath, isMarkdown, isUrl, joinPath, stemOf } from "../../base/paths.ts";
import type { Citation, Claim } from "../../notes/claims.ts";
import type { Note } from "../../notes/note.ts";
import type { Vault } from "../vault.ts";

const SIDECAR_PATH = ".hsm/citations.json";

export type CitedSource =
  | { readonly kind: "note"; readonly note: Note }
  | { readonly kind: "sidecar" }
  | { readonly kind: "dangling"; readonly why: string };

const WHY_DANGLING = {
  folder: "is a folder",
  outside: "is outside the vault",
  special: "is not a regular file",
  missing: "does not exist",
} as const;

const readSidecar = ({ folder }: Vault, root: string) => readJsonFile(folder, joinPath(root, SIDECAR_PATH));
const sidecars = memoize(() => new Map<string, ReturnType<typeof readSidecar>>());

/** Why the sidecar does not back the claim, or undefined if it does. */
function sidecarFault(vault: Vault, note: Note, { field }: Claim, source: string, root: string): string | undefined {
  const file = sidecars(vault).get(root) ?? readSidecar(vault, root);
  sidecars(vault).set(root, file);
  if (file.kind === "malformed") return `is no path, and ${SIDECAR_PATH} cannot be read: ${file.why}`;
  const key = `${stemOf(note.path)}::${field?.name.toLowerCase()}`;
  const entry = file.kind === "read" && isRecord(file.value) ? file.value[key] : undefined;
  if (!field || !isRecord(entry)) return "is not the path of a Markdown file";
  const matches =
    entry.source === source &&
    typeof entry.value === "string" &&
    comparable(entry.value) === comparable(field.value) &&
    entry.sha256 === createHash("sha256").update(field.value).digest("hex");
  return matches ? undefined : `is on record in ${SIDECAR_PATH} with another source, value or hash`;
}

/** The paths that a source could mean: as written, then without its heading, and with backslashes as separators. */
function spellings(source: string): string[] {
  const heading = /(?<=\.md|\.markdown)\s?#/i.exec(source);
  const paths = heading ? [source, source.slice(0, heading.index)] : [source];
  return paths
    .filter(isMarkdown)
    .reverse()
    .flatMap((path) => [path.replaceAll("\\", "/"), path, path.replace(/\\(?=[_*()[\]])/g, "")])
    .flatMap((path) => [path, path.normalize("NFC"), path.normalize("NFD")]);
}

/** `root` is the folder that citations start from. */
export function citedSource(vault: Vault, note: Note, claim: Claim, { source }: Citation, root = ""): CitedSource {
  if (isUrl(source)) return { kind: "dangling", why: "is a URL, not a file in the vault" };
  if (isAbsolutePath(source)) return { kind: "dangling", why: "is an absolute path" };
  // The usual case, which is the first of the spellings.
  const plain =
    source.endsWith(".md") && !/[#\\]/.test(source)
      ? vault.folder.locate(root === "" ? source : `${root}/${source}`)
      : undefined;
  if (plain?.kind === "file") return { kind: "note", note: vault.note(plain.path) };
  let why: string | undefined;
  for (const path of new Set(spellings(source))) {
    const target = vault.folder.locate(root === "" ? path : `${root}/${path}`);
    if (target.kind === "file") return { kind: "note", note: vault.note(target.path) };
    why ??= WHY_DANGLING[target.kind];
  }
  why ??= /[/\\]/.test(source) ? "is not a Markdown file" : sidecarFault(vault, note, claim, source, root);
  return why ? { kind: "dangling", why } : { kind: "sidecar" };
}
