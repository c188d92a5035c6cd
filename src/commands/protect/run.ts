import fs from "node:fs";
import path from "node:path";
import { RotbenchError, withIoError } from "../../base/errors.ts";
import { commandFor } from "../../base/shell-command.ts";
import { refuseSecondHistory } from "../../integrity/copies.ts";
import { defaultKeyPath, readSigner, writerKeyPath } from "../../integrity/keys.ts";
import { DataDir } from "../../integrity/log/data-dir.ts";
import { trustedHistory } from "../../integrity/log/inspect.ts";
import { isStoreFile, vaultDirOf } from "../../integrity/log/vault-dir.ts";
import { shownPath } from "../../report/printable.ts";
import { type Style, wrap } from "../../report/style.ts";
import { EXIT } from "../../score/exit-code.ts";
import { homeLabel, isHomeOrAbove } from "../../vault/home.ts";
import type { Status } from "../status/model.ts";
import { type Place, placesOf } from "../status/places.ts";
import { nextLines, statusLines } from "../status/report.ts";
import { type StatusOptions, statusOf } from "../status/status.ts";
import { exitWith, print } from "../support/output.ts";
import { acceptRollback, faultsOf, moveAside, restoreHistory } from "./cures.ts";
import { installHook, uninstallHook } from "./hook.ts";
import { makeKey, replaceKey } from "./keys.ts";
import { protectPlace } from "./start.ts";

type Mode = "undo" | "replace-key" | "take-over" | "restore-history" | "accept-rollback" | "new-history";
type Places = readonly [Place, ...Place[]];

const LIMITS =
  "This cannot prove that a note is true. Nor does it hold against an agent whose shell runs under your account and reads your key. For that, keep the key and a witness (`rotbench anchor`) out of its reach.";

function* setUp(places: readonly Place[], keyFile: string, signer: string | undefined): Generator<string> {
  yield* makeKey(keyFile, "your key");
  yield* makeKey(writerKeyPath(), "the hook's key");
  for (const place of places) yield* protectPlace(place, keyFile, place.kind === "project" ? signer : undefined);
}

function* cure(places: Places, mode: Mode, keyFile: string, signer: string | undefined): Generator<string> {
  const broken = places.filter((place) => faultsOf(place).length > 0);
  if (broken.length === 0) yield "No history here is broken or rolled back, so nothing was changed.";
  for (const place of broken) {
    if (mode === "accept-rollback") {
      yield* acceptRollback(place, place.kind === "project" ? signer : undefined);
      continue;
    }
    if (mode === "restore-history") {
      yield* restoreHistory(place);
      continue;
    }
    refuseSecondHistory(place);
    yield* moveAside(place);
    if (place.holdsOnlyHistory) continue;
    yield* setUp([place], keyFile, undefined);
    yield "It signed the notes as they are now, so read them: nothing vouches for what happened to them before.";
    if (place.kind === "project")
      yield `Any other copy must run \`rotbench protect --accept-rollback --signer ${readSigner(keyFile, place.root)}\` once it has the new history, and a witness needs a new folder.`;
  }
}

function* steps(
  places: Places,
  mode: Mode | undefined,
  keyFile: string,
  signer: string | undefined,
  lost: string | undefined,
): Generator<string> {
  if (mode === "undo") return yield* uninstallHook(places[0]);
  if (mode === "replace-key" || mode === "take-over") return yield* replaceKey(places, keyFile, lost);
  if (mode) return yield* cure(places, mode, keyFile, signer);
  // With a history that cannot be trusted, the hook would block every prompt.
  for (const place of places) {
    withIoError("make", place.name, () => fs.mkdirSync(place.root, { recursive: true }));
    if (!trustedHistory(new DataDir(place), place.kind === "project" ? { signer } : {})) refuseSecondHistory(place);
  }
  if (places[0].kind === "project") yield* installHook(places[0]);
  yield* setUp(places, keyFile, signer);
}

function advice({ vaults }: Status, keyFile: string): string[] {
  const packs = vaults.flatMap(({ kind, dir, state }) =>
    state === "protected" ? path.join(kind === "project" ? dir : homeLabel(dir), ".rotbench") : [],
  );
  return [
    "Back up      your key, and each past version of your notes, which git does not keep:",
    ...[homeLabel(keyFile), ...packs].map((file) => `               ${shownPath(file)}`),
    "Commit       the project's .rotbench together with its notes, if you use git.",
    ...wrap(LIMITS, "Limits       "),
  ];
}

export async function protect(
  dir: string | undefined,
  mode: Mode | undefined,
  options: StatusOptions & { readonly "take-over"?: string | undefined },
  style: Style,
): Promise<void> {
  const isStore = dir !== undefined && isStoreFile(dir);
  if (isStore && mode !== "accept-rollback" && mode !== "new-history")
    throw new RotbenchError(
      `${dir} is a file; name a project, or record a store with \`${commandFor("record", dir)}\``,
    );
  const places: Places = isStore ? [{ ...vaultDirOf(dir), kind: "project" }] : placesOf(dir);
  const [{ root, name }] = places;
  if (isHomeOrAbove(root) && !mode)
    throw new RotbenchError(`${name} holds your home folder; run this in a project, or name one`);
  const keyFile = options.key ?? defaultKeyPath();
  const signer = options.signer && readSigner(options.signer, root);
  let didWork = false;
  // Each step is told as it is done, so that a later refusal does not hide it.
  for (const line of steps(places, mode, keyFile, signer, options["take-over"]?.toLowerCase())) {
    didWork = true;
    await print(`${shownPath(line)}\n`);
  }
  if (isStore) return print(`Next: ${shownPath(commandFor("record", dir))}\n`);
  if (mode === "undo") return;
  const status = statusOf(places, { key: keyFile });
  const sections = [
    didWork ? [] : ["There was nothing to set up."],
    [...statusLines(status, style, false), ...(didWork && !mode ? ["", ...advice(status, keyFile)] : [])],
    nextLines(status, style),
  ];
  await print(sections.map((lines) => lines.map((line) => `${line}\n`).join("")).join("\n"));
  if (status.vaults.some((vault) => vault.state === "protected" && vault.unrecorded.some(({ poison }) => poison)))
    exitWith(EXIT.rot);
}
