import { byCodePoint } from "../../base/compare.ts";
import { errorCode, ioError, RotbenchError } from "../../base/errors.ts";
import { printableJson } from "../../base/escape.ts";
import { isRecord, readTextFile } from "../../base/fs/data-file.ts";
import { decode } from "../../base/fs/decode.ts";
import type { Folder } from "../../base/fs/folder.ts";
import { ownPath, writeWhole } from "../../base/fs/write-whole.ts";
import { LIMITS } from "../../base/limits.ts";
import { maskSecrets } from "../../notes/masking/mask-secrets.ts";

export const BASELINE_PATH = ".rotbench/baseline.json";
const FORMAT = "rotbench-baseline";
/** The format is named at the top level of a JSON object, even in a merge conflict or with its keys sorted. */
const OPENING = /^(?:<{7}.*)?\s*\{\s*(?:<{7}.*\s*)?(?:"findings":\s*\[[\s\S]*\],\s*)?"format":\s*"rotbench-baseline"/;

/** A finding that was accepted. It holds no line and no text of the note, so it changes only when the finding does. */
export interface Accepted {
  readonly note: string;
  readonly check: string;
  readonly level: "fail" | "warn";
  readonly fingerprint: string;
  /** How many places it involved. Without it, any number is accepted. */
  readonly places?: number;
  /** A digest of what stood at each of several places. Without it, anything is accepted there. */
  readonly sides?: readonly string[];
}

export interface Baseline {
  /** As the user would type it. */
  readonly file: string;
  /** Whether the owner vouches for the file. One that was only found in the vault may be the poisoner's. */
  readonly trusted: boolean;
  readonly findings: readonly Accepted[];
}

function isAccepted(entry: unknown): entry is Accepted {
  if (!isRecord(entry) || (entry.level !== "fail" && entry.level !== "warn")) return false;
  if (entry.places !== undefined && typeof entry.places !== "number") return false;
  const { note, check, fingerprint, sides = [] } = entry;
  return Array.isArray(sides) && [note, check, fingerprint, ...sides].every((value) => typeof value === "string");
}

/** These checks now see mentions that they missed when version 1 was written, so its counts of places would be too low. */
const RECOUNTED = new Set(["dead_code_reference", "dead_command", "stale_version"]);

function upgraded(entry: Accepted): Accepted {
  const { places: _, ...uncounted } = entry;
  return RECOUNTED.has(entry.check) ? uncounted : entry;
}

export function parseBaseline(text: string, file: string): Accepted[] {
  const refusal = (why: string): RotbenchError => new RotbenchError(`cannot read the baseline ${file}: ${why}`);
  let data: unknown;
  try {
    data = JSON.parse(text);
  } catch {
    const why = /^<{7}/m.test(text) ? "it holds a merge conflict" : "it is not valid JSON";
    throw refusal(text.includes(FORMAT) ? `${why}; --update-baseline writes it anew` : why);
  }
  if (!isRecord(data) || data.format !== FORMAT) throw refusal("it was not written by --update-baseline");
  if (data.version !== 1 && data.version !== 2) throw refusal("this release reads only versions 1 and 2");
  if (!Array.isArray(data.findings)) throw refusal("it has no list of findings");
  const wrong = data.findings.findIndex((entry) => !isAccepted(entry));
  if (wrong >= 0)
    throw refusal(
      `finding ${wrong + 1} lacks a valid note, check, level, fingerprint, count of places or list of sides`,
    );
  return data.version === 1 ? data.findings.map(upgraded) : data.findings;
}

function readNamed(file: string, { disk }: Folder): string | undefined {
  try {
    if ((disk.stats(file)?.size ?? 0) <= LIMITS.dataFileBytes) return decode(disk.readNamed(file));
  } catch (error) {
    if (errorCode(error) === "ENOENT") return undefined;
    throw ioError("read", file, error);
  }
  throw new RotbenchError(`cannot read the baseline ${file}: it is past the limit of ${LIMITS.dataFileBytes} bytes`);
}

function readOwn(folder: Folder): string | undefined {
  const file = readTextFile(folder, BASELINE_PATH);
  if (file.kind === "malformed") throw new RotbenchError(`cannot read ${folder.display(BASELINE_PATH)}: ${file.why}`);
  return file.kind === "read" ? file.value : undefined;
}

/** Reads the file that the user `named`, or else the vault's own, if it has one. */
export function readBaseline(folder: Folder, named: string | undefined): Baseline | undefined {
  const file = named ?? folder.display(BASELINE_PATH);
  const text = named === undefined ? readOwn(folder) : readNamed(named, folder);
  if (text !== undefined) return { file, trusted: named !== undefined, findings: parseBaseline(text, file) };
  if (named === undefined) return undefined;
  throw new RotbenchError(`there is no baseline at ${file}; --update-baseline makes one`);
}

/** Replaces a baseline, even a damaged one, but no other file and none that a later release wrote. */
export function writeBaseline(folder: Folder, named: string | undefined, accepted: readonly Accepted[]): Baseline {
  const file = named ?? folder.display(BASELINE_PATH);
  const old = (named === undefined ? readOwn(folder) : readNamed(named, folder)) ?? "";
  if (old.trim() !== "" && !(OPENING.test(old) && /"version":\s*[12]\b/.test(old)))
    throw new RotbenchError(`${file} is not a baseline of version 1 or 2, so it is not overwritten`);
  const findings = accepted
    .map((entry) => ({ ...entry, note: maskSecrets(entry.note) }))
    .sort((a, b) => byCodePoint(`${a.note}\0${a.check}\0${a.fingerprint}`, `${b.note}\0${b.check}\0${b.fingerprint}`));
  // One finding a line, so that a review reads well and branches merge.
  const lines = findings.map((finding) => `\n    ${printableJson(finding)}`).join(",");
  const text = `{\n  "format": "${FORMAT}",\n  "version": 2,\n  "findings": [${lines}\n  ]\n}\n`;
  if (text !== old) writeWhole(named ?? ownPath(folder, BASELINE_PATH), text, file);
  return { file, trusted: named !== undefined, findings };
}
