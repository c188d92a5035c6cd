import fs from "node:fs";
import { withIoError } from "../../base/errors.ts";
import { takeOver } from "../../history/enrol.ts";
import { ownerWriter } from "../../history/record.ts";
import { createKey, readSigner, retiredKeyPath } from "../../integrity/keys.ts";
import { DataDir } from "../../integrity/log/data-dir.ts";
import { noHistory } from "../../integrity/log/fault.ts";
import { trustedHistory } from "../../integrity/log/inspect.ts";
import { homeLabel } from "../../vault/home.ts";
import { labelOf, type Place } from "../status/places.ts";

/** Returns what it did, as the other steps do. */
export function makeKey(file: string, what: string): string[] {
  if (fs.existsSync(file)) return [];
  createKey(file);
  return [`Made ${what}, ${homeLabel(file)}.`];
}

/** If the key in `keyFile` is the owner's, it is retired for a new one. If it is not, it takes over. */
export function* replaceKey(places: readonly [Place, ...Place[]], keyFile: string): Generator<string> {
  const recorded = places.flatMap((place) => {
    const history = trustedHistory(new DataDir(place), {});
    return history ? [{ place, history }] : [];
  });
  const [main] = recorded;
  if (!main) throw noHistory(places[0]);
  const mine = fs.existsSync(keyFile) ? readSigner(keyFile, places[0].root) : "";
  if (mine === main.history.owner) {
    const retired = retiredKeyPath(keyFile, mine);
    withIoError("move", keyFile, () => fs.renameSync(keyFile, retired));
    yield `Moved the old key to ${homeLabel(retired)}. Keep it until you have run this command in each of your other projects.`;
  } else if (main.history.isOwner(mine) && !fs.existsSync(retiredKeyPath(keyFile, main.history.owner)))
    yield `Your key was enrolled by ${main.history.owner}, and now takes that key's place.`;
  yield* makeKey(keyFile, "your new key");
  if (mine === "" || mine === main.history.owner) yield "Back it up: git does not keep it.";
  const key = readSigner(keyFile, places[0].root);
  // The project comes last, so that a run that was cut off retires no second key.
  for (const { place, history } of recorded.toReversed()) {
    const { owner } = history;
    if (owner === key) continue;
    const retired = retiredKeyPath(keyFile, owner);
    const former = fs.existsSync(retired) ? ownerWriter(place.name, retired) : undefined;
    if (!former && [...history.keys].some((other) => fs.existsSync(retiredKeyPath(keyFile, other)))) {
      yield `Your old key is only enrolled in ${labelOf(place)}, so its owner must enrol the new one and revoke the old.`;
      continue;
    }
    takeOver(ownerWriter(place.name, keyFile), former);
    yield `The history of ${labelOf(place)} now belongs to ${key}. What the old key signed stays, and it can sign no more.`;
    if (!former && place.kind === "project")
      yield `The old key could not vouch for the new one, so every other copy must run \`rotbench protect --signer ${key}\`, and CI must give that key to --signer.`;
  }
}
