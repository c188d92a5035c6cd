// What was memory where a change's policy comes from, so that the change cannot take a note out of sight.
import type { Folder } from "../base/fs/folder.ts";
import { once } from "../base/lazy.ts";
import { plain } from "../hosts/known/plain.ts";
import { recognise, type Store } from "../hosts/recognise.ts";
import { Survey } from "../hosts/survey.ts";
import { isCodeProject } from "./code-project.ts";
import { findMembers, type Member } from "./members.ts";

/** Whether a file is loaded because another imports it, or is a symlink to it. */
function loadTest({ folder }: Survey): (file: string, member: Member | undefined) => boolean {
  const targets = folder.listing.symlinks.map((link) => folder.locate(link));
  const linked = new Set(targets.flatMap((target) => (target.kind === "file" ? target.path : [])));
  return (file, member) => !!member && (!!member.referenced || !!member.importing?.hops || linked.has(file));
}

export class EarlierMemory {
  readonly #then: Survey;
  readonly #now: Survey;
  readonly #include: readonly string[];
  readonly #stores: () => readonly Store[] = once(() => recognise(this.#then));
  readonly #members: () => ReadonlyMap<string, Member> = once(() =>
    findMembers(this.#then, this.#stores(), this.#include),
  );
  readonly #wasLoaded: () => ReturnType<typeof loadTest> = once(() => loadTest(this.#then));
  readonly #isLoaded: () => ReturnType<typeof loadTest> = once(() => loadTest(this.#now));

  constructor(policy: Folder, now: Survey, include: readonly string[]) {
    [this.#then, this.#now, this.#include] = [new Survey(policy), now, include];
  }

  /** Today's notes in its folders. A new CLAUDE.md or package.json can make one look like a project's manual. */
  inItsStores(): ReadonlyMap<string, Member> {
    const isManual = ({ layout }: Store): boolean =>
      layout === plain && isCodeProject(this.#then, this.#then.markdownIn(""));
    const stores = this.#stores().filter((store) => !store.layout.scattered && !isManual(store));
    return stores.length > 0 ? findMembers(this.#now, stores, this.#include) : new Map();
  }

  /** The owner may ignore a file because no agent reads it, and the change may have one read it. */
  isNewlyLoaded(file: string, member: Member): boolean {
    return this.#isLoaded()(file, member) && !this.#wasLoaded()(file, this.#members().get(file));
  }
}
