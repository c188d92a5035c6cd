// The files that keep a note's text after its name is removed: a symlink's target, and other hard links.
import fs from "node:fs";
import path from "node:path";
import { nameFromBytes, pathBytes } from "../../base/fs/file-names.ts";
import { pathWithin, plannedRealPath } from "../../base/fs/real-path.ts";
import type { Stores, Target } from "./targets.ts";

export interface Linked {
  /** Files of the vault, each with the note whose text it has. */
  readonly inside: ReadonlyMap<string, Target>;
  /** Targets that lie elsewhere, and are never opened. */
  readonly outside: readonly string[];
}

export function linkedFiles({ vault: { folder }, hold }: Stores, targets: readonly Target[]): Linked {
  const inode = (file: string): string | undefined => {
    const stats = fs.lstatSync(pathBytes(path.join(folder.root, file)), { bigint: true, throwIfNoEntry: false });
    return stats && `${stats.dev} ${stats.ino}`;
  };
  const [inside, outside] = [new Map<string, Target>(), new Set<string>()];
  for (const target of targets) {
    const { file, held } = target;
    const copies = [file, ...held.map((note) => ({ kind: note.kind, bytes: hold.bytes(note) }))];
    for (const copy of copies) {
      if (copy?.kind !== "link" || !copy.bytes) continue;
      const real = plannedRealPath(path.resolve(folder.root, path.dirname(target.path), nameFromBytes(copy.bytes)));
      const within = pathWithin(folder.root, real);
      if (within !== undefined && folder.locate(within).kind === "file") inside.set(within, target);
      else if (fs.existsSync(real)) outside.add(within ?? real);
    }
    const own = file && file.names > 1 ? inode(target.path) : undefined;
    for (const other of own ? folder.listing.files : []) if (inode(other) === own) inside.set(other, target);
  }
  for (const target of targets) if (target.whole) inside.delete(target.path);
  return { inside, outside: [...outside] };
}
