import fs from "node:fs";
import { RotbenchError } from "../base/errors.ts";
import { readSeed, writerKeyPath } from "../integrity/keys.ts";
import { currentStep } from "../integrity/log/changes.ts";
import { DataDir } from "../integrity/log/data-dir.ts";
import { versionAt } from "../integrity/log/files.ts";
import { signerOf } from "../integrity/log/signer.ts";
import { type Draft, Writer } from "../integrity/log/writer.ts";
import { localFiles } from "../vault/to-record.ts";
import type { Gate } from "./gate.ts";

export class NotEnrolled extends RotbenchError {}

/** Opens the history of a vault that has one, with an automatic writer's key. It never falls back on the owner's. */
export function automaticWriter({ site, history }: Gate, keyFile: string = writerKeyPath()): Writer {
  if (!history) throw new RotbenchError(`${site.name} has no history; the owner starts one with \`rotbench record\``);
  const signer = fs.existsSync(keyFile) ? signerOf(readSeed(keyFile, site.root)) : undefined;
  if (!signer || !history.chain.keys.has(signer.key))
    throw new NotEnrolled(
      `no key is enrolled to record in ${site.name}; the owner must run \`rotbench enrol\` in that folder`,
    );
  return new Writer(new DataDir(site), signer, (file) => versionAt(site, file)?.digest, history.owner);
}

/** Says in an entry that git ignores the note, so that a clone will not miss it. */
export function localMark({ site, history }: Gate, path: string): Pick<Draft, "local"> {
  const recorded = currentStep(history?.stepsOf(path));
  return (recorded ? recorded.entry.local : localFiles(site, [path]).has(path)) ? { local: true } : {};
}
