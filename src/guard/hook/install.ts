import fs from "node:fs";
import path from "node:path";
import { errorCode, ioError, RotbenchError } from "../../base/errors.ts";
import { decodeCharacters, encodeLike, isDecodable, UNDECODABLE_REASON } from "../../base/fs/decode.ts";
import { realFolder } from "../../base/fs/real-path.ts";
import { ownPath, writeWhole } from "../../base/fs/write-whole.ts";
import { PACKAGE_ROOT } from "../../base/lazy.ts";
import { shellWord } from "../../base/shell-command.ts";
import { enrol } from "../../history/enrol.ts";
import { recordedFolderAround } from "../../history/find-vault.ts";
import { ownerWriter } from "../../history/record.ts";
import { defaultKeyPath, readSigner, writerKeyPath } from "../../integrity/keys.ts";
import { readNamedConfig } from "../../vault/config/read.ts";
import { homeMemoryOf } from "../../vault/home.ts";
import { readToday } from "../../vault/run-context.ts";
import type { HookOptions } from "./event.ts";
import { settingsName, userSettings } from "./installed.ts";
import { requireValid, withHook, withoutHook } from "./settings.ts";

export interface InstallOptions extends Omit<HookOptions, "key"> {
  readonly local?: boolean | undefined;
  readonly user?: boolean | undefined;
  /** The owner's key file. */
  readonly key?: string | undefined;
  readonly writer?: string | undefined;
}

const MISSING = JSON.stringify({
  systemMessage: "rotbench: memory is not checked, since the hook cannot start here; run rotbench hook install",
});

function settingsFile({ dir = ".", local, user }: InstallOptions): string {
  if (local && user) throw new RotbenchError("give --local or --user, not both");
  // The user's own settings are often a symlink into their dotfiles. A project's could lead anywhere.
  if (user) return userSettings();
  return ownPath({ root: realFolder(dir), name: dir }, settingsName(local));
}

function bytesOf(file: string): Buffer | undefined {
  try {
    return fs.readFileSync(file);
  } catch (error) {
    if (errorCode(error) === "ENOENT") return undefined;
    throw ioError("read", file, error);
  }
}

/** Returns whether the file changed. */
function rewrite(file: string, change: (text: string | undefined) => string | undefined): boolean {
  const bytes = bytesOf(file);
  if (bytes && !isDecodable(bytes)) throw ioError("edit", file, UNDECODABLE_REASON);
  const before = bytes && decodeCharacters(bytes);
  requireValid(before ?? "", file);
  const after = change(before);
  if (after === before) return false;
  if (after === undefined) {
    fs.rmSync(file);
    if (fs.readdirSync(path.dirname(file)).length === 0) fs.rmdirSync(path.dirname(file));
    return true;
  }
  writeWhole(file, encodeLike(after, bytes ?? Buffer.of()));
  return true;
}

/** This very Node and this very copy, since a hook that is not on the host's PATH would let everything through. */
function hookCommand({ signer, writer, config, today }: InstallOptions, root: string): string {
  // A flag that the hook cannot use would block every note, so it is refused now.
  if (config !== undefined) readNamedConfig(config, undefined);
  readToday(today);
  const flags = {
    signer: signer && readSigner(signer, root),
    key: writer && path.resolve(writer),
    config: config && path.resolve(config),
    today,
  };
  const words = Object.entries(flags).flatMap(([name, value]) => (value ? [`--${name}`, value] : []));
  const [node, cli] = [process.execPath, path.join(PACKAGE_ROOT, "dist", "cli.cjs")].map(shellWord);
  // Copilot denies every call whose hook cannot start, as on a teammate's machine or after an upgrade of Node.
  const ifMissing = `[ -x ${node} ] && [ -f ${cli} ] || { echo ${shellWord(MISSING)}; exit 0; }`;
  return `${ifMissing}; ${[node, cli, "hook", ...words.map(shellWord)].join(" ")}`;
}

function enrolment(vault: string, { key, writer }: InstallOptions): string {
  const how = `to have writes recorded, the owner runs \`rotbench enrol ${shellWord(vault)}\``;
  if (!fs.existsSync(key ?? defaultKeyPath())) return `the owner's key is not here; ${how}`;
  try {
    enrol(ownerWriter(vault, key), writer ?? writerKeyPath());
    return `good writes are recorded in the history of ${vault}`;
  } catch (error) {
    if (error instanceof RotbenchError) return `${error.message}; ${how}`;
    throw error;
  }
}

/** Returns whether the settings changed, as `removeHook` does. */
export function addHook(options: InstallOptions): boolean {
  const [file, command] = [settingsFile(options), hookCommand(options, realFolder(options.dir ?? "."))];
  return rewrite(file, (text) => withHook(text, command));
}

export const removeHook = (options: InstallOptions): boolean => rewrite(settingsFile(options), withoutHook);

/** Returns what to tell the user. */
export function install(options: InstallOptions): string[] {
  const [file, root] = [settingsFile(options), realFolder(options.dir ?? ".")];
  const changed = addHook(options);
  const places = [root, homeMemoryOf(root)?.dir].flatMap(
    (place) => (place && recordedFolderAround(realFolder(place))) || [],
  );
  const recording = [...new Set(places)].map((vault) => enrolment(vault, options));
  const noHistory = "there is no history, so writes are checked but not recorded; `rotbench protect` starts one";
  return [
    `the hook ${changed ? "is now" : "was already"} in ${file}`,
    ...(recording.length > 0 ? recording : [noHistory]),
  ];
}

/** With no flag it looks in both of the project's files, since `protect` may have used either. */
export function uninstall(options: InstallOptions): string[] {
  const all = options.local || options.user ? [options] : [options, { ...options, local: true }];
  const removed = all.filter(removeHook).map((one) => `the hook is removed from ${settingsFile(one)}`);
  return removed.length > 0 ? removed : [`the hook is not in ${all.map(settingsFile).join(" or ")}`];
}
