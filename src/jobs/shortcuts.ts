import { Answers, answerBytes } from "../cache/answers.ts";
import { isCacheable } from "../cache/cache-file.ts";
import { openFacts } from "../cache/fact-file.ts";
import { FactStore } from "../cache/fact-store.ts";
import { Hasher } from "../cache/hasher.ts";
import { Versions } from "../cache/versions.ts";
import { withWorkers } from "../cache/workers.ts";
import type { Pace } from "../engine/run.ts";
import { inputsOf } from "../memory/inputs.ts";
import type { Memory } from "../memory/memory.ts";
import type { Folder } from "../vault/folder.ts";
import type { Note } from "../vault/note.ts";

/** Below this, facts are neither worth a worker nor, without the cache, worth storing. */
const FEW_NOTES = 128;
/** Deriving the facts of one note costs about as much as reading and writing those of this many. */
const CACHED_FOR_ONE_DERIVED = 200;

type Run<T> = (order: Pace["order"]) => T;

function* inOrder(memory: Memory, unanswered: readonly Note[], store: FactStore): Generator<Note> {
  const later = new Set(unanswered);
  yield* withWorkers(memory.folder.root, unanswered, store);
  yield* memory.notes.filter((note) => !later.has(note));
}

function withFacts<T>(memory: Memory, unanswered: readonly Note[], store: FactStore | undefined, run: Run<T>): T {
  memory.shelves = store?.shelves;
  const result = run(store && unanswered.length > FEW_NOTES ? inOrder(memory, unanswered, store) : undefined);
  memory.close();
  return result;
}

/** Runs the checks of an audit with workers, where they pay, and with the cache if it is wanted. */
export type WithShortcuts = <T>(memory: Memory, run: Run<T>) => T;

/** Call as soon as a folder is listed, so that a worker can hash its notes while `use` finds the memory in it. */
export function usingShortcuts<T>(folder: Folder, wantsCache: boolean, use: (withShortcuts: WithShortcuts) => T): T {
  // A signature or a history needs every note read on this thread anyway.
  const hasher = wantsCache && folder.onRead.length === 0 ? Hasher.start(folder, answerBytes(folder.root)) : undefined;
  try {
    return use((memory, run) => withCache(memory, wantsCache, hasher, run));
  } finally {
    hasher?.stop();
  }
}

function withCache<T>(memory: Memory, wantsCache: boolean, hasher: Hasher | undefined, run: Run<T>): T {
  const { folder, notes } = memory;
  if (!wantsCache || !isCacheable(folder.root, notes.length))
    return withFacts(memory, notes, notes.length > FEW_NOTES ? new FactStore(false) : undefined, run);
  const versions = new Versions(folder, hasher);
  const answers = new Answers(memory, versions, inputsOf(memory, versions));
  const { unanswered } = answers;
  const facts = unanswered.length * CACHED_FOR_ONE_DERIVED > notes.length ? openFacts(folder.root) : undefined;
  memory.recall = answers.recall;
  const result = withFacts(memory, unanswered, facts?.store, run);
  answers.save();
  // A note that changed under the run may have kept facts of its earlier text, such as that it holds no secret.
  if (versions.steady) facts?.save(new Set(versions.byFile.values()));
  return result;
}
