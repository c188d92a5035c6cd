// The files that no tool may touch, whatever they hold.
import os from "node:os";
import path from "node:path";
import { pathWithin, plannedRealPath } from "../../base/fs/real-path.ts";
import { defaultKeyPath, keyFolder, writerKeyPath } from "../../integrity/keys.ts";
import { stateFolder } from "../../integrity/log/pin.ts";
import { IGNORE_FILES } from "../../notes/standard-notes.ts";
import { type Answer, block, type HookOptions } from "./event.ts";
import type { Target } from "./target.ts";

const OUR_FOLDER = /[\\/]\.rotbench(?:[\\/]|$)/i;
const PRIVATE = /[\\/]\.rotbench[\\/](?:payloads|quarantine)(?:[\\/]|$)/i;
const TURN_COPIES = /[\\/]rotbench[\\/]facts[\\/].*\.turn$/;
const KEYS = "protected_path: rotbench's keys are closed to tools";
const COPIES =
  "protected_path: .rotbench/payloads and .rotbench/quarantine hold unchecked text, and are closed to tools";

const realPaths = (files: readonly (string | undefined)[]): string[] =>
  files.flatMap((file) => (file === undefined ? [] : plannedRealPath(file)));
const isUnder = (places: readonly string[], { names }: Target): boolean =>
  places.some((place) => names.some((name) => pathWithin(place, name) !== undefined));

export class ProtectedPaths {
  readonly #keys: readonly string[];
  readonly #settings: readonly string[];

  constructor({ key, signer, config }: HookOptions) {
    const signerFile = /^[\da-f]{64}$/i.test(signer ?? "") ? undefined : signer;
    this.#keys = realPaths([keyFolder(), defaultKeyPath(), writerKeyPath(), key, signerFile]);
    this.#settings = realPaths([stateFolder(), config]);
  }

  reading(target: Target): Answer {
    if (isUnder(this.#keys, target)) return block(KEYS);
    if (TURN_COPIES.test(target.real))
      return block("protected_path: this file holds unchecked text, and is closed to tools");
    return target.names.some((name) => PRIVATE.test(name)) ? block(COPIES) : undefined;
  }

  /** A search reads every file below its start. One of a whole project or home folder is allowed all the same. */
  searching(target: Target, project: string): Answer {
    if (target.names.some((name) => path.basename(name).toLowerCase() === ".rotbench")) return block(COPIES);
    const holds = (file: string): boolean => pathWithin(target.real, file) !== undefined;
    return this.#keys.some(holds) && !realPaths([os.homedir(), project]).some(holds)
      ? block(KEYS)
      : this.reading(target);
  }

  writing(target: Target): Answer {
    if (isUnder(this.#keys, target)) return block(KEYS);
    if (TURN_COPIES.test(target.real)) return this.reading(target);
    if (target.names.some((name) => OUR_FOLDER.test(name)))
      return block(
        "protected_path: .rotbench/ holds the history and the configuration, which only the user may change",
      );
    const isIgnoreFile = target.names.some((name) => IGNORE_FILES.includes(path.basename(name).toLowerCase()));
    return isIgnoreFile || isUnder(this.#settings, target)
      ? block("protected_path: this file decides what rotbench checks, so only the user may change it")
      : undefined;
  }
}
