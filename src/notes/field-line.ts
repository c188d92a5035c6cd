import { collapseSpace, foldWords } from "../base/compare.ts";
import { isDateLike } from "../base/dates.ts";
import type { Span } from "../base/span.ts";

/** A `field: value`. */
export interface FieldLine {
  readonly name: string;
  /** The form in which two names are compared. */
  readonly key: string;
  readonly value: Span;
}

const LABEL = /^([^:：]{1,200})([:：])/;
const MARKUP = /\*+|`|^__|__$|<\/?(?:b|strong|i|em)>|\\(?=[_-])/g;
const NAME = /^[\p{L}\p{N}_][\p{L}\p{M}\p{N}\p{Pd}\p{Join_Control} _]*$/u;
const OPENING_EMPHASIS = /^(?:\*{1,3}|__|<(b|strong)>)/;
const STARTS_WITH_DATE = /^[*_`[]{0,2}\d{4}([-/])(?:0?[1-9]|1[0-2])\1\d/;

export function fieldKey(name: string): string {
  return foldWords(name.replace(/[\p{Pd}_ ]+/gu, " ").trim());
}

function labelOf(written: string): string {
  return collapseSpace(written.replace(MARKUP, ""));
}

/** Whether an item opens with a date, in any of the ways that people write one. */
export function isDated(text: string): boolean {
  return STARTS_WITH_DATE.test(text) || isDateLike(labelOf(LABEL.exec(text)?.[1] ?? ""));
}

/** Where the value lies. Emphasis that opens the label may close after the colon, or after the value. */
function valueSpan(text: string, label: string): Span {
  const [opening, tag] = OPENING_EMPHASIS.exec(label) ?? [];
  const closing = tag ? `</${tag}>` : opening;
  const start = label.length + 1;
  if (!closing || label.includes(closing, opening?.length)) return { start, end: text.length };
  if (text.startsWith(closing, start)) return { start: start + closing.length, end: text.length };
  return { start, end: text.length - (text.endsWith(closing) ? closing.length : 0) };
}

export function readFieldLine(text: string): FieldLine | undefined {
  const [, label = "", colon] = LABEL.exec(text) ?? [];
  const name = labelOf(label);
  if (!NAME.test(name) || isDated(text)) return undefined;
  const { start, end } = valueSpan(text, label);
  const rest = text.slice(start, end);
  const value = rest.trimStart();
  // Without a space after it, the colon may be part of a URL, a drive, a clock time or a name such as std::vec.
  const mayBeOtherwise = name.includes(" ") || /^[/\\:]/.test(value) || /^\d+$/.test(name);
  if (value === "" || (value === rest && colon === ":" && mayBeOtherwise)) return undefined;
  return { name, key: fieldKey(name), value: { start: end - value.length, end } };
}
