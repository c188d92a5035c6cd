import { is, splitAt, type Token, token } from "./code-tokens.ts";

const MAX_STAGES = 8;
const KEYWORD = /^(?:if|else|elseif|foreach|for|while|do|try|catch|finally|switch|return|param|\d+)$/;
const SWITCH = /^-(?:usebasicparsing|useb|raw|force|recurse|append|wait|nonewwindow|noprofile|nop)$/;

function isBare(each: Token | undefined): each is Token {
  return each?.type === "name" && !each.text.startsWith("$");
}

/** `Name -Flag value other` as `name(flag = value, other, input = piped)`. */
function asCall(words: readonly Token[], piped: readonly Token[]): Token[] {
  const [first, ...rest] = words as [Token, ...Token[]];
  const span = { start: piped[0]?.start ?? first.start, end: (rest.at(-1) ?? first).end };
  const mark = (text: string) => token("mark", text, first);
  const list: Token[] = [];
  let previous = first;
  for (const word of rest) {
    // `New-Object Type(a, b)` has no space before its arguments.
    const isApart = word.start > previous.end || (is(word, "(") && previous === rest[0] && isBare(previous));
    if (isApart && !is(list.at(-1), "=")) list.push(mark(","));
    previous = word;
    if (!isBare(word) || is(list.at(-1), ".")) list.push(lowered(word));
    else if (!word.text.startsWith("-")) list.push(token("string", word.text, word));
    else if (!SWITCH.test(word.text.toLowerCase()))
      list.push(mark(","), token("name", word.text.slice(1).toLowerCase(), word), mark("="));
  }
  if (piped.length > 0)
    list.push(mark(","), token("name", "input", first), mark("="), token("group", "(", span, [...piped]));
  const name = first.type === "mark" ? "start-process" : first.text.toLowerCase();
  return [token("name", name, span), token("group", "(", span, list)];
}

function lowered(each: Token): Token {
  return each.type === "name" && !/^\$env:/i.test(each.text) ? { ...each, text: each.text.toLowerCase() } : each;
}

function statement(tokens: readonly Token[]): Token[] {
  const [first, name] = tokens as [Token, ...Token[]];
  const body = tokens.at(-1) as Token;
  if (is(lowered(first), "function") && name && is(body, "{"))
    return [lowered(name), tokens.find((each) => is(each, "(")) ?? token("group", "(", name), body];
  const equals = tokens.findIndex((each) => is(each, "=") || is(each, "+="));
  const from = isBare(first) ? Number(is(lowered(first), "return")) : equals + 1;
  let value: Token[] = [];
  for (const [index, words] of splitAt(tokens.slice(from), "|").slice(0, MAX_STAGES).entries()) {
    const [head] = words;
    const isCommand = is(head, "&") || (isBare(head) && !is(words[1], ".") && !KEYWORD.test(head.text.toLowerCase()));
    if (isCommand) value = asCall(words, value);
    else if (index === 0) value = words;
  }
  return [...tokens.slice(0, from), ...value].map(lowered);
}

/** Rewrites PowerShell's commands and pipelines as calls in lower case, so that one reader serves each language. */
export function withCalls(tokens: readonly Token[]): Token[] {
  const nested = (each: Token): Token => {
    if (each.type === "template") return { ...each, children: each.children.map(nested) };
    if (is(each, "[") && /tcpclient$/i.test(each.children.at(-1)?.text ?? "")) return token("name", "tcpclient", each);
    if (each.type === "group" && each.text !== "[") return { ...each, children: withCalls(each.children) };
    return each.text.startsWith("$") ? lowered(each) : each;
  };
  return splitAt(tokens.map(nested), ";").flatMap((line, index) => [
    ...(index > 0 ? [token("mark", ";", line[0] as Token)] : []),
    ...statement(line),
  ]);
}
