// Says what the history knows of each unrecorded change.

import { decode } from "../../../base/fs/decode.ts";
import { groupBy } from "../../../base/group.ts";
import { isMarkdown } from "../../../base/paths.ts";
import { lineEnd, type Span } from "../../../base/span.ts";
import { type Change, pathOf } from "../../../integrity/log/changes.ts";
import type { History } from "../../../integrity/log/history.ts";
import type { Step } from "../../../integrity/log/new-entries.ts";
import { fencesAt } from "../../../notes/frontmatter/fences.ts";
import { quote } from "../../../notes/masking/quote.ts";
import type { Note } from "../../../notes/note.ts";
import { POLICY_FILES } from "../../../vault/covered.ts";
import { trustedIgnores } from "../../../vault/open.ts";
import type { Vault } from "../../../vault/vault.ts";

export interface Unrecorded {
  /** The note, or else a path or a label. */
  readonly note: Note | string;
  /** Undefined for a file that is gone, and whose name this copy of the history lacks. */
  readonly path: string | undefined;
  readonly change: "added" | "changed" | "removed";
  /** Set where the content is one that the history has, in another place or at another time. */
  readonly edit?: "replay of an old version" | "reorder";
  readonly why?: string;
  readonly at?: Span;
  /** Identifies this exact change, so that a baseline accepts no other. */
  readonly identity: string;
}

type Classification = Pick<Unrecorded, "edit" | "why" | "at">;

/** The first line of `now` that differs from `before`. */
function firstDifference(before: string, now: string): Span {
  let same = 0;
  while (same < now.length && now[same] === before[same]) same++;
  const start = same === 0 ? 0 : now.lastIndexOf("\n", same - 1) + 1;
  return { start, end: lineEnd(now, start) };
}

const bodyOf = (text: string): string => text.slice(fencesAt(text, 0).bodyStart);

class Classifier {
  readonly #vault: Vault;
  readonly #history: History;
  readonly #byContent: ReadonlyMap<string | undefined, Step[]>;
  readonly #changes: ReadonlyMap<string, Change>;

  constructor(vault: Vault, history: History, changes: readonly Change[]) {
    [this.#vault, this.#history] = [vault, history];
    this.#byContent = groupBy(history.steps, ({ mark }) => mark?.contentHash);
    this.#changes = new Map(changes.map((change) => [change.pathHash, change]));
  }

  #changeOf({ mark }: Step): Change | undefined {
    return this.#changes.get(mark?.pathHash ?? "");
  }

  #isGone(step: Step): boolean {
    const change = this.#changeOf(step);
    return change !== undefined && change.digest === undefined;
  }

  pathOf(step: Step): string | undefined {
    return this.#changeOf(step)?.path ?? pathOf(this.#history, step, this.#vault.integrity.payloads());
  }

  #named(step: Step): string {
    const path = this.pathOf(step);
    return path === undefined ? "another note" : quote(path);
  }

  /** Classifies content that the history already has, from an earlier version or another file. */
  replayed({ pathHash, digest, recorded }: Change): Classification | undefined {
    const alike = this.#byContent.get(this.#history.contentHash(digest)) ?? [];
    const own = alike.findLast(({ mark }) => mark?.pathHash === pathHash);
    if (own) return { edit: "replay of an old version", why: `it is back to what entry ${own.entry.seq} recorded` };
    const other = alike.at(-1);
    if (!other) return undefined;
    const name = this.#named(other);
    if (!recorded) return { why: `it ${this.#isGone(other) ? "was moved from" : "is a copy of"} ${name}` };
    return this.#history.contentHash(this.#changeOf(other)?.digest) === recorded.mark?.contentHash
      ? { edit: "reorder", why: `it has changed places with ${name}` }
      : { edit: "replay of an old version", why: `it now holds what entry ${other.entry.seq} recorded for ${name}` };
  }

  edited({ entry }: Step, note: Note | undefined): Classification {
    const since = `differs from entry ${entry.seq}`;
    const bytes = note?.content.kind === "text" ? this.#vault.integrity.payloads().content(entry) : undefined;
    if (!note || !bytes) return { why: `it ${since}` };
    const [before, now] = [decode(bytes), note.text];
    if (before === now) return { why: `its encoding ${since}` };
    const at = firstDifference(before, now);
    return bodyOf(before) === bodyOf(now) ? { why: `its frontmatter ${since}`, at } : { why: `it ${since}`, at };
  }
}

export function* unrecorded(vault: Vault): Generator<Unrecorded> {
  const { integrity, folder } = vault;
  const changes = integrity.changes();
  if (!integrity.history || changes.length === 0) return;
  const classifier = new Classifier(vault, integrity.history, changes);
  const isLeftOut = trustedIgnores(folder, vault);
  for (const change of changes) {
    const { recorded, digest, pathHash } = change;
    const path = change.path ?? (recorded && classifier.pathOf(recorded));
    if (path !== undefined && isLeftOut(path) && !POLICY_FILES.includes(path)) continue;
    const isNote =
      change.path !== undefined &&
      (isMarkdown(change.path) || vault.memberAt(change.path) !== undefined) &&
      !digest?.startsWith("link");
    const note = isNote ? vault.note(change.path) : undefined;
    const classification: Classification =
      recorded && digest === undefined
        ? { why: `it was recorded in entry ${recorded.entry.seq}` }
        : (classifier.replayed(change) ?? (recorded ? classifier.edited(recorded, note) : {}));
    const subject = classification.at && note ? note : (path ?? `(history entry ${recorded?.entry.seq})`);
    yield {
      ...classification,
      path,
      change: digest === undefined ? "removed" : recorded ? "changed" : "added",
      note: subject,
      identity: `${pathHash} ${integrity.history.contentHash(digest)}`,
    };
  }
}
