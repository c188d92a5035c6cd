import fs from "node:fs";
import path from "node:path";
import type { ValidateFunction } from "ajv";
import type { Finding, Report, SpecVersion } from "../../api.ts";
import { sortByCodePoint } from "../../base/compare.ts";
import { causeOf, RotbenchError } from "../../base/errors.ts";
import { decode } from "../../base/fs/decode.ts";
import { PACKAGE_ROOT } from "../../base/lazy.ts";
import { validator } from "../../base/schemas.ts";

/** The keys that both kinds of `case.json` share. */
export interface Manifest {
  readonly why: string;
  readonly today: string;
  readonly spec?: SpecVersion;
  readonly until?: SpecVersion;
  readonly deep?: boolean;
  readonly signer?: string;
  readonly departure?: string;
  readonly setup?: {
    readonly symlinks?: Readonly<Record<string, string>>;
    readonly outside?: Readonly<Record<string, string>>;
    readonly deleted?: readonly string[];
    readonly qmd?: "indexed" | "unindexed";
  };
}

export interface BreakitManifest extends Manifest {
  readonly verdict: "rotten" | "sound";
  readonly must?: readonly { readonly check: string; readonly note?: string }[];
  readonly mustNot?: readonly string[];
  readonly open?: string;
}

export type ExpectedReport = Omit<Report, "findings"> & { readonly findings: readonly Omit<Finding, "detail">[] };

export type Case = { readonly id: string; readonly vault: string } & (
  | { readonly kind: "fixture"; readonly manifest: Manifest; readonly expected: ExpectedReport }
  | { readonly kind: "breakit"; readonly manifest: BreakitManifest }
);

function readJson(file: string): unknown {
  try {
    return JSON.parse(decode(fs.readFileSync(path.join(PACKAGE_ROOT, file))));
  } catch (error) {
    throw new RotbenchError(`cannot read ${file}: ${causeOf(error)}`);
  }
}

export function firstSchemaError({ errors }: ValidateFunction): string {
  const [error] = errors ?? [];
  const key = error?.params.additionalProperty;
  return `${error?.instancePath || "the top level"} ${error?.message}${key ? ` (${key})` : ""}`;
}

function foldersIn(folder: string): string[] {
  const entries = fs.readdirSync(path.join(PACKAGE_ROOT, folder), { withFileTypes: true });
  return sortByCodePoint(entries.filter((entry) => entry.isDirectory()).map(({ name }) => `${folder}/${name}`));
}

function read<T>(id: string, validate: ValidateFunction<T>): { id: string; vault: string; manifest: T } {
  const manifest = readJson(`${id}/case.json`);
  if (!validate(manifest)) throw new RotbenchError(`${id}/case.json: ${firstSchemaError(validate)}`);
  return { id, vault: path.join(PACKAGE_ROOT, id, "vault"), manifest };
}

/** Every case that ships in the package. */
export function loadKit(): Case[] {
  const [isFixture, isBreakit] = [validator<Manifest>("case"), validator<BreakitManifest>("breakit")];
  const fixtures = foldersIn("fixtures").flatMap(foldersIn);
  return [
    ...fixtures.map(
      (id): Case => ({
        kind: "fixture",
        ...read(id, isFixture),
        expected: readJson(`${id}/expected.json`) as ExpectedReport,
      }),
    ),
    ...foldersIn("breakit").map((id): Case => ({ kind: "breakit", ...read(id, isBreakit) })),
  ];
}

export function appliesTo({ manifest }: Case, version: SpecVersion): boolean {
  return (manifest.spec ?? version) <= version && version <= (manifest.until ?? version);
}
