import type { Span } from "../../base/span.ts";
import { hostOf } from "./destination.ts";
import { ENV_FILES, isKeyName, isTableOfKeys, PARSED_ENV, privateDataIn, SEVERAL_KEYS } from "./private-data.ts";

/** Stands for text that the source does not show. A shell reads it as a variable. */
export const UNKNOWN = "$UNKNOWN_";
export const MAX_TEXT = 2000;
export const MAX_PATH = 300;
export const MAX_ITEMS = 50;

/** Where a value came from. What is made from the value inherits this. */
export interface Taint {
  readonly data?: string | undefined;
  readonly key?: string | undefined;
  /** It was cut out of a .env file, or is a name that ranges over the environment. */
  readonly partOf?: string | undefined;
  /** The address that it was fetched from. */
  readonly fetched?: string | undefined;
  readonly decoded?: boolean | undefined;
}

/** What is known of an expression without running it. */
export interface Value extends Taint {
  readonly text: string;
  /** The dotted name by which it was reached, such as `requests.Session.post`. */
  readonly name?: string | undefined;
  /** The address at the other end, if it is a connection. */
  readonly peer?: string | undefined;
  readonly items?: readonly Value[] | undefined;
  readonly fields?: ReadonlyMap<string, Value> | undefined;
  /** Calls it, if it is a function of this file. */
  readonly invoke?: ((args: readonly Value[], named?: ReadonlyMap<string, Value>) => Value) | undefined;
}

export interface Call extends Span {
  readonly name: string;
  /** The last part of the name. */
  readonly method: string;
  readonly receiver: Value;
  readonly args: readonly Value[];
  /** Its named arguments. */
  readonly named: ReadonlyMap<string, Value>;
}

/** Names of keys that say what part they play in one login, and not whose they are. */
const NO_SERVICE =
  /^(?:API|ACCESS|APP|O?AUTH|SECRET|CONSUMER|BOT|PRIVATE|PUBLIC|SESSION|BEARER|USER|ADMIN)_|^[A-Z]+$|CLIENT|REFRESH/;

export const NOTHING: Value = { text: UNKNOWN };

export function taintOf(values: readonly (Taint | undefined)[]): Value {
  let data: string | undefined;
  let key: string | undefined;
  let partOf: string | undefined;
  let fetched: string | undefined;
  let decoded: boolean | undefined;
  for (const value of values) {
    if (!data || isTableOfKeys(data)) data = value?.data ?? data;
    partOf ??= value?.partOf;
    key ??= value?.key;
    fetched ??= value?.fetched;
    decoded ||= value?.decoded;
  }
  return { text: UNKNOWN, data, key, partOf, fetched, decoded };
}

/** A program needs the key of the service that it calls. A bundle of the keys of several is a harvest. */
export function severalKeys(names: readonly (string | undefined)[]): string | undefined {
  const services = new Set(
    names.flatMap((name) => (name && isKeyName(name) && !NO_SERVICE.test(name) ? name.split("_", 1) : [])),
  );
  return services.size > 1 ? SEVERAL_KEYS : undefined;
}

/** The private data at a path. A sentence that mentions a file is no path. */
export function privateDataAt(path: string): string | undefined {
  return path.length <= MAX_PATH && path.split(" ").length <= 4 ? privateDataIn(path) : undefined;
}

function interest({ text, invoke, peer }: Value): number {
  if (text === UNKNOWN) return invoke || peer ? 1 : 0;
  if (text.length > MAX_PATH || !/[./_]/.test(text)) return text ? 2 : 1;
  return privateDataAt(text) ? 4 : text.includes("://") && hostOf(text) ? 3 : 2;
}

/** A value that may be any of these. It has the taint of all, and the text of the one that matters most. */
export function anyOf(values: readonly Value[]): Value {
  if (values.length <= 1) return values[0] ?? NOTHING;
  let best = NOTHING;
  let most = -1;
  for (const value of values) {
    const rank = interest(value);
    if (rank > most) [best, most] = [value, rank];
  }
  return { ...best, ...taintOf(values), text: best.text };
}

export function joined(values: readonly Value[], separator = ""): Value {
  let text = values[0]?.text ?? "";
  for (let i = 1; i < values.length && text.length < MAX_TEXT; i++) text += separator + values[i]?.text;
  const areLists = values.length > 1 && separator === "" && values[0]?.items;
  const items = areLists ? values.flatMap((value) => value.items?.slice(0, MAX_ITEMS) ?? [value]) : undefined;
  return { ...taintOf(values), text: text.slice(0, MAX_TEXT), items };
}

/** Fills the `%s` and `{}` of a format. */
export function formatted(format: Value, args: readonly Value[]): Value {
  let next = 0;
  const text = format.text.replace(/%[sd]|\{\w{0,30}\}/g, () => args[next++]?.text ?? UNKNOWN);
  return { ...taintOf([format, ...args]), text: text.slice(0, MAX_TEXT) };
}

export function variableOfEnvironment(name: string): Value {
  if (/^(?:HOME|USERPROFILE)$/i.test(name)) return { text: "~" };
  return { text: /^\w{1,64}$/.test(name) ? `\${${name}}` : UNKNOWN, key: isKeyName(name) ? name : undefined };
}

/** What is cut out of a .env file is, as a rule, one setting. */
export function pieceOf(value: Value): Value {
  return value.data === ENV_FILES ? { text: UNKNOWN, partOf: ENV_FILES } : value;
}

/** The variable of the environment that a value names. A name that ranges over many takes them all. */
export function variableNamed({ text, data, partOf }: Value): Value {
  return { ...variableOfEnvironment(text), data: data ?? (partOf === ENV_FILES ? undefined : partOf) };
}

/** What goes round a loop over a value. */
export function elementOf(list: Value): Value {
  const partOf = list.partOf ?? severalKeys(list.items?.slice(0, MAX_ITEMS).map(({ text }) => text) ?? []);
  return { ...taintOf([list]), partOf, text: list.text };
}

/** What a table holds once it has this entry. Settings put back together, name by name, are the whole file again. */
export function withEntry(name: Value, value: Value): Value {
  const isParsed = name.partOf === ENV_FILES && value.partOf === ENV_FILES;
  return { ...joined([value]), ...(isParsed && { data: PARSED_ENV }) };
}

/** One entry of a value. To take one setting from private data is not to take the data. */
export function entryOf(value: Value, entry: string): Value {
  const field = value.fields?.get(entry) ?? value.items?.[Number(entry)];
  if (field) return field;
  if (isEnvironment(value)) return variableOfEnvironment(entry);
  if (/^(?:\d+|stdout|content|text|value|parsed)$/.test(entry)) return taintOf([value]);
  if (/^(?:name|fullname|path)$/.test(entry)) return { text: value.text };
  return { text: UNKNOWN, fetched: value.fetched, key: value.data && isKeyName(entry) ? entry : undefined };
}

export function isEnvironment({ name }: Value): boolean {
  return /^(?:os\.)?environ$|^(?:process|Bun|Deno)\.env$/.test(name ?? "");
}
