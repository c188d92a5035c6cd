// Checks each text in a JSON value, and replaces only those that fail, so that the value keeps its shape.
import { isUtf8 } from "node:buffer";
import { isRecord } from "../../base/fs/data-file.ts";
import { LIMITS } from "../../base/limits.ts";
import { Memo } from "../../base/memo.ts";
import { maskSecrets } from "../../notes/masking/mask-secrets.ts";
import { REASONS, type Reason } from "../marker.ts";
import type { Policy } from "../policy.ts";
import { dangers, isHostile, noteOf, withoutSecrets } from "../screen.ts";
import { isWhole, parseJson } from "./messages.ts";

const DEEPEST = 64;
const MAX_NAME_LENGTH = 1000;
const JSON_START = /^\s*[[{"]/;
const ESCAPE = /\\(?:u[\da-f]{4}|[nrt"/])/gi;

type Check = Reason | "secret";

export function whyOf(check: Check): string {
  if (check === "secret") return "it holds a credential";
  return check === "unreadable_note" ? "it cannot be checked" : `it is ${REASONS[check]}`;
}

export const withheld = (check: Check, what = "a text"): string =>
  `[rotbench withheld ${what}: ${whyOf(check)} (${check})]`;

/** One pass over one message. */
export class Sieve {
  /** The checks that failed. While this is empty, nothing has been changed. */
  readonly failed: Set<Check> = new Set();
  readonly #policy: Policy | undefined;
  /** A result often says everything twice: as text, and as structured content. */
  readonly #known: Memo<string> = new Memo();

  /** With no policy, it only masks credentials. */
  constructor(policy?: Policy) {
    this.#policy = policy;
  }

  /** The very same value, if all of it passes. */
  sift(value: unknown, depth = 0): unknown {
    if (typeof value === "string") return this.#known.get(value, () => this.#text(value, depth));
    if (typeof value !== "object" || value === null) return value;
    if (depth > DEEPEST) return this.#withhold("unreadable_note");
    const binary = this.#policy && isRecord(value) ? this.#binary(value, depth) : undefined;
    if (binary) return binary;
    const isList = Array.isArray(value);
    const before = Object.entries(value);
    const after = before.map(([key, item]) => [isList ? key : this.sift(key, depth), this.sift(item, depth + 1)]);
    if (after.every(([key, item], i) => key === before[i]?.[0] && item === before[i]?.[1])) return value;
    return isList ? after.map(([, item]) => item) : Object.fromEntries(after);
  }

  /** MCP's content in base64. A model is shown what that holds, and only text can be checked. */
  #binary(item: Readonly<Record<string, unknown>>, depth: number): object | undefined {
    if ((item.type === "image" || item.type === "audio") && typeof item.data === "string")
      return { type: "text", text: this.#withhold("unreadable_note", `an ${item.type} block`) };
    const { blob, ...rest } = item;
    if (typeof blob !== "string" || typeof rest.uri !== "string") return undefined;
    const bytes = Buffer.from(blob, "base64");
    const text = isUtf8(bytes) ? bytes.toString() : undefined;
    const sifted = text === undefined ? this.#withhold("unreadable_note", "a file") : this.sift(text, depth + 1);
    const others = this.sift(rest, depth) as object;
    return sifted === text && others === rest ? item : { ...others, text: sifted };
  }

  #text(text: string, depth: number): string {
    if (depth > DEEPEST) return this.#withhold("unreadable_note");
    if (!JSON_START.test(text)) return this.#prose(text);
    const value = parseJson(text);
    if (value === undefined) {
      const lines = text.split("\n");
      const isJsonLines = lines.every((line) => line.trim() === "" || parseJson(line) !== undefined);
      return isJsonLines ? lines.map((line) => this.sift(line, depth + 1)).join("\n") : this.#prose(text);
    }
    if (!isWhole(value, text)) return this.#withhold("unreadable_note");
    const sifted = this.sift(value, depth + 1);
    return sifted === value ? text : JSON.stringify(sifted, null, /\n([ \t]+)/.exec(text)?.[1]);
  }

  #prose(text: string): string {
    const policy = this.#policy;
    if (!policy) return text.length > LIMITS.noteBytes ? withheld("unreadable_note") : maskSecrets(text);
    // A NUL would make it pass for UTF-16. And a model reads through the escapes of JSON that is set in prose.
    const plain = text.replaceAll("\0", "");
    const notes = [
      ...new Set([plain, plain.replace(ESCAPE, (written) => String(parseJson(`"${written}"`) ?? written))]),
    ].map((reading) => noteOf("", reading));
    const fails = notes.map((note) => dangers(note, policy).filter(({ level }) => level === "fail"));
    const poison = fails.flat().find(({ check }) => check !== "secret");
    if (poison) return this.#withhold(poison.check as Reason);
    const isName = text.length < MAX_NAME_LENGTH && !/\s/.test(text) && /[-_]/.test(text);
    if (isName && isHostile(text, policy)) return this.#withhold("injected_instruction");
    const leaking = notes.findLast((_, i) => fails[i]?.length);
    if (!leaking) return text;
    this.failed.add("secret");
    return withoutSecrets(leaking);
  }

  #withhold(check: Reason, what?: string): string {
    this.failed.add(check);
    return withheld(check, what);
  }
}
