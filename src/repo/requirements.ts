// Finds and reads the manifests of a tree. Each is parsed once, when it is first asked for.
import { cached } from "../base/cached.ts";
import { memoize } from "../base/lazy.ts";
import { folderOf, nameOf } from "../base/paths.ts";
import type { Manifest, Requirement } from "./manifest.ts";
import { MANIFESTS } from "./packages.ts";
import { ECOSYSTEMS } from "./registry.ts";
import type { FileTree } from "./tree.ts";

const BY_NAME = new Map(MANIFESTS.map((manifest) => [manifest.name, manifest]));
const BY_PATTERN = MANIFESTS.filter(({ name }) => name.includes("*")).map((manifest) => {
  const [start = "", end = ""] = manifest.name.split("*");
  return { manifest, start, end };
});

export function manifestOf(file: string): Manifest | undefined {
  const name = nameOf(file).toLowerCase();
  return (
    BY_NAME.get(name) ?? BY_PATTERN.find(({ start, end }) => name.startsWith(start) && name.endsWith(end))?.manifest
  );
}

function shallowestFirst(files: readonly string[]): string[] {
  const order = (file: string): number =>
    file.split("/").length * MANIFESTS.length + MANIFESTS.indexOf(manifestOf(file) as Manifest);
  const ordered = files.map((file) => ({ file, order: order(file) })).sort((a, b) => a.order - b.order);
  return ordered.map(({ file }) => file);
}

/** Every manifest of the project, the shallowest first. It lists all of the tree's files, which is slow at a commit. */
export const manifestFiles: (tree: FileTree) => readonly string[] = memoize((tree: FileTree) => {
  const names = new Set(tree.files().flatMap((file) => (manifestOf(file) ? nameOf(file).toLowerCase() : [])));
  return shallowestFirst(tree.manifests(...names));
});

/**
 * The manifests of the ecosystems to which these files belong, the shallowest first. It is quick at a commit, but finds
 * a name such as `*.csproj` only where one of the files has it.
 */
export function filesLike(tree: FileTree, files: readonly string[]): string[] {
  const kinds = new Set(files.map(manifestOf));
  const akin = ECOSYSTEMS.flatMap(({ manifests = [] }) => (manifests.some((kind) => kinds.has(kind)) ? manifests : []));
  const names = new Set([...akin.map(({ name }) => name), ...files.map((file) => nameOf(file).toLowerCase())]);
  return shallowestFirst(tree.manifests(...names));
}

const packageRoots = memoize(
  (tree: FileTree) =>
    new Set(manifestFiles(tree).flatMap((file) => (manifestOf(file)?.marksRoot ? folderOf(file) : []))),
);

/** The root of the nearest package at or above a folder. */
export function packageAround(tree: FileTree, folder: string): string {
  let root = folder;
  while (root !== "" && !packageRoots(tree).has(root)) root = folderOf(root);
  return root;
}

/** What a manifest of this name declares in this text. Undefined if the text is not valid. */
export function readManifest(file: string, text: string): readonly Requirement[] | undefined {
  const read = () => manifestOf(file)?.requirements?.(text.replaceAll("\r\n", "\n"));
  // The parsers of these formats are slow to load.
  return /\.(?:toml|ya?ml)$/.test(file) ? cached(["manifest", nameOf(file), text], read) : read();
}

const parsed = memoize((_: FileTree) => new Map<string, readonly Requirement[] | undefined>());

/** What one manifest declares: nothing if it is absent, and undefined if it cannot be read. */
export function requirementsOf(tree: FileTree, file: string): readonly Requirement[] | undefined {
  const known = parsed(tree);
  if (!known.has(file)) {
    const text = tree.text(file);
    known.set(file, text === undefined ? (tree.has(file) ? undefined : []) : readManifest(file, text));
  }
  return known.get(file);
}
