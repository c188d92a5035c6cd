// The sources that a revision cites. The link graph knows only current files, and these may have been deleted.

import { once } from "../../base/lazy.ts";
import { unlessPastLimit } from "../../base/limits.ts";
import { foldersOf, isMarkdown, isUrl, joinPath } from "../../base/paths.ts";
import { mergeSpans, type Span, spanAt, spanOfMatch } from "../../base/span.ts";
import { claims } from "../../notes/claims.ts";
import { field } from "../../notes/frontmatter/fields.ts";
import { lineAt } from "../../notes/lines.ts";
import { decoded } from "../../notes/links.ts";
import { isInertAt } from "../../notes/markdown/outline.ts";
import { linkedNames, namedSources, scalars } from "../../notes/named-sources.ts";
import { Note } from "../../notes/note.ts";
import { sourcePath } from "../../notes/source-path.ts";
import { FileFinder } from "../../vault/links/file-finder.ts";
import type { Lineage } from "./lineage.ts";
import type { Revision } from "./revision.ts";

const INLINE = /\( ?source ?: ?((?:[^()\n]|\([^()\n]{0,200}\)){1,1000})\)/gi;

/** A source, as a note names it. */
export interface Mention {
  readonly source: string;
  readonly at: Span;
  /** The first and last line that it supports. Undefined in the frontmatter, where it supports the whole note. */
  readonly lines: readonly [number, number] | undefined;
}

export interface Citation extends Omit<Mention, "at"> {
  /** The file of the vault that it means, if any. */
  readonly path: string | undefined;
}

function* eachMention(note: Note): Generator<Mention> {
  const linesOf = ({ start, end }: Span): [number, number] => [lineAt(note, start), lineAt(note, end - 1)];
  const { files } = namedSources(note);
  for (const { path, at, form } of files)
    yield { source: path, at, lines: form === "mention" ? linesOf(at) : undefined };
  const filed = new Set(files.map(({ at }) => at.start));
  for (const key of ["source", "sources"]) {
    const value = field(note, key)?.value;
    for (const { text, at } of value ? scalars(note, value) : []) {
      // An entry such as `- url: …` has no text of its own.
      const source = text || /\w+:\/\/[^\s"',}]+/.exec(note.text.slice(at.start, at.end))?.[0];
      if (source && !filed.has(at.start)) yield { source, at, lines: undefined };
    }
  }
  if (!/\( ?source ?:/i.test(note.text)) return;
  const cited = claims(note).flatMap(({ at, citations }) => citations.map((one) => ({ ...one, lines: linesOf(at) })));
  yield* cited;
  const claimed = mergeSpans(cited.map(({ at }) => at));
  for (const match of note.text.matchAll(INLINE)) {
    const [at, source] = [spanOfMatch(match), match[1]?.trim()];
    if (source && !spanAt(claimed, at.start) && !isInertAt(note, at.start)) yield { source, at, lines: linesOf(at) };
  }
}

export function mentionsIn(note: Note): Mention[] {
  return unlessPastLimit(() => (/source/i.test(note.text) ? [...eachMention(note)] : []));
}

export class Citations {
  readonly #lineage: Lineage;
  readonly #known: Map<Revision, readonly Citation[]> = new Map();
  readonly #paths = once(() => new Set([...this.#lineage.files.values()].flatMap((all) => all[0]?.path ?? [])));
  readonly #finder = once(() => new FileFinder([...this.#paths()]));

  constructor(lineage: Lineage) {
    this.#lineage = lineage;
  }

  of(revision: Revision | undefined): readonly Citation[] {
    const path = revision?.path;
    if (!revision || path === undefined || !isMarkdown(path) || revision.kind === "link") return [];
    let citations = this.#known.get(revision);
    if (citations) return citations;
    const bytes = revision.isDeletion ? undefined : revision.bytes();
    const mentions = bytes ? mentionsIn(Note.of(path, bytes)) : [];
    citations = mentions.map(({ source, lines }) => ({ source, lines, path: this.#resolve(source, path, revision) }));
    this.#known.set(revision, citations);
    return citations;
  }

  /**
   * Whether a revision used a source that the frontmatter cites. It did if it added the citation, or if it is the
   * note's first edit since the source changed.
   */
  usedSource(revision: Revision, { source, path }: Citation): boolean {
    const isSame = (old: Citation): boolean => (path === undefined ? old.source === source : old.path === path);
    const base = this.#lineage.bases(revision).find((one) => this.of(one).some(isSame));
    if (!base) return true;
    return path !== undefined && this.#lineage.asOf(path, revision.batch) !== this.#lineage.asOf(path, base.batch);
  }

  #resolve(source: string, from: string, { batch }: Revision): string | undefined {
    if (isUrl(source)) return undefined;
    const name = linkedNames(source)[0] ?? sourcePath(source) ?? source;
    const folders = ["", ...foldersOf(from)];
    const bases = [...folders, ...folders.map((folder) => joinPath(folder, "raw"))];
    const candidates = [...new Set([name, decoded(name)])]
      .flatMap((spelling) => [
        ...bases.map((base) => joinPath(base, spelling)).filter((path) => this.#paths().has(path)),
        ...this.#finder().find(spelling, from),
      ])
      .filter((path) => path !== from);
    return candidates.find((path) => this.#lineage.asOf(path, batch)) ?? candidates[0];
  }
}
