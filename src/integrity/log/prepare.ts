// Makes the folders that a writer needs. Any step may be the last before a crash.

import fs from "node:fs";
import { RotbenchError } from "../../base/errors.ts";
import { writeAtomic } from "../../base/fs/atomic-write.ts";
import { pathWithin, plannedRealPath } from "../../base/fs/real-path.ts";
import { stateFolder } from "./pin.ts";
import type { Place } from "./place.ts";
import { FILES } from "./place.ts";

export function preparePayloads(place: Place): void {
  if (place.hasFolder(FILES.payloads) && place.stats(`${FILES.payloads}/.gitignore`)?.size) return;
  if (pathWithin(place.site.root, plannedRealPath(stateFolder())) !== undefined)
    throw new RotbenchError(
      `the state folder ${stateFolder()} is inside the vault, and would be put back along with it; set XDG_STATE_HOME`,
    );
  const ignore = place.writable(`${FILES.payloads}/.gitignore`);
  fs.mkdirSync(place.real(""), { recursive: true });
  fs.mkdirSync(place.real(FILES.payloads), { recursive: true, mode: 0o700 });
  // The log is signed byte for byte, so git must not change its line ends.
  if (!place.stats(".gitattributes")?.size) writeAtomic(place.writable(".gitattributes"), `${FILES.history}/* -text\n`);
  writeAtomic(ignore, "*\n", { mode: 0o600 });
}

/** One that an earlier attempt left is emptied and never removed: payloads without it say that a history was deleted. */
export function prepareFirstHistory(place: Place): void {
  const folder = place.writable(FILES.firstHistory);
  fs.mkdirSync(folder, { recursive: true });
  for (const name of fs.readdirSync(folder)) fs.rmSync(`${folder}/${name}`, { recursive: true });
}
