// Starts the history of a place, or joins the one that it has.
import path from "node:path";
import { RotbenchError } from "../../base/errors.ts";
import { count } from "../../base/numbers.ts";
import { enrol } from "../../history/enrol.ts";
import { account, ownerWriter, record } from "../../history/record.ts";
import { readSigner, writerKeyPath } from "../../integrity/keys.ts";
import { DataDir } from "../../integrity/log/data-dir.ts";
import type { History } from "../../integrity/log/history.ts";
import { trustedHistory } from "../../integrity/log/inspect.ts";
import { readPin } from "../../integrity/log/pin.ts";
import { pin, preparePayloads, type Writer } from "../../integrity/log/writer.ts";
import { covered, POLICY_FILES } from "../../vault/covered.ts";
import { entriesOf } from "../../vault/integrity.ts";
import { hasNoMemory, holdsPoison, openPlace } from "../status/memory.ts";
import { labelOf, type Place } from "../status/places.ts";

/** Signs what is there now, but for poison. */
function* start(place: Place, owner: Writer): Generator<string> {
  const { vault, problem } = openPlace(place);
  if (problem) throw new RotbenchError(problem);
  if (place.kind === "project" && hasNoMemory(vault)) return;
  const { has, coverage } = covered(vault.folder, undefined);
  const files = entriesOf(vault.folder).filter(has);
  const poisoned = new Set(files.filter((file) => holdsPoison(vault, file)));
  // Whoever planted the poison could have planted its waiver too.
  const notes = files.filter((file) => !poisoned.has(file) && !(poisoned.size > 0 && POLICY_FILES.includes(file)));
  const covers = place.kind === "auto-memory" ? "folder" : coverage;
  if (notes.length > 0) record(owner, { notes });
  else
    owner.append(({ steps }) => ({
      drafts:
        steps.length > 0
          ? []
          : [
              { op: "start", covers },
              { op: "event", actor: account(), action: "cover skills", covers },
            ],
    }));
  yield `Started the history of ${labelOf(place)}, ${notes.length > 0 ? `and signed ${count(notes.length, "file")}` : "with nothing to sign yet"}.`;
  for (const file of notes.filter((note) => POLICY_FILES.includes(note)))
    yield `${path.join(place.name, file)} is one of them, and is now trusted to waive any check.`;
  if (poisoned.size > 0) yield `Left ${count(poisoned.size, "file")} with poison unsigned.`;
}

function* pinOwner(place: Place, history: History, isNamed: boolean): Generator<string> {
  const stored = readPin(place.root);
  if (typeof stored === "object" && stored.owner === history.owner) return;
  preparePayloads(history.dataDir);
  pin(history);
  yield `Pinned ${history.owner} as the owner of ${labelOf(place)}.${isNamed ? "" : " Ask the owner whether that is their key."}`;
}

/** It signs no change to a history that is already there. */
export function* protectPlace(place: Place, keyFile: string, signer: string | undefined): Generator<string> {
  const owner = ownerWriter(place.name, keyFile);
  const found = trustedHistory(new DataDir(place), { signer });
  if (found) yield* pinOwner(place, found, signer !== undefined || found.isOwner(owner.signer.key));
  else if (signer !== undefined && signer !== owner.signer.key)
    throw new RotbenchError(
      `${place.name} has no history, so ${signer} cannot have signed it; the owner must commit .rotbench`,
    );
  else yield* start(place, owner);
  if (!(found ?? owner.history).isOwner(owner.signer.key)) return;
  const writer = readSigner(writerKeyPath(), place.root);
  if (!found?.keys.has(writer) && found?.steps.some(({ entry }) => entry.op === "revoke" && entry.writer === writer))
    yield `The hook's key was revoked in ${labelOf(place)}. For a new one, move ${writerKeyPath()} away and run this again.`;
  else if (enrol(owner, writerKeyPath()).changed && found)
    yield `Enrolled the hook's key in the history of ${labelOf(place)}.`;
}
