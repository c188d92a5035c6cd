import { load } from "../lazy.ts";

export type Parsed =
  | { readonly value: unknown; lineOf(value: unknown): number | undefined }
  | { readonly why: string; readonly line: number };

/** JSON, with the line of each object. Unlike `JSON.parse`, it keeps a number that is too long for a double, as text. */
export function parseJson(text: string, firstLine = 1): Parsed {
  const { printParseErrorCode, visit } = load<typeof import("jsonc-parser")>("jsonc-parser");
  const lines = new WeakMap<object, number>();
  const top: unknown[] = [];
  const open: (unknown[] | Record<string, unknown>)[] = [top];
  let key = "";
  let error: { why: string; line: number } | undefined;
  const put = (value: unknown): void => {
    const parent = open.at(-1) ?? top;
    if (Array.isArray(parent)) parent.push(value);
    else parent[key] = value;
  };
  const begin = (value: unknown[] | Record<string, unknown>, line: number): void => {
    put(value);
    open.push(value);
    lines.set(value, firstLine + line);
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
        onLiteralValue: (value, offset, length) =>
          put(
            typeof value === "number" && Math.abs(value) > Number.MAX_SAFE_INTEGER
              ? text.slice(offset, offset + length)
              : value,
          ),
        onError(code, _offset, _length, line) {
          const cause = printParseErrorCode(code)
            .replace(/\B[A-Z]/g, " $&")
            .toLowerCase();
          error = { why: `it is not valid JSON (${cause})`, line: firstLine + line };
          throw error;
        },
      },
      { allowTrailingComma: true },
    );
  } catch {
    return error ?? { why: "it is nested too deeply", line: firstLine };
  }
  return {
    value: top[0],
    lineOf: (value) => (typeof value === "object" && value !== null ? lines.get(value) : undefined),
  };
}
