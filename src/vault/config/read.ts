import type { ErrorObject } from "ajv";
import { distance } from "fastest-levenshtein";
import type { Document } from "yaml";
import { ioError, RotbenchError } from "../../base/errors.ts";
import { readTextFile } from "../../base/fs/data-file.ts";
import { decode, UNDECODABLE_REASON } from "../../base/fs/decode.ts";
import { type Disk, REAL_DISK } from "../../base/fs/disk.ts";
import type { Folder } from "../../base/fs/folder.ts";
import { load, memoize, once } from "../../base/lazy.ts";
import { validator } from "../../base/schemas.ts";
import { LAYOUT_NAMES } from "../../hosts/names.ts";
import { LAYOUTS } from "../../hosts/recognise.ts";
import { type Config, type Contact, NO_CONFIG, type Owner } from "./config.ts";

export const CONFIG_PATH = ".rotbench/config.yaml";
const MAX_CHARACTERS = 1 << 18;
const DAYS: Readonly<Record<string, number>> = { d: 1, w: 7, m: 30, y: 365 };

interface ConfigFile {
  readonly layout?: string;
  readonly ignore?: readonly string[];
  readonly include?: readonly string[];
  readonly levels?: Readonly<Record<string, "fail" | "warn" | "off">>;
  readonly limits?: Readonly<Record<string, number>>;
  readonly statuses?: readonly string[];
  readonly retention?: Readonly<Record<string, number | string>>;
  readonly personal_data?: readonly Contact[];
  readonly scope?: Readonly<Partial<Record<Owner, unknown>>>;
  readonly destinations?: readonly string[];
  readonly distrust?: string | readonly string[];
}

const isConfigFile = once(() => validator<ConfigFile>("config"));

/** The keys that lead to a wrong value, and what is wrong with it. */
type Mistake = readonly [keys: readonly string[], why: string];

export function unknownName(what: string, name: string, known: readonly string[]): string {
  const close = known.find((other) => distance(name.slice(0, 100), other) <= 2);
  return `there is no ${what} "${name}"; ${close ? `did you mean ${close}?` : `the choices are ${known.join(", ")}`}`;
}

function mistakeOf({ instancePath, keyword, params, message }: ErrorObject): Mistake {
  const keys = instancePath
    .split("/")
    .slice(1)
    .map((key) => key.replaceAll("~1", "/").replaceAll("~0", "~"));
  const name = keys.join(".") || "the configuration";
  if (keyword === "additionalProperties") {
    const known = keys.reduce((schema, key) => schema.properties[key] ?? schema, isConfigFile().schema as KeyedSchema);
    return [
      [...keys, params.additionalProperty],
      unknownName("setting", params.additionalProperty, Object.keys(known.properties)),
    ];
  }
  if (keyword === "enum") return [keys, `${name} must be one of ${params.allowedValues.join(", ")}`];
  if (keyword === "const")
    return [keys, "this release reads only version 1 of the configuration, written without quotes"];
  if (keys[0] === "retention" && keys.length > 1)
    return [keys, `${name} must be a length of time, such as 90d, 6w, 3m or 1y`];
  if (keys[0] === "destinations")
    return [keys, "destinations must be a list of hosts, such as api.example.com or github.com/acme"];
  if (keys[0] === "distrust") return [keys, "distrust must be a list of sources, such as hosts, URLs or paths"];
  if (keys[0] === "scope" && keys.length > 1) return [keys, `${name} must be a name, or a list of names`];
  return [
    keys,
    `${name} ${message?.replace("be array", "be a list").replace("be object", "be a set of `key: value` lines")}`,
  ];
}

interface KeyedSchema {
  readonly properties: Readonly<Record<string, KeyedSchema>>;
}

function* unknownNames(
  { layout, levels = {}, limits = {} }: ConfigFile,
  checks: readonly string[] | undefined,
): Generator<Mistake> {
  const limitIds = [...new Set(LAYOUTS.flatMap(({ loads = [] }) => loads.map(({ id }) => id)))];
  if (layout !== undefined && !LAYOUT_NAMES.includes(layout))
    yield [["layout"], unknownName("layout", layout, LAYOUT_NAMES)];
  for (const id of Object.keys(levels))
    if (checks && !checks.includes(id)) yield [["levels", id], unknownName("check", id, checks)];
  for (const id of Object.keys(limits))
    if (!limitIds.includes(id)) yield [["limits", id], unknownName("limit", id, limitIds)];
}

function offsetOf(document: Document, keys: readonly string[]): number {
  const { isMap, isNode, isScalar } = load<typeof import("yaml")>("yaml");
  const parent = document.getIn(keys.slice(0, -1), true);
  const node = isMap(parent)
    ? parent.items.find(({ key }) => isScalar(key) && String(key.value) === keys.at(-1))?.key
    : document.getIn(keys, true);
  return (isNode(node) && node.range?.[0]) || 0;
}

/** The names as they were written, so that the id `007` is not 7. */
function namesOf(document: Document, owner: Owner): string[] {
  const { isAlias, isScalar, isSeq } = load<typeof import("yaml")>("yaml");
  const resolved = (node: unknown): unknown => (isAlias(node) ? node.resolve(document) : node);
  const value = resolved(document.getIn(["scope", owner], true));
  return (isSeq(value) ? value.items.map(resolved) : [value]).flatMap((node) =>
    isScalar(node) ? (node.source ?? String(node.value)) : [],
  );
}

/** People write these as in .gitignore. */
function asWildcards(patterns: readonly string[]): string[] {
  return patterns
    .map((pattern) => pattern.replace(/^\.?\//, ""))
    .flatMap((pattern) => [pattern, pattern.replaceAll("**/", "")])
    .flatMap((pattern) => (/[*?].*\/$/.test(pattern) ? `${pattern}*` : pattern));
}

export function parseConfig(
  text: string,
  file: string,
  checks: readonly string[] | undefined,
  trusted: boolean,
): Config {
  const failure = (offset: number, why: string): RotbenchError =>
    new RotbenchError(`${file}:${text.slice(0, offset).split("\n").length}: ${why}`);
  if (text.length > MAX_CHARACTERS)
    throw failure(0, `the configuration is past the limit of ${MAX_CHARACTERS} characters`);
  const document = load<typeof import("yaml")>("yaml").parseDocument(text, { prettyErrors: false, logLevel: "silent" });
  const [error] = document.errors;
  if (error) throw failure(Math.min(error.pos[0], text.trimEnd().length), `this is not valid YAML: ${error.message}`);
  // A lost character does no harm in a comment, but a path or a name that holds one would match nothing.
  load<typeof import("yaml")>("yaml").visit(document, {
    Scalar(_, { source, range }) {
      if (source?.includes("\ufffd") && text.includes("\ufffd")) throw failure(range?.[0] ?? 0, UNDECODABLE_REASON);
    },
  });
  let data: unknown;
  try {
    // A key whose entries are all commented out is as good as absent.
    data = document.toJS({ reviver: (_, value) => value ?? undefined }) ?? {};
  } catch (cause) {
    const alias = /(?<=[-:] +)\*/.exec(text);
    throw failure(
      alias?.index ?? 0,
      `${cause instanceof Error ? cause.message : cause}; a value that starts with * needs quotes`,
    );
  }
  const validate = isConfigFile();
  const [mistake] = validate(data) ? unknownNames(data, checks) : (validate.errors ?? []).map(mistakeOf);
  if (mistake) throw failure(offsetOf(document, mistake[0]), mistake[1]);
  const { layout, ignore = [], levels = {}, limits = {}, statuses, retention = {} } = data as ConfigFile;
  const { include = [], personal_data: personalData = [], scope = {}, distrust = [] } = data as ConfigFile;
  const days = (time: number | string): number =>
    Number.parseInt(String(time), 10) * (DAYS[/[a-z]/.exec(String(time))?.[0] ?? "d"] ?? 1);
  return {
    trusted,
    layout,
    ignore: asWildcards(ignore),
    include: asWildcards(include),
    levels: new Map(Object.entries(levels)),
    limits: new Map(Object.entries(limits)),
    statuses,
    retention: new Map(Object.entries(retention).map(([name, time]) => [name.toLowerCase(), days(time)])),
    personalData,
    scope: new Map((Object.keys(scope) as Owner[]).map((owner) => [owner, namesOf(document, owner)])),
    distrust: [distrust].flat(),
    destinations: (data as ConfigFile).destinations ?? [],
  };
}

export function readNamedConfig(file: string, checks: readonly string[] | undefined, disk: Disk = REAL_DISK): Config {
  let bytes: Buffer;
  try {
    bytes = disk.readNamed(file);
  } catch (error) {
    throw ioError("read", file, error);
  }
  return parseConfig(decode(bytes), file, checks, true);
}

/** Reads the file that the user `named`, or else the vault's own. `checks` are the names that `levels` may use, if it matters. */
export function readConfig(folder: Folder, named: string | undefined, checks: readonly string[] | undefined): Config {
  if (named !== undefined) return readNamedConfig(named, checks, folder.disk);
  const file = readTextFile(folder, CONFIG_PATH);
  if (file.kind === "malformed") throw new RotbenchError(`cannot read ${folder.display(CONFIG_PATH)}: ${file.why}`);
  if (file.kind === "read") return parseConfig(file.value, folder.display(CONFIG_PATH), checks, false);
  const misnamed = ".rotbench/config.yml";
  if (folder.locate(misnamed).kind === "file")
    throw new RotbenchError(`${folder.display(misnamed)} must be named config.yaml`);
  return NO_CONFIG;
}

/** The vault's own configuration. A mistake in that file is for `audit` to tell. */
export const ownConfig: (folder: Folder) => Config = memoize((folder: Folder) => {
  try {
    return readConfig(folder, undefined, undefined);
  } catch (error) {
    if (error instanceof RotbenchError) return NO_CONFIG;
    throw error;
  }
});
