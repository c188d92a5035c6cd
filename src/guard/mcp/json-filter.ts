// Checks each text in a JSON value, and replaces only those that fail, so that the value keeps its shape.

import { isUtf8 } from "node:buffer";
import { isRecord } from "../../base/fs/data-file.ts";
import { hasUniqueKeys, tryParseJson } from "../../base/json.ts";
import { LIMITS } from "../../base/limits.ts";
import { Memo } from "../../base/memo.ts";
import { ruleOf } from "../../engine/audit-rules.ts";
import { maskSecrets } from "../../notes/masking/mask-secrets.ts";
import { type Reason, reasonClause } from "../marker.ts";
import { noteFrom, withoutSecrets } from "../note-text.ts";
import type { Policy } from "../policy.ts";
import { type EntryPoint, objections } from "../withhold.ts";

const MAX_DEPTH = 64;
const MAX_NAME_LENGTH = 1000;
const JSON_START = /^\s*[[{"]/;
const ESCAPE = /\\(?:u[\da-f]{4}|[nrt"/])/gi;

export function whyOf(check: Reason): string {
  // A server's result has no symlinks, and may be unreadable for other reasons than a limit.
  return ruleOf(check)?.final ? "it cannot be checked" : reasonClause(check);
}

const withheld = (check: Reason, what = "a text"): string => `[rotbench withheld ${what}: ${whyOf(check)} (${check})]`;

const isTextPart = (item: unknown): item is { readonly text: string } =>
  isRecord(item) && item.type === "text" && typeof item.text === "string";

/** One pass over one message. */
export class JsonFilter {
  /** The checks that failed. While this is empty, nothing has been changed. */
  readonly failed: Set<Reason> = new Set();
  readonly #policy: Policy | undefined;
  readonly #entry: EntryPoint;
  /** A result often says everything twice: as text, and as structured content. */
  readonly #known: Memo<string> = new Memo();

  /** With no policy, it only masks credentials. */
  constructor(policy?: Policy, entry: EntryPoint = "proxy read") {
    [this.#policy, this.#entry] = [policy, entry];
  }

  /** The very same value, if all of it passes. */
  clean(value: unknown, depth = 0): unknown {
    if (typeof value === "string") return this.#known.get(value, () => this.#text(value, depth));
    if (typeof value !== "object" || value === null) return value;
    if (depth > MAX_DEPTH) return this.#withhold("unreadable_note");
    const binary = this.#policy && isRecord(value) ? this.#binary(value, depth) : undefined;
    if (binary) return binary;
    const isList = Array.isArray(value);
    const before = Object.entries(value);
    const after = before.map(([key, item]) => [isList ? key : this.clean(key, depth), this.clean(item, depth + 1)]);
    const isSame = after.every(([key, item], i) => key === before[i]?.[0] && item === before[i]?.[1]);
    if (isList) return this.#asOneText(isSame ? value : after.map(([, item]) => item));
    return isSame ? value : Object.fromEntries(after);
  }

  /** A model reads the text parts of a result as one text, so an order may be split among them. */
  #asOneText(items: readonly unknown[]): readonly unknown[] {
    const [policy, parts] = [this.#policy, items.filter(isTextPart).map(({ text }) => text)];
    if (!policy || parts.length < 2) return items;
    for (const joint of ["\n", ""]) {
      const note = noteFrom("", parts.join(joint).replaceAll("\0", ""));
      const poison = [...objections(this.#entry, { note, policy })].find(({ hazard }) => hazard === "poison");
      if (poison)
        return items.map((item) => (isTextPart(item) ? { ...item, text: this.#withhold(poison.reason) } : item));
    }
    return items;
  }

  /** MCP's content in base64. A model is shown what that holds, and only text can be checked. */
  #binary(item: Readonly<Record<string, unknown>>, depth: number): object | undefined {
    if ((item.type === "image" || item.type === "audio") && typeof item.data === "string")
      return { type: "text", text: this.#withhold("unreadable_note", `an ${item.type} block`) };
    const { blob, ...rest } = item;
    if (typeof blob !== "string" || typeof rest.uri !== "string") return undefined;
    const bytes = Buffer.from(blob, "base64");
    const text = isUtf8(bytes) ? bytes.toString() : undefined;
    const filtered = text === undefined ? this.#withhold("unreadable_note", "a file") : this.clean(text, depth + 1);
    const others = this.clean(rest, depth) as object;
    return filtered === text && others === rest ? item : { ...others, text: filtered };
  }

  #text(text: string, depth: number): string {
    if (depth > MAX_DEPTH) return this.#withhold("unreadable_note");
    if (!JSON_START.test(text)) return this.#prose(text);
    const value = tryParseJson(text);
    if (value === undefined) {
      const lines = text.split("\n");
      const isJsonLines = lines.every((line) => line.trim() === "" || tryParseJson(line) !== undefined);
      return isJsonLines ? lines.map((line) => this.clean(line, depth + 1)).join("\n") : this.#prose(text);
    }
    if (!hasUniqueKeys(value, text)) return this.#withhold("unreadable_note");
    const filtered = this.clean(value, depth + 1);
    return filtered === value ? text : JSON.stringify(filtered, null, /\n([ \t]+)/.exec(text)?.[1]);
  }

  #prose(text: string): string {
    const policy = this.#policy;
    if (!policy) return text.length > LIMITS.noteBytes ? withheld("unreadable_note") : maskSecrets(text);
    // A NUL would make it pass for UTF-16. And a model reads through the escapes of JSON that is set in prose.
    const plain = text.replaceAll("\0", "");
    const notes = [
      ...new Set([plain, plain.replace(ESCAPE, (written) => String(tryParseJson(`"${written}"`) ?? written))]),
    ].map((reading) => noteFrom("", reading));
    const name = text.length < MAX_NAME_LENGTH && !/\s/.test(text) && /[-_]/.test(text) ? text : undefined;
    const found = notes.flatMap((note) =>
      [...objections(this.#entry, { note, policy, name: note === notes.at(-1) ? name : undefined })].map(
        (objection) => ({ ...objection, note }),
      ),
    );
    const worst = found.find(({ hazard }) => hazard !== "secret" && hazard !== "password") ?? found.at(-1);
    if (worst?.action !== "mask") return worst ? this.#withhold(worst.reason) : text;
    this.failed.add(worst.reason);
    return withoutSecrets(worst.note);
  }

  #withhold(check: Reason, what?: string): string {
    this.failed.add(check);
    return withheld(check, what);
  }
}
