import { load } from "../../base/lazy.ts";
import type { LineOf } from "./record.ts";

/** Past this, code that walks a value could overflow the stack. */
const MAX_DEPTH = 256;

export interface Json {
  readonly value: unknown;
  readonly lineOf: LineOf;
}

type Parsed = Json | { readonly why: string; readonly line: number };

/** JSON, with the line of each list item. Unlike `JSON.parse`, it keeps a number that is too long for a double, as text. */
export function parseJson(text: string, firstLine = 1): Parsed {
  const { printParseErrorCode, visit } = load<typeof import("jsonc-parser")>("jsonc-parser");
  const lines = new Map<readonly unknown[], number[]>();
  const top: unknown[] = [];
  const open: (unknown[] | Record<string, unknown>)[] = [top];
  let key = "";
  let error: { why: string; line: number } | undefined;
  const fail = (why: string, line: number): never => {
    error = { why, line: firstLine + line };
    throw error;
  };
  const put = (value: unknown, line: number): void => {
    const parent = open.at(-1) ?? top;
    if (Array.isArray(parent)) {
      parent.push(value);
      lines.get(parent)?.push(firstLine + line);
    } else parent[key] = value;
  };
  const begin = (value: unknown[] | Record<string, unknown>, line: number): void => {
    put(value, line);
    if (open.push(value) > MAX_DEPTH) fail("it is nested too deeply", line);
    if (Array.isArray(value)) lines.set(value, []);
  };
  try {
    visit(
      text,
      {
        // With no prototype, `__proto__` is a key like any other.
        onObjectBegin: (_offset, _length, line) => begin(Object.create(null), line),
        onArrayBegin: (_offset, _length, line) => begin([], line),
        onObjectEnd: () => void open.pop(),
        onArrayEnd: () => void open.pop(),
        onObjectProperty(name) {
          key = name;
        },
        onLiteralValue: (value, offset, length, line) =>
          put(
            typeof value === "number" && Math.abs(value) > Number.MAX_SAFE_INTEGER
              ? text.slice(offset, offset + length)
              : value,
            line,
          ),
        onError(code, _offset, _length, line) {
          const cause = printParseErrorCode(code)
            .replace(/\B[A-Z]/g, " $&")
            .toLowerCase();
          fail(`it is not valid JSON (${cause})`, line);
        },
      },
      { allowTrailingComma: true },
    );
  } catch (thrown) {
    if (!error) throw thrown;
    return error;
  }
  return { value: top[0], lineOf: (list, index) => lines.get(list)?.[index] };
}
