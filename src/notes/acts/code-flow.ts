import type { Span } from "../../base/span.ts";
import {
  holder,
  importsIn,
  KEYWORD,
  loopVariables,
  MAX_NAME,
  namesIn,
  newScope,
  parametersOf,
  type Scope,
} from "./code-scope.ts";
import { type CodeLanguage, is, splitAt, type Token } from "./code-tokens.ts";
import {
  anyOf,
  type Call,
  elementOf,
  entryOf,
  formatted,
  isEnvironment,
  joined,
  MAX_ITEMS,
  MAX_TEXT,
  NOTHING,
  pieceOf,
  severalKeys,
  taintOf,
  UNKNOWN,
  type Value,
  variableNamed,
  variableOfEnvironment,
  withEntry,
} from "./code-value.ts";
import { ENVIRONMENT } from "./private-data.ts";

const MAX_DEPTH = 8;
const ADDS = /^(?:append|extend|update|push|add|set|attach|set_content|write|writestr|setdefault)$/;

/**
 * Follows values through one file, and hands each call of a library to `onCall`.
 * A variable keeps every taint that it ever had, and a pass reads each token once, so the work is linear.
 */
export class Flow {
  readonly #top = newScope();
  readonly #scopes = new Map<Token, Scope>();
  readonly #unread = new Map<Token, () => void>();
  readonly #language: CodeLanguage;
  readonly #onCall: (call: Call) => Value;
  #depth = 0;
  /** The class whose methods are being defined. */
  #class = "";

  constructor(language: CodeLanguage, onCall: (call: Call) => Value) {
    this.#language = language;
    this.#onCall = onCall;
  }

  pass(tokens: readonly Token[]): void {
    for (const line of splitAt(tokens, ";")) this.#statement(line, this.#top);
    for (const read of this.#unread.values()) read();
  }

  #assign(scope: Scope, name: string, value: Value): void {
    const old = scope.variables.get(name);
    const text = value.text === UNKNOWN && old ? old.text : value.text;
    scope.variables.set(name, { ...value, ...taintOf([value, old]), text, peer: value.peer ?? old?.peer });
  }

  /** Something was put into the variable, so that it is no longer known part by part. */
  #grow(scope: Scope, name: string, value: Value): void {
    const { variables } = holder(scope, name) ?? this.#top;
    const old = variables.get(name) ?? { text: UNKNOWN, name };
    const text = old.text === UNKNOWN && !old.name ? value.text : old.text;
    variables.set(name, { ...old, ...taintOf([old, value]), text, peer: old.peer ?? value.peer });
  }

  #statement(tokens: readonly Token[], scope: Scope): Value {
    const [first] = tokens;
    if (is(first, "from") || is(first, "import")) {
      for (const [local, name] of importsIn(tokens)) this.#assign(scope, local, this.#named(NOTHING, name));
      return NOTHING;
    }
    const equals = tokens.findIndex((each) => is(each, "=") || is(each, "+="));
    const value = this.#expression(tokens.slice(equals + 1), scope);
    if (equals < 0) return value;
    const colon = tokens.slice(0, equals).findLastIndex((each) => is(each, ":"));
    const isGuarded = colon > 0 && /^(?:if|elif|else|try|with|for|while|except)$/.test(first?.text ?? "");
    if (isGuarded) this.#expression(tokens.slice(0, colon), scope);
    const targets = tokens.slice(isGuarded ? colon + 1 : 0, equals).filter(({ text }) => !KEYWORD.test(text));
    const [target, next, member] = targets;
    if (!target) return value;
    const isLocal = this.#language === "python" || KEYWORD.test(first?.text ?? "");
    const home = isLocal ? scope : (holder(scope, target.text) ?? scope);
    if (target.type === "group")
      for (const name of namesIn(target.children)) this.#assign(home, name, this.#member(value, name));
    else if (/^(?:self|this)$/.test(target.text) && member && !is(targets[3], "["))
      this.#assign(this.#top, `.${member.text}`, value);
    else if (is(next, ".") || is(next, "[")) this.#store(targets, value, scope);
    else if (is(tokens[equals], "+="))
      this.#assign(home, target.text, joined([this.#variable(target.text, scope), value]));
    else for (const name of namesIn(is(next, ":") ? [target] : targets)) this.#assign(home, name, value);
    return NOTHING;
  }

  /** Reads an assignment to a member or an entry. */
  #store(targets: readonly Token[], value: Value, scope: Scope): void {
    const [target, , member] = targets as [Token, ...Token[]];
    const last = targets.at(-1) as Token;
    // Setting a variable of the environment leaves the library that holds it as it was.
    if (/^(?:environ|env)$/.test(member?.text ?? "") && /^_?(?:os|process)$/.test(target.text)) return;
    const index = is(last, "[") ? this.#expression(last.children, scope) : NOTHING;
    this.#grow(scope, /^(?:self|this)$/.test(target.text) ? `.${member?.text}` : target.text, withEntry(index, value));
  }

  #named(value: Value, name: string): Value {
    const named = { ...value, name: name.slice(-MAX_NAME) };
    return isEnvironment(named) ? { ...named, data: ENVIRONMENT } : named;
  }

  #variable(name: string, scope: Scope): Value {
    if (/^\$env:/i.test(name)) return variableOfEnvironment(name.slice(5));
    if (name === "$home" || name === "$profile") return { text: name === "$home" ? "~" : "~/.profile" };
    return holder(scope, name)?.variables.get(name) ?? { text: /^\d+$/.test(name) ? name : UNKNOWN, name };
  }

  #member(value: Value, member: string): Value {
    const isOwn = value.name === "self" || value.name === "this";
    const own = isOwn ? this.#top.variables.get(`.${member}`) : value.fields?.get(member);
    return own ?? this.#named({ ...entryOf(value, member), peer: value.peer }, `${value.name ?? ""}.${member}`);
  }

  /** A function's body is read at its first call in a pass, or else at the end of the pass. */
  #function(head: Token, body: readonly Token[], outer: Scope): Value {
    if (outer.depth > MAX_DEPTH) return NOTHING;
    const scope = this.#scopes.get(head) ?? newScope(outer);
    this.#scopes.set(head, scope);
    const declared = parametersOf(head);
    const parameters = declared.map(([name]) => name);
    for (const [name, fallback] of declared) {
      if (!scope.variables.has(name)) scope.variables.set(name, { text: UNKNOWN, name });
      const given = this.#expression(fallback, outer);
      if (given.data || /[./]/.test(given.text)) this.#assign(scope, name, given);
    }
    this.#unread.set(head, () => {
      this.#unread.delete(head);
      this.#depth++;
      const [block] = body;
      if (block && is(block, "{")) for (const line of splitAt(block.children, ";")) this.#statement(line, scope);
      else scope.returned = this.#statement(body, scope);
      this.#depth--;
    });
    const invoke: Value["invoke"] = (args, named) => {
      for (const [index, name] of parameters.entries()) {
        const given = named?.get(name) ?? args[index];
        if (given) this.#assign(scope, name, given);
      }
      if (this.#depth < MAX_DEPTH) this.#unread.get(head)?.();
      return scope.returned;
    };
    // The usual packer of JavaScript spells its name in its parameters.
    return { text: UNKNOWN, invoke, decoded: parameters.slice(0, 5).join("") === "packe" };
  }

  #expression(tokens: readonly Token[], scope: Scope): Value {
    const values: Value[] = [];
    let operator = "";
    let loop: Token[] | undefined;
    let returns = false;
    for (let at = 0; at < tokens.length; ) {
      const [each, next, third] = [tokens[at] as Token, tokens[at + 1], tokens[at + 2]];
      if (each.type === "mark" || (each.type === "name" && KEYWORD.test(each.text))) {
        operator = each.text;
        returns ||= operator === "return";
        if (operator === "as" && next) this.#assign(scope, next.text, values.at(-1) ?? NOTHING);
        if (operator === "in" || operator === "of") loop = loopVariables(tokens, at, this.#language);
        at++;
      } else if (is(each, "class") && next?.type === "name") {
        this.#class = next.text;
        at += 2;
        while (at < tokens.length && !is(tokens[at], "{") && !is(tokens[at], ":")) at++;
        for (const line of splitAt(tokens[at]?.children ?? [], ";")) this.#statement(line, scope);
        at++;
      } else if (is(next, "=>")) {
        values.push(this.#function(each, tokens.slice(at + 2), scope));
        break;
      } else if (each.type === "name" && next && is(next, "(") && third && is(third, "{")) {
        const defined = this.#function(next, [third], scope);
        if (each.text !== "function")
          for (const name of [each.text, `.${each.text}`]) this.#assign(this.#top, name, defined);
        if (/^(?:__init__|constructor)$/.test(each.text)) this.#assign(this.#top, this.#class, defined);
        values.push(defined);
        at += 3;
      } else {
        const [value, end] = this.#chain(tokens, at, scope);
        for (const name of namesIn(loop ?? [])) this.#assign(scope, name, elementOf(value));
        const isAdjacent = operator === "" && /^(?:string|template)$/.test(each.type);
        const left = isAdjacent || /^[+/%]$/.test(operator) ? values.pop() : undefined;
        if (!left) values.push(operator === "^" ? { ...value, decoded: true } : value);
        else if (operator === "%") values.push(formatted(left, value.items ?? [value]));
        else values.push(joined([left, value], operator === "/" ? "/" : ""));
        [at, operator, loop] = [end, "", undefined];
      }
    }
    const value = anyOf(values);
    if (returns) scope.returned = anyOf([values.at(-1) ?? NOTHING, scope.returned]);
    return value;
  }

  /** Reads an operand with its members, calls and subscripts, and says where it ends. */
  #chain(tokens: readonly Token[], from: number, scope: Scope): [Value, number] {
    const first = tokens[from] as Token;
    const isOwn = /^(?:self|this)$/.test(first.text);
    const variable = isOwn ? `.${tokens[from + 2]?.text}` : first.type === "name" ? first.text : "";
    let value = this.#operand(first, scope);
    let receiver = NOTHING;
    let at = from + 1;
    for (; at < tokens.length; at++) {
      const [each, next] = [tokens[at] as Token, tokens[at + 1]];
      if (is(each, ".") && next?.type === "name") {
        receiver = value;
        value = this.#member(value, next.text);
        if (is(tokens[++at + 1], "(") && !receiver.name) value = this.#top.variables.get(`.${next.text}`) ?? value;
      } else if (is(each, "(")) {
        const method = value.name?.split(".").at(-1) ?? "";
        const given = this.#list(each, scope);
        value = this.#call(value, receiver, given, { start: first.start, end: each.end });
        if (variable && ADDS.test(method))
          this.#grow(scope, variable, { ...taintOf([given, value]), text: given.text });
        if (variable && /ocket\.connect$|\.addHandler$/.test(`${receiver.name}.${method}`))
          this.#grow(scope, variable, value);
        receiver = NOTHING;
      } else if (is(each, "[")) value = this.#subscript(value, each, scope);
      else break;
    }
    return [value, at];
  }

  #subscript(value: Value, group: Token, scope: Scope): Value {
    const index = this.#expression(group.children, scope);
    if (group.children.some((each) => is(each, ":")))
      return group.children.map(({ text }) => text).join("") === "::-1"
        ? { ...taintOf([value]), text: [...value.text].reverse().join(""), decoded: true }
        : taintOf([is(group.children[0], ":") ? value : pieceOf(value)]);
    if (isEnvironment(value)) return variableNamed(index);
    if (index.text !== UNKNOWN) return this.#member(value, index.text);
    return { ...taintOf([{ fetched: value.fetched }, index]), text: value.text };
  }

  #call(callee: Value, receiver: Value, given: Value, { start, end }: Span): Value {
    const { items: args = [], fields: named = new Map<string, Value>() } = given;
    if (callee.invoke) return callee.decoded ? taintOf([callee]) : callee.invoke(args, named);
    const name = callee.name ?? "";
    const method = name.slice(name.lastIndexOf(".") + 1);
    const result = this.#onCall({ start, end, name, method, receiver, args, named });
    named.get("target")?.invoke?.(named.get("args")?.items ?? []);
    if (!args.some(({ invoke }) => invoke)) return result;
    const partOf = result.partOf ?? elementOf(receiver).partOf;
    const passed = { ...result, partOf, text: result.text === UNKNOWN ? receiver.text : result.text };
    const returned = args.flatMap(({ invoke }) => (invoke ? [invoke([passed, passed])] : []));
    return { ...anyOf([...returned, result]), name: result.name, peer: result.peer };
  }

  #operand(each: Token, scope: Scope): Value {
    if (each.type === "name") return this.#variable(each.text, scope);
    if (each.type === "template") return joined(each.children.map((part) => this.#operand(part, scope)));
    if (each.type === "string") {
      const isMostlyEscapes = each.text.length >= 8 && each.end - each.start > 3 * each.text.length;
      return { text: each.text.slice(0, MAX_TEXT), decoded: isMostlyEscapes && /^[\n -~]+$/.test(each.text) };
    }
    if (is(each, "(") && !each.children.some((child) => is(child, ",")))
      return anyOf(splitAt(each.children, ";").map((part) => this.#statement(part, scope)));
    return this.#list(each, scope);
  }

  /** Reads arguments, an array, an object or a block. */
  #list(group: Token, scope: Scope): Value {
    const items: Value[] = [];
    const fields = new Map<string, Value>();
    const namesWithEquals = is(group, "{") ? this.#language === "powershell" : this.#language !== "javascript";
    for (const part of splitAt(group.children, ",", ";")) {
      const [key, mark] = part as [Token, ...Token[]];
      const isField = is(mark, ":") || (namesWithEquals && is(mark, "=") && !key.text.startsWith("$"));
      const value = this.#statement(isField ? part.slice(2) : part, scope);
      if (isField || (is(group, "{") && !mark && key.type === "name")) fields.set(key.text, value);
      else items.push(value);
    }
    const all = [...items, ...fields.values()];
    const bundle = { data: is(group, "(") ? undefined : severalKeys(all.map(({ key }) => key)) };
    const kept = fields.size > MAX_ITEMS ? new Map([...fields].slice(0, MAX_ITEMS)) : fields;
    return { ...taintOf([...all, bundle]), text: anyOf(all).text, items, fields: kept };
  }
}
