// The ways out of a history that cannot be trusted. None of them deletes anything.
import fs from "node:fs";
import path from "node:path";
import { RotbenchError, withIoError } from "../../base/errors.ts";
import { isFolder } from "../../base/fs/real-path.ts";
import { privateCopy } from "../../integrity/copies.ts";
import { cureFor } from "../../integrity/cure.ts";
import { DataDir, FILES, folderOfLog } from "../../integrity/log/data-dir.ts";
import { type Fault, untrustedHistory } from "../../integrity/log/fault.ts";
import { inspect } from "../../integrity/log/inspect.ts";
import { Payloads } from "../../integrity/log/payloads.ts";
import { pinFile, readPin } from "../../integrity/log/pin.ts";
import { readSetAside } from "../../integrity/log/set-aside.ts";
import { Tracking } from "../../integrity/log/tracking.ts";
import { pin, preparePayloads } from "../../integrity/log/writer.ts";
import { homeLabel } from "../../vault/home.ts";
import { labelOf, type Place } from "../status/places.ts";

/** Among the payloads, which git ignores and the hook keeps from the agent. */
const FORMER = "former";

const stamp = (): string => new Date().toISOString().replace(/[-:]/g, "");

export function faultsOf(place: Place): Fault[] {
  const dataDir = new DataDir(place);
  if (!isFolder(place.root) && !readPin(place.root)) return [];
  const { history, faults } = inspect(dataDir, {});
  return [...faults, ...(history ? new Payloads(dataDir).faults(history.steps) : [])];
}

/** Returns where the pin now lies. In the folder of pins it would still count for a vault that has moved. */
function movePin({ root }: Place): string | undefined {
  const file = pinFile(root);
  if (!fs.existsSync(file)) return undefined;
  const aside = path.join(file, "../..", FORMER, `${stamp()}-${path.basename(file)}`);
  withIoError("move", file, () => {
    fs.mkdirSync(path.dirname(aside), { recursive: true, mode: 0o700 });
    fs.renameSync(file, aside);
  });
  return aside;
}

/** Pins the history as it is, if it is sound in itself and has the same owner, or the one that `signer` names. */
export function* acceptRollback(place: Place, signer: string | undefined): Generator<string> {
  const [dataDir, stored] = [new DataDir(place), readPin(place.root)];
  const aside = movePin(place);
  const { history, faults } = inspect(dataDir, {
    signer: signer ?? (stored === "damaged" ? undefined : stored?.owner),
  });
  if (!history || faults.length > 0) {
    if (aside) fs.renameSync(aside, pinFile(place.root));
    const all = faults.length > 0 ? faults : faultsOf(place);
    throw untrustedHistory(place, all, `; that is no rollback: ${cureFor(place, []).advice}`);
  }
  preparePayloads(dataDir);
  pin(history);
  yield `Accepted the history of ${labelOf(place)} as it is now, signed by ${history.owner}.`;
  if (aside) yield `Moved the record of the newer state to ${homeLabel(aside)}.`;
}

/** Puts back the logs that were written here, but for those that belong to other branches. */
export function* restoreHistory(place: Place): Generator<string> {
  const [dataDir, tracking] = [new DataDir(place), Tracking.of(place)];
  const first = privateCopy(dataDir);
  if (!first)
    throw new RotbenchError(
      `--restore-history needs a deleted history with an intact private copy; ${cureFor(place, faultsOf(place)).advice}`,
    );
  const later = readSetAside(dataDir, new Map([["", first]])).filter(({ id }) => !tracking?.logLiesElsewhere(id));
  withIoError("write", dataDir.shown(FILES.history), () => {
    const draft = dataDir.writable(FILES.firstHistory);
    fs.rmSync(draft, { recursive: true, force: true });
    for (const { id, folder } of [first, ...later]) {
      fs.mkdirSync(folderOfLog(id, draft));
      for (const name of ["edits", "marks", "log.jsonl", "checkpoint"]) {
        const stats = dataDir.stats(`${folder}/${name}`);
        if (stats?.isFile() && (stats.size > 0 || name !== "edits"))
          fs.writeFileSync(`${folderOfLog(id, draft)}/${name}`, fs.readFileSync(dataDir.real(`${folder}/${name}`)));
      }
    }
    if (!dataDir.stats(".gitattributes")) fs.writeFileSync(dataDir.writable(".gitattributes"), "history/** -text\n");
    fs.renameSync(draft, dataDir.writable(FILES.history));
  });
  yield `Put back the history of ${labelOf(place)} from ${dataDir.shown(FILES.setAside)}.`;
}

export function* moveAside(place: Place): Generator<string> {
  const dataDir = new DataDir(place);
  const folder = `${FILES.payloads}/${FORMER}/${stamp()}`;
  withIoError("move aside", dataDir.shown(FILES.history), () => {
    preparePayloads(dataDir);
    fs.mkdirSync(dataDir.writable(`${folder}/${FILES.payloads}`), { recursive: true });
    const payloads = fs
      .readdirSync(dataDir.real(FILES.payloads))
      .filter((name) => ![FORMER, ".gitignore"].includes(name));
    // The log goes first. A run that is cut off then leaves a history that is deleted, and can be run again.
    for (const file of [FILES.history, ...payloads.map((name) => `${FILES.payloads}/${name}`)])
      if (dataDir.stats(file)) fs.renameSync(dataDir.real(file), dataDir.real(`${folder}/${file}`));
  });
  const aside = movePin(place);
  yield `Moved the broken history of ${labelOf(place)} to ${dataDir.shown(folder)}${aside ? `, and its pin to ${homeLabel(aside)}` : ""}.`;
}
