// Flags that several commands share, so that each means the same everywhere.
import type { PositionalOptions } from "yargs";
import type { SpecVersion } from "../../api.ts";
import { RotbenchError } from "../../base/errors.ts";
import { readSpecVersion, SPEC_VERSIONS } from "../../checks/standard/versions.ts";
import { FORMAT_NAMES, type FormatName, readFormatName } from "../../report/formats/names.ts";

interface ValueFlag<T> {
  readonly type: "string";
  readonly requiresArg: true;
  readonly describe: string;
  readonly coerce: (value: unknown) => T;
}

/** A flag that takes one value. An empty one is refused: it is usually a shell variable that was never set. */
export function valueFlag<T = string>(
  name: string,
  describe: string,
  read: (value: string) => T = (value) => value as T,
): ValueFlag<T> {
  const coerce = (value: unknown): T => {
    if (Array.isArray(value)) throw new RotbenchError(`--${name} is given more than once`);
    if (typeof value !== "string" || value === "") throw new RotbenchError(`--${name} needs a value`);
    return read(value);
  };
  return { type: "string", requiresArg: true, describe, coerce };
}

/** A flag that may be given several times. */
function listFlag<T>(name: string, describe: string, read: (value: string) => T[]): ValueFlag<T[]> {
  const flag = valueFlag(name, describe, read);
  return { ...flag, coerce: (values) => [values].flat().flatMap(flag.coerce) };
}

export function wholeNumberFlag(name: string, describe: string, max = Number.POSITIVE_INFINITY): ValueFlag<number> {
  return valueFlag(name, describe, (value) => {
    if (/^\d+$/.test(value) && Number(value) <= max) return Number(value);
    throw new RotbenchError(
      `--${name} must be a whole number${Number.isFinite(max) ? ` up to ${max}` : ""}, not "${value}"`,
    );
  });
}

export function specFlag(describe: string): ValueFlag<SpecVersion> {
  return valueFlag("spec", `${describe}: ${SPEC_VERSIONS.join(", ")}`, readSpecVersion);
}

export const KEY_FLAG: ValueFlag<string> = valueFlag(
  "key",
  "The key file (default: $HSM_SIGNING_KEY, else ~/.config/rotbench/ed25519_key)",
);

export const SIGNER_FLAG: ValueFlag<string> = valueFlag(
  "signer",
  "Require that this key signed: 64 hex digits, or a key file",
);

export const JSON_FLAG = { type: "boolean", describe: "Print the report as JSON" } as const;

export const ORIGIN_FLAGS = {
  actor: valueFlag("actor", "Who made the change (default: your account's name)"),
  source: valueFlag("source", "Where it came from, such as a URL or a session"),
} as const;

export const VAULT_ARGUMENT = {
  type: "string",
  describe: "A project, or a folder of notes",
  defaultDescription: ".",
} as const;

/** A positional argument that takes any number of paths, and means the working folder without one. */
export function pathList(describe: string): PositionalOptions & { defaultDescription: string } {
  return { type: "string", array: true, describe, defaultDescription: "." };
}

export const COLUMN_FLAG: ValueFlag<string> = valueFlag(
  "column",
  "In JSON Lines or CSV, the column that holds the text, if it has no usual name",
);

export const VAULT_FLAG: ValueFlag<string> = valueFlag(
  "vault",
  "The vault (default: the one around the note, or around the working folder)",
);

export const ONLY_FLAG: ValueFlag<string[]> = listFlag(
  "only",
  "Keep to this check; repeat the flag, or use commas, for several",
  (names) => names.split(",").map((name) => name.trim()),
);

export const TODAY_FLAG: ValueFlag<string> = valueFlag("today", "Count ages from this date (YYYY-MM-DD)");

function readExtraReport(value: string): [{ format: FormatName; output: string }] {
  const [, format, output] = /^([^=]+)=(.+)$/s.exec(value) ?? [];
  if (!format || !output) throw new RotbenchError("--also takes FORMAT=FILE, such as sarif=report.sarif");
  return [{ format: readFormatName(format), output }];
}

/** The flags of both `audit` and `verify`. */
export const REPORT_FLAGS = {
  json: { type: "boolean", describe: "Print the report as JSON; with several folders, one report a line" },
  format: valueFlag("format", `The kind of report: ${FORMAT_NAMES.join(", ")}`, readFormatName),
  output: valueFlag("output", "Write the report to this file, whose extension implies the format"),
  also: listFlag("also", "Also write a report, given as FORMAT=FILE; may be repeated", readExtraReport),
  all: { type: "boolean", describe: "List every finding; do not collapse long runs" },
  signer: SIGNER_FLAG,
  today: TODAY_FLAG,
  "min-score": wholeNumberFlag("min-score", "Also exit 1 below this score", 100),
  "max-warnings": wholeNumberFlag("max-warnings", "Also exit 1 above this many warnings"),
} as const;

/** The words after `--`. */
export function afterDashes(argv: Readonly<Record<string, unknown>>): string[] {
  return Array.isArray(argv["--"]) ? argv["--"].map(String) : [];
}

export function oneFolder(argv: { readonly _: unknown; readonly operands: readonly string[] }): string {
  const [dir = ".", extra] = argv.operands;
  if (extra !== undefined) throw new RotbenchError(`${String(argv._)} takes one folder`);
  return dir;
}

export const EXIT_CODES = "Exit 0: intact. Exit 1: rot. Exit 2: could not do the job.";
