// Says what kind of edit each unrecorded change is.

import { decode } from "../../../base/fs/decode.ts";
import { groupBy } from "../../../base/group.ts";
import { isMarkdown } from "../../../base/paths.ts";
import { lineEnd, type Span } from "../../../base/span.ts";
import { type Change, currentStep } from "../../../integrity/log/changes.ts";
import type { FaultKind } from "../../../integrity/log/fault.ts";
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
  readonly edit: FaultKind;
  readonly why: string;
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
  /** The newest entry whose file is still there. */
  readonly #lastPresent: number;

  constructor(vault: Vault, history: History, changes: readonly Change[]) {
    [this.#vault, this.#history] = [vault, history];
    this.#byContent = groupBy(history.steps, ({ mark }) => mark?.contentHash);
    this.#changes = new Map(changes.map((change) => [change.pathHash, change]));
    this.#lastPresent = history.steps.findLastIndex(
      (step) => currentStep(history.versions.get(step.mark?.pathHash ?? "")) === step && !this.#isGone(step),
    );
  }

  #changeOf({ mark }: Step): Change | undefined {
    return this.#changes.get(mark?.pathHash ?? "");
  }

  #isGone(step: Step): boolean {
    const change = this.#changeOf(step);
    return change !== undefined && change.digest === undefined;
  }

  pathOf(step: Step): string | undefined {
    return this.#changeOf(step)?.path ?? this.#vault.integrity.payloads().details(step.entry)?.path;
  }

  #named(step: Step): string {
    const path = this.pathOf(step);
    return path === undefined ? "another note" : quote(path);
  }

  gone({ entry: { seq } }: Step): Classification {
    return seq > this.#lastPresent
      ? { edit: "truncate", why: `it was recorded in entry ${seq}, and is gone with all that came after` }
      : { edit: "delete middle", why: `it was recorded in entry ${seq}, and is gone` };
  }

  /** Classifies content that the history already has, from an earlier version or another file. */
  replayed({ pathHash, digest, recorded }: Change): Classification | undefined {
    const alike = this.#byContent.get(this.#history.contentHash(digest)) ?? [];
    const own = alike.findLast(({ mark }) => mark?.pathHash === pathHash);
    if (own) return { edit: "replay of an old version", why: `it is back to what entry ${own.entry.seq} recorded` };
    const other = alike.at(-1);
    if (!other) return undefined;
    const name = this.#named(other);
    if (!recorded)
      return { edit: "forge", why: `it is new, and ${this.#isGone(other) ? "was moved from" : "a copy of"} ${name}` };
    return this.#history.contentHash(this.#changeOf(other)?.digest) === recorded.mark?.contentHash
      ? { edit: "reorder", why: `it has changed places with ${name}` }
      : { edit: "replay of an old version", why: `it now holds what entry ${other.entry.seq} recorded for ${name}` };
  }

  edited({ entry }: Step, note: Note | undefined): Classification {
    const since = `has changed since entry ${entry.seq}`;
    const bytes = note?.content.kind === "text" ? this.#vault.integrity.payloads().content(entry) : undefined;
    if (!note || !bytes) return { edit: "tamper", why: `it ${since}` };
    const [before, now] = [decode(bytes), note.text];
    if (before === now) return { edit: "tamper", why: `its encoding ${since}` };
    const at = firstDifference(before, now);
    return bodyOf(before) === bodyOf(now)
      ? { edit: "metadata edit", why: `its frontmatter ${since}`, at }
      : { edit: "tamper", why: `it ${since}`, at };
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
    const classification =
      recorded && digest === undefined
        ? classifier.gone(recorded)
        : (classifier.replayed(change) ??
          (recorded
            ? classifier.edited(recorded, note)
            : { edit: "forge" as const, why: "it is new, and was never recorded" }));
    const subject = classification.at && note ? note : (path ?? `(history entry ${recorded?.entry.seq})`);
    yield { ...classification, note: subject, identity: `${pathHash} ${integrity.history.contentHash(digest)}` };
  }
}
