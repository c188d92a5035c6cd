import fs from "node:fs";
import { RotbenchError, withIoError } from "../../base/errors.ts";
import { commandFor } from "../../base/shell-command.ts";
import { enrol, takeOver } from "../../history/enrol.ts";
import { ownerWriter } from "../../history/record.ts";
import { createKey, readSigner, retiredKeyPath } from "../../integrity/keys.ts";
import { DataDir } from "../../integrity/log/data-dir.ts";
import { noHistory } from "../../integrity/log/fault.ts";
import type { History } from "../../integrity/log/history.ts";
import { trustedHistory } from "../../integrity/log/inspect.ts";
import { homeLabel } from "../../vault/home.ts";
import { labelOf, type Place } from "../status/places.ts";

/** Returns what it did, as the other steps do. */
export function makeKey(file: string, what: string): string[] {
  if (fs.existsSync(file)) return [];
  createKey(file);
  return [`Made ${what}, ${homeLabel(file)}.`];
}

/** The keys that were retired here, and still have an owner's rights in a history. */
const retiredIn = (history: History, keyFile: string): string[] =>
  [...history.keys].filter((key) => history.isOwner(key) && fs.existsSync(retiredKeyPath(keyFile, key)));

function* replaceIn(place: Place, history: History, keyFile: string, lost: string | undefined): Generator<string> {
  const [{ owner }, next] = [history, ownerWriter(place.name, keyFile)];
  const [{ key }, retired] = [next.signer, retiredIn(history, keyFile)];
  const writerOf = (old: string) => ownerWriter(place.name, retiredKeyPath(keyFile, old));
  // Auto memory is each person's own, so there a key that is not at hand was theirs.
  if (owner !== key && (retired.includes(owner) || owner === lost || place.kind === "auto-memory")) {
    const former = retired.includes(owner) ? writerOf(owner) : undefined;
    takeOver(next, former);
    yield `The history of ${labelOf(place)} now belongs to ${key}. What the old key signed stays, and it can sign no more.`;
    if (!former && place.kind === "project")
      yield `The old key could not vouch for the new one, so every other copy must run \`rotbench protect --signer ${key}\`, and CI must give that key to --signer.`;
  } else if (retired.length === 0 && !history.isOwner(key)) {
    yield `No key of yours has rights in ${labelOf(place)}, so its history was not changed. Its owner must run \`rotbench enrol --owner ${key}\`, and bar a key that you lost with \`rotbench enrol --revoke --owner OLD\`.`;
    yield `Only if you are the owner, and lost the owner's key, run \`${commandFor("protect", place.name, "--take-over", owner)}\`.`;
  }
  for (const old of retired.filter((other) => other !== owner && other !== key)) {
    if (!next.history.isOwner(key) && owner !== key) enrol(writerOf(old), key, { role: "owner" });
    enrol(next, old, { revoke: true });
    yield `Enrolled ${key} in ${labelOf(place)}, and revoked your old key. The owner is still ${next.history.owner}.`;
  }
}

/** Retires the key in `keyFile` for a new one. A project changes hands only by its owner's key, or if that is named as `lost`. */
export function* replaceKey(
  places: readonly [Place, ...Place[]],
  keyFile: string,
  lost: string | undefined,
): Generator<string> {
  const recorded = places.flatMap((place) => {
    const history = trustedHistory(new DataDir(place), {});
    return history ? [{ place, history }] : [];
  });
  const [main] = recorded;
  if (!main) throw noHistory(places[0]);
  if (lost !== undefined && lost !== main.history.owner)
    throw new RotbenchError(
      `--take-over must name the owner's key, and ${labelOf(main.place)} belongs to ${main.history.owner}`,
    );
  const mine = fs.existsSync(keyFile) ? readSigner(keyFile, places[0].root) : "";
  // A run in another project, or one that was cut off, has made the new key already.
  const isUnderWay = recorded.some(({ history }) => retiredIn(history, keyFile).some((old) => old !== mine));
  const retires =
    lost === undefined ? !isUnderWay && recorded.some(({ history }) => history.isOwner(mine)) : lost === mine;
  if (retires) {
    const retired = retiredKeyPath(keyFile, mine);
    withIoError("move", keyFile, () => fs.renameSync(keyFile, retired));
    yield `Moved the old key to ${homeLabel(retired)}. Keep it until you have run this command in each of your other projects.`;
  }
  yield* makeKey(keyFile, "your new key");
  if (mine === "" || retires) yield "Back it up: git does not keep it.";
  for (const { place, history } of recorded.toReversed()) yield* replaceIn(place, history, keyFile, lost);
}
