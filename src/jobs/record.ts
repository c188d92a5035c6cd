import os from "node:os";
import path from "node:path";
import type { Recorded, RecordOptions } from "../api.ts";
import { defaultKeyPath, readSeed } from "../attest/keys.ts";
import { RotbenchError } from "../errors.ts";
import { type Change, changesSince, currentStep, isOnlyElsewhere } from "../history/changes.ts";
import { versionAt } from "../history/files.ts";
import type { History } from "../history/history.ts";
import { Payloads } from "../history/payloads.ts";
import { FILES, Place } from "../history/place.ts";
import { signerOf } from "../history/signer.ts";
import { type Draft, Writer } from "../history/writer.ts";
import { once } from "../lazy.ts";
import { covered } from "../memory/covered.ts";
import { entriesOf } from "../memory/custody.ts";
import { projectAround } from "../memory/home.ts";
import { isWorthEntering } from "../memory/repository.ts";
import { Folder } from "../vault/folder.ts";
import { pathWithin, plannedRealPath, realFolder } from "../vault/real-path.ts";
import type { Site } from "../vault/write-whole.ts";

/** Opens a vault's history for its owner. */
export function ownerWriter(dir: string, keyFile: string | undefined): Writer {
  const site = { name: dir, root: realFolder(dir) };
  const signer = signerOf(readSeed(keyFile ?? defaultKeyPath(), site.root));
  return new Writer(new Place(site), signer, (file) => versionAt(site, file)?.digest, signer.key);
}

/** Who acts, when no actor is named. */
export const account: () => string | undefined = once(() => {
  try {
    return os.userInfo().username;
  } catch {
    return undefined;
  }
});

/** A note that was named from the vault's root, as a tidy path. */
function within({ root, name }: Site, note: string): string {
  const inside = pathWithin(root, path.resolve(root, note));
  if (inside && !/^(?:\.git|\.rotbench\/(?:history|payloads))(?:\/|$)/.test(inside)) return inside;
  throw new RotbenchError(`${note} is not a note of ${name}`);
}

interface Survey {
  readonly changes: readonly Change[];
  /** The entry that begins a history, if there is none yet. */
  readonly start: readonly Draft[];
  isLocal(path: string): boolean;
}

function survey(history: History, notes: readonly string[] | undefined): Survey {
  const { site } = history.place;
  const digestOf = (file: string): string | undefined => versionAt(site, file)?.digest;
  if (notes && history.steps.length > 0) {
    const changes = [...new Set(notes.map((note) => within(site, note)))].flatMap((file): Change[] => {
      const [digest, recorded] = [digestOf(file), currentStep(history.stepsOf(file))];
      if (digest === undefined && history.stepsOf(file).length === 0)
        throw new RotbenchError(`there is no ${file} in ${site.name}`);
      return history.vouching(file, digest) ? [] : [{ path: file, pathHash: history.pathHash(file), digest, recorded }];
    });
    return { changes, start: [], isLocal: (file) => currentStep(history.stepsOf(file))?.entry.local ?? false };
  }
  const folder = new Folder(site.root, isWorthEntering);
  const { has, coverage } = covered(folder, history.chain.first?.covers);
  const named = notes && new Set(notes.map((note) => within(site, note)));
  const changes = changesSince(history, named ?? entriesOf(folder), named ? () => true : has, digestOf);
  if (history.steps.length === 0 && changes.length === 0) throw new RotbenchError(`${site.name} holds no notes`);
  const project = projectAround(folder);
  const prefix = project && pathWithin(project.root, folder.root);
  const isIgnored = (file: string): boolean => project?.isIgnored(path.posix.join(prefix ?? "", file)) ?? false;
  // Where git ignores the history too, there are no clones to allow for.
  const isShared = !isIgnored(`.rotbench/${FILES.log}`);
  return {
    changes,
    start: history.steps.length === 0 ? [{ op: "start", covers: coverage }] : [],
    isLocal: (file) => isShared && isIgnored(file),
  };
}

/** Appends what changed, in one batch. */
export function record(writer: Writer, options: RecordOptions): Recorded {
  const { site } = writer.history.place;
  const { actor = account(), source, derivedFrom: parents = [] } = options;
  let listed: Recorded["changes"] = [];
  writer.append((history) => {
    const { changes: found, start, isLocal } = survey(history, options.notes);
    const payloads = once(() => new Payloads(history.place));
    const changes = found.filter((change) => !isOnlyElsewhere(change, payloads));
    const first = history.steps.length + start.length;
    const entries = parents.map((note) => {
      const named = [path.resolve(site.root, note), plannedRealPath(note)].flatMap(
        (file) => pathWithin(site.root, file) ?? [],
      );
      for (const file of named) {
        const index = changes.findIndex((change) => change.path === file);
        const seq =
          index >= 0 ? first + index : history.stepsOf(file).findLast(({ mark }) => mark?.contentHash)?.entry.seq;
        if (seq !== undefined) return seq;
      }
      throw new RotbenchError(`${note} is not a note of ${site.name}, so nothing can be derived from it`);
    });
    listed = changes.map(({ path, recorded, digest }, i) => ({
      entry: first + i,
      change: digest === undefined ? "removed" : recorded ? "changed" : "added",
      note: path ?? (recorded && payloads().details(recorded.entry)?.path) ?? null,
    }));
    const drafts = listed.map(({ entry, change, note }, i): Draft => {
      const origin = { path: note ?? undefined, pathHash: changes[i]?.pathHash, actor, source };
      if (change === "removed" || note === null) return { ...origin, op: "delete" };
      // A parent that is recorded alongside is not derived from its siblings.
      const derivedFrom = entries.length === 0 || entries.includes(entry) ? undefined : entries;
      return {
        ...origin,
        op: "write",
        derivedFrom,
        version: () => versionAt(site, note),
        ...(isLocal(note) && { local: true }),
      };
    });
    return { drafts: [...start, ...drafts] };
  });
  return { signer: writer.signer.key, entries: writer.history.steps.length, changes: listed };
}
