// What was memory where a change's policy comes from, so that the change cannot take a note out of sight.
import type { Folder } from "../base/fs/folder.ts";
import { once } from "../base/lazy.ts";
import { plain } from "../hosts/known/plain.ts";
import { recognise, type Store } from "../hosts/recognise.ts";
import { Survey } from "../hosts/survey.ts";
import { isCodeProject } from "./code-project.ts";
import { findMembers, type Member } from "./members.ts";
import { importedFiles } from "./referenced.ts";

type Members = ReadonlyMap<string, Member>;
type PathTest = (path: string) => boolean;

/** The files that an agent reaches by imports and symlinks, from the instructions that are not ignored. */
function loadedFiles(survey: Survey, members: Members, isIgnored: PathTest): Set<string> {
  const { folder } = survey;
  const linked = folder.listing.symlinks.filter((link) => !isIgnored(link)).map((link) => folder.locate(link));
  const loaded = new Set([
    ...[...members].flatMap(([file, { role }]) => (role === "instructions" && !isIgnored(file) ? file : [])),
    ...linked.flatMap((target) => (target.kind === "file" ? target.path : [])),
  ]);
  for (const file of loaded)
    if (members.get(file)?.role === "instructions")
      for (const target of importedFiles(survey, file, survey.note(file).text)) loaded.add(target);
  return loaded;
}

export class EarlierMemory {
  readonly #then: Survey;
  readonly #now: Survey;
  readonly #include: readonly string[];
  readonly #stores: () => readonly Store[] = once(() => recognise(this.#then));

  constructor(policy: Folder, now: Survey, include: readonly string[]) {
    [this.#then, this.#now, this.#include] = [new Survey(policy), now, include];
  }

  /** Today's notes in its folders. A new CLAUDE.md or package.json can make one look like a project's manual. */
  inItsStores(): Members {
    const isManual = ({ layout }: Store): boolean =>
      layout === plain && isCodeProject(this.#then, this.#then.markdownIn(""));
    const stores = this.#stores().filter((store) => !store.layout.scattered && !isManual(store));
    return stores.length > 0 ? findMembers(this.#now, stores, this.#include) : new Map();
  }

  /** The owner may ignore a file because no agent reads it, and the change may have one read it. */
  newlyLoaded(members: Members, isIgnored: PathTest): Set<string> {
    const ignored = [...members.keys()].filter(isIgnored);
    const now = once(() => loadedFiles(this.#now, members, isIgnored));
    const then = once(() => loadedFiles(this.#then, findMembers(this.#then, this.#stores(), this.#include), isIgnored));
    return new Set(ignored.filter((file) => now().has(file) && !then().has(file)));
  }
}
