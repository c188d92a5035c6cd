import fs from "node:fs";
import path from "node:path";
import { readTextFile } from "../base/fs/data-file.ts";
import type { Folder } from "../base/fs/folder.ts";
import { groupBy } from "../base/group.ts";
import { once } from "../base/lazy.ts";
import { LIMITS } from "../base/limits.ts";
import { folderOf, isMarkdown, joinPath, nameOf } from "../base/paths.ts";
import { contentOf, Note } from "../notes/note.ts";

/** Where a layout was recognised. */
export interface Detection {
  /** From the audited folder. It starts with ".." if that folder is only a part of the store. */
  readonly root: string;
  readonly why: string;
}

const SAMPLE_SIZE = 40;
const MAX_LINKS = 1000;
const FOREIGN_FOLDER = /(?:^|\/)(?:vendor|third[_-]party|_{0,2}fixtures?_{0,2}|testdata|test[_-]data|\.trash)\//i;
const MANIFESTS = [
  "package.json",
  "pyproject.toml",
  "setup.py",
  "Cargo.toml",
  "go.mod",
  "pom.xml",
  "build.gradle",
  "build.gradle.kts",
  "composer.json",
  "CMakeLists.txt",
  "mix.exs",
];

function filesBehindLinks(folder: Folder): Map<string, string> {
  const links = folder.listing.symlinks.flatMap((link) => {
    const target = folder.locate(link);
    // A link to a folder above it would never end.
    const leadsDown = target.kind === "folder" && target.path !== "" && !link.startsWith(`${target.path}/`);
    return leadsDown ? [{ name: `${link}/`, real: `${target.path}/` }] : [];
  });
  const found = new Map<string, string>();
  const queue = links.filter(({ name }) => /(?:^|\/)\./.test(name)).slice(0, MAX_LINKS);
  for (const { name, real } of queue) {
    for (const file of folder.files)
      if (file.startsWith(real) && found.size < LIMITS.linkedFiles) found.set(name + file.slice(real.length), file);
    for (const inner of links)
      if (inner.name.startsWith(real) && queue.length < MAX_LINKS)
        queue.push({ name: name + inner.name.slice(real.length), real: inner.real });
  }
  return found;
}

/** What a layout may ask of the audited folder, to recognise itself there. Paths are from that folder. */
export class Survey {
  readonly folder: Folder;
  /** The folder's real path, with "/" and a last "/". */
  readonly location: string;
  readonly #markdown = once(() => this.folder.files.filter(isMarkdown));
  readonly #byName = once(() => groupBy([...this.folder.files, ...this.folder.listing.folders], nameOf));
  /** The other paths that files have through symlinks to or in a host's folder, each with the file's real path. */
  readonly linkedFiles: () => ReadonlyMap<string, string> = once(() => filesBehindLinks(this.folder));

  constructor(folder: Folder) {
    this.folder = folder;
    this.location = `${folder.root.replaceAll(path.sep, "/")}/`;
  }

  /** Whether a path lies in vendored code or test data, whose memory is not this project's. */
  static isForeign(file: string): boolean {
    return FOREIGN_FOLDER.test(file);
  }

  has(root: string, name: string): boolean {
    return ["file", "folder"].includes(this.folder.locate(joinPath(root, name)).kind);
  }

  /** The folders that hold `marker`, a name or a short path. */
  holding(marker: string): string[] {
    const found = (this.#byName().get(nameOf(marker)) ?? []).filter((entry) => `/${entry}`.endsWith(`/${marker}`));
    return found
      .filter((entry) => !Survey.isForeign(entry))
      .map((entry) => folderOf(entry.slice(0, entry.length - marker.length)));
  }

  /** The folders whose real path, with a last "/", ends in a match of `pattern`. One above the audited folder counts too. */
  at(pattern: RegExp, why: string): Detection[] {
    const parts = this.location.split("/").slice(0, -1);
    const above = parts.map((_, up) => ({
      root: joinPath("", "../".repeat(up)),
      real: `${parts.slice(0, parts.length - up).join("/")}/`,
    }));
    const below = this.folder.listing.folders.map((root) => ({ root, real: `${this.location}${root}/` }));
    return [...above, ...below]
      .filter(({ root, real }) => pattern.test(real) && !Survey.isForeign(`${root}/`))
      .map(({ root }) => ({ root, why }));
  }

  /** The folders that hold `marker`: those within the audited folder, or else the nearest above it in the same project. */
  marked(marker: string): Detection[] {
    const why = `it has ${marker}`;
    const within = this.holding(marker).map((root) => ({ root, why }));
    if (within.length > 0) return within;
    let [root, real] = ["", this.folder.root];
    while (
      path.dirname(real) !== real &&
      !path.basename(real).startsWith(".") &&
      !fs.existsSync(path.join(real, ".git"))
    ) {
      [root, real] = [joinPath(root, ".."), path.dirname(real)];
      if (fs.existsSync(path.join(real, marker))) return [{ root, why: `a folder above it has ${marker}` }];
    }
    return [];
  }

  /** Whether `root` is the top of a software project. */
  isProject(root: string): boolean {
    return MANIFESTS.some((name) => this.has(root, name));
  }

  markdownIn(root: string): readonly string[] {
    return root === "" ? this.#markdown() : this.#markdown().filter((file) => file.startsWith(`${root}/`));
  }

  note(file: string): Note {
    return new Note(file, () => contentOf(this.folder.read(file, LIMITS.noteBytes)));
  }

  text(root: string, name: string): string {
    const file = readTextFile(this.folder, joinPath(root, name));
    return file.kind === "read" ? file.value : "";
  }

  /** The share of the notes under `root` that pass `test`, judged from an even sample. */
  share(root: string, test: (note: Note) => boolean, except = /(?:^|\/)\./): number {
    const files = this.markdownIn(root).filter((file) => !except.test(file.slice(root.length)));
    const step = Math.ceil(files.length / SAMPLE_SIZE);
    const sample = files.filter((_, i) => i % step === 0);
    return sample.filter((file) => test(this.note(file))).length / Math.max(1, sample.length);
  }
}
