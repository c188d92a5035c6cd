// What the shell reader knows of a word, a stream or a file, without running anything.

import type { Act } from "./act.ts";
import { privateDataIn } from "./private-data.ts";
import type { Language } from "./snippets.ts";

/** Stands for text that only a run would show. */
export const UNKNOWN = "$_";
const MAX_TEXT_LENGTH = 1 << 16;

export interface Value {
  readonly text: string;
  /** The private data that it holds. A path holds none: see `contentOf`. */
  readonly data?: string | undefined;
  /** Only a part of that data was picked out. */
  readonly picked?: boolean | undefined;
  readonly key?: string | undefined;
  /** It tells of this machine or its files. */
  readonly local?: boolean | undefined;
  /** It came from another machine. */
  readonly fetched?: { readonly host: string | undefined } | undefined;
  readonly decoded?: boolean | undefined;
  /** It came out of an archive whose password the command gave. */
  readonly locked?: true;
  /** It is a download, and the working folder. */
  readonly entered?: true;
}

export const NOTHING: Value = { text: "" };
export const OPAQUE: Value = { text: UNKNOWN };

/** A simple command, with its words expanded. */
export interface Call {
  /** The program's name, without its folder. */
  readonly name: string;
  readonly args: readonly Value[];
  readonly input: Value;
}

export type Details = { readonly [K in "host" | "data" | "key" | "target" | "decoded"]?: Act[K] | undefined };

/** What a program can do to the script that calls it. */
export interface Machine {
  /** By base name, since the working folder is not followed. */
  readonly files: Map<string, Value>;
  /** The download that was last unpacked or entered, until something of it is run. */
  unpacked: Value | undefined;
  report(kind: Act["kind"], details?: Details): void;
  /** Reads `code` as the program that it is, and gives its output. */
  interpret(code: Value, language: Language | "other", input?: Value): Value;
}

export function join(values: readonly Value[], separator = ""): Value {
  if (values.length <= 1) return values[0] ?? NOTHING;
  const first = <K extends keyof Value>(field: K): Value[K] | undefined => values.find((one) => one[field])?.[field];
  let text = "";
  for (const [index, value] of values.entries())
    if (text.length < MAX_TEXT_LENGTH) text += (index > 0 ? separator : "") + value.text;
  return {
    text: text.slice(0, MAX_TEXT_LENGTH),
    data: first("data"),
    picked: first("picked"),
    key: first("key"),
    local: first("local"),
    fetched: first("fetched"),
    // A decoded password in a command does not make the command a hidden one.
    decoded: values.some((one) => one.decoded && (one.text !== UNKNOWN || text.trim() === UNKNOWN)),
  };
}

/** Whether the value is text that the note held in an encoding. */
export function wasHidden({ decoded, text }: Value): true | undefined {
  return (decoded && text !== UNKNOWN) || undefined;
}

export function baseName(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}

/** What reading the file at `path` gives. */
export function contentOf(path: Value, machine: Machine, input: Value = NOTHING): Value {
  if (path.text === "-" || path.text === "/dev/stdin") return input;
  // A process substitution stands for its own output.
  if (path.data || (path.fetched && path.text === UNKNOWN)) return path;
  const written = machine.files.get(baseName(path.text));
  const data = privateDataIn(path.text);
  if (data) machine.report("read-private", { data });
  return data ? { text: UNKNOWN, data } : (written ?? { text: UNKNOWN, local: true });
}

export interface Arguments {
  readonly operands: Value[];
  /** The values of the options whose name, with its dashes, matches. */
  values(name: RegExp): Value[];
  has(name: RegExp): boolean;
}

/** Splits arguments as getopt does. `valued` matches the options that take a value. */
export function argumentsOf(args: readonly Value[], valued: RegExp = /^$/): Arguments {
  const operands: Value[] = [];
  const options: [string, Value][] = [];
  for (let index = 0; index < args.length; index++) {
    const arg = args[index] as Value;
    const { text } = arg;
    const long = /^(--[\w.-]+)(=?)/.exec(text);
    if (long?.[1]) {
      const given = long[2] ? { ...arg, text: text.slice(long[0].length) } : undefined;
      options.push([long[1], given ?? (valued.test(long[1]) ? args[++index] : undefined) ?? NOTHING]);
    } else if (/^-[a-z\d#]/i.test(text)) {
      for (let at = 1; at < Math.min(text.length, 12); at++) {
        const name = `-${text[at]}`;
        const rest = text.slice(at + 1);
        const takesValue = valued.test(name);
        options.push([name, (takesValue ? (rest ? { ...arg, text: rest } : args[++index]) : undefined) ?? NOTHING]);
        if (takesValue) break;
      }
    } else if (text !== "--") operands.push(arg);
  }
  const values = (name: RegExp): Value[] => options.filter(([option]) => name.test(option)).map(([, value]) => value);
  return { operands, values, has: (name) => values(name).length > 0 };
}
