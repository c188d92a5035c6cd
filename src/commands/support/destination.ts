import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { causeOf, ioError } from "../../base/errors.ts";
import { plannedRealPath, wouldExpose } from "../../base/fs/real-path.ts";
import { writeWhole } from "../../base/fs/write-whole.ts";
import { isMarkdown } from "../../base/paths.ts";
import { isOwnReport } from "../../report/formats/recognise.ts";
import { printReport } from "./output.ts";

/** Where a report goes. */
export interface Destination {
  write(text: string): Promise<void> | void;
  /** Names files, relative to `dir`, that the report quotes. If one is private, so is a new report. */
  addSources(dir: string, files: readonly string[]): void;
  close(): void;
}

const MAX_REPORT_BYTES = 500 << 20;

/** Why a report must not replace what is at `file`, if it must not. */
function whyNotReplaceable(file: string, inputs: readonly string[]): string | undefined {
  try {
    const stats = fs.lstatSync(file, { throwIfNoEntry: false });
    if (!stats || stats.isCharacterDevice() || stats.isFIFO()) return undefined;
    // The file often lies in a checkout, which may have planted a symlink under that name.
    if (stats.isSymbolicLink()) return "it is a symlink";
    if (!stats.isFile()) return stats.isDirectory() ? "it is a folder" : "it is a special file";
    if (inputs.map(plannedRealPath).includes(plannedRealPath(file))) return "it is the store that is being read";
    if (stats.size === 0 || (stats.size <= MAX_REPORT_BYTES && isOwnReport(fs.readFileSync(file, "utf8"))))
      return undefined;
    return `it is not a report of rotbench's${isMarkdown(file) ? ", and may be a note" : ""}; remove it, or name another file`;
  } catch (error) {
    return causeOf(error);
  }
}

/** What the shell opened for us, as with `3>>log` or `>(gzip)`, is written to and never replaced. */
function descriptorOf(file: string): number | undefined {
  const number = file === "/dev/stderr" ? "2" : /^\/(?:dev|proc\/self)\/fd\/(\d+)$/.exec(file)?.[1];
  return number === undefined ? undefined : Number(number);
}

function writeToOpen(descriptor: number, file: string, text: string): void {
  try {
    // A pipe is opened anew, since our end of it may not wait for a slow reader.
    fs.writeFileSync(fs.fstatSync(descriptor).isFIFO() ? file : descriptor, text);
  } catch (error) {
    throw ioError("write", file, error);
  }
}

export function isStdout(file: string | undefined): file is undefined | "-" | "/dev/stdout" {
  return file === undefined || file === "-" || file === "/dev/stdout";
}

/** Stdout, or a file that is replaced whole once the report is complete. `inputs` are what the command was given to read. */
export function destination(file: string | undefined, inputs: readonly string[] = []): Destination {
  if (isStdout(file)) return { write: printReport, addSources: () => undefined, close: () => undefined };
  const descriptor = descriptorOf(file);
  const requireReplaceable = (): void => {
    const why = descriptor === undefined && whyNotReplaceable(file, inputs);
    if (why) throw ioError("write", file, why);
  };
  requireReplaceable();
  const [parts, sources] = [[] as string[], new Set(inputs)];
  return {
    write: (text) => void parts.push(text),
    addSources(dir, files) {
      for (const name of files) sources.add(path.resolve(dir, name.replace(/^~(?=\/)/, os.homedir)));
    },
    close() {
      if (parts.length === 0) return;
      // The run may have made the file, as --update-baseline does.
      requireReplaceable();
      if (descriptor !== undefined) writeToOpen(descriptor, file, parts.join(""));
      else writeWhole(file, parts.join(""), file, wouldExpose(sources, file) ? 0o600 : 0o666);
    },
  };
}
