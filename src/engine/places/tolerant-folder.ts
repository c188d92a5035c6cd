import { causeOf, RotbenchError } from "../../base/errors.ts";
import { Folder } from "../../base/fs/folder.ts";
import type { FileBytes } from "../../base/fs/read.ts";

/** A folder that records what it cannot read and goes on, so that one unreadable store does not hide the others. */
export class TolerantFolder extends Folder {
  /** Files and folders, each with its cause. */
  readonly failures: Map<string, string> = new Map(
    [...this.listing.unreadable].map(([folder, error]) => [folder, causeOf(error)]),
  );

  override requireListed(): void {
    super.requireListed((folder) => folder === "");
  }

  override read(file: string, maxBytes: number): FileBytes {
    return this.#attempt(file, () => super.read(file, maxBytes)) ?? { kind: "absent" };
  }

  override stream(file: string, consume: (piece: Buffer) => void): boolean {
    return this.#attempt(file, () => super.stream(file, consume)) ?? false;
  }

  #attempt<T>(file: string, read: () => T): T | undefined {
    try {
      return read();
    } catch (error) {
      this.failures.set(file, whyUnreadable(error));
      return undefined;
    }
  }
}

/** Why something could not be read. Any other error is a bug, and is thrown again. */
export function whyUnreadable(error: unknown): string {
  if (error instanceof RotbenchError) return causeOf(error.cause ?? error);
  throw error;
}
