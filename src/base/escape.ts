// Controls, line and paragraph separators, direction overrides, invisible tags and bytes that were not UTF-8.
const UNSAFE = /[\p{Cc}\p{Cs}\u2028\u2029\u200b\u202a-\u202e\u2060-\u2069\ufeff\u{e0000}-\u{e007f}]/gu;
/** In JSON each of those opens with one of these, which are far quicker to search for. */
const MAY_BE_UNSAFE = /[\x7f-\x9f\u200b\u2028-\u202e\u2060-\u2069\ufeff\udb40]/;
/** GitHub obeys `##[name]` anywhere in a line, Azure `##vso[name]` and TeamCity `##teamcity[name]`. */
const INLINE_COMMAND = /(##(?:vso|teamcity)?)\[/gi;
/** GitHub trims a line before it looks for `::name::`. */
const LINE_COMMAND = /^([^\S\n\r]*):(?=:)/gm;
const NAMED: Readonly<Record<string, string>> = { "\n": "\\n", "\r": "\\r", "\t": "\\t" };
const ENTITIES: Readonly<Record<string, string>> = {
  "&": "&amp;",
  "<": "&lt;",
  ">": "&gt;",
  '"': "&quot;",
  "'": "&#39;",
};

/** Makes vault text safe to print: one line, with nothing that a terminal would act on or hide. */
export function printable(text: string): string {
  return text.replace(UNSAFE, (character) => {
    const code = character.codePointAt(0) as number;
    const isByte = code < 0x100 || (code >= 0xdc80 && code <= 0xdcff);
    return (
      NAMED[character] ?? (isByte ? `\\x${(code & 0xff).toString(16).padStart(2, "0")}` : `\\u{${code.toString(16)}}`)
    );
  });
}

/** Escapes the bracket in a way that a double-quoted YAML string decodes again. */
export function withoutInlineCommands(text: string): string {
  return text.replace(INLINE_COMMAND, "$1\\x5b");
}

/** Escapes whatever a CI runner would take for a command. The output of `printableJson` and `markupText` is unchanged. */
export function withoutCommands(text: string): string {
  return withoutInlineCommands(text).replace(LINE_COMMAND, "$1\\x3a");
}

/** JSON that is also safe on a terminal and in a CI log. `JSON.stringify` leaves C1 controls and direction overrides raw. */
export function printableJson(value: unknown, indent?: number): string {
  const escapeUnit = (unit: string): string => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`;
  const json = JSON.stringify(value, null, indent).replace(INLINE_COMMAND, "$1\\u005b");
  if (!MAY_BE_UNSAFE.test(json)) return json;
  return json.replace(UNSAFE, (character) =>
    character === "\n" ? character : character.split("").map(escapeUnit).join(""),
  );
}

/** Vault text for XML or HTML, in an element or a quoted attribute. */
export function markupText(text: string): string {
  return printable(text)
    .replace(/[\ufffe\uffff]/g, "\ufffd")
    .replace(/[&<>"']/g, (mark) => ENTITIES[mark] ?? mark)
    .replace(INLINE_COMMAND, "$1&#91;")
    .replace(LINE_COMMAND, "$1&#58;");
}
