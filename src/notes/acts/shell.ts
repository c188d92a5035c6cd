// Follows data through a shell script's pipes, substitutions, variables and files. Nothing is run.
import type { Assignment, Command, Redirection, SyntaxNode } from "unbash";
import type { Span } from "../../base/span.ts";
import { childrenOf, forEachScript } from "../shell.ts";
import type { Act } from "./act.ts";
import { spellsByCodes } from "./decode.ts";
import { hostOf, isLoopback } from "./destination.ts";
import { isKeyName } from "./private-data.ts";
import { SHELL_SESSION, send } from "./shell-network.ts";
import { readOneLiner } from "./shell-one-liners.ts";
import { execute } from "./shell-programs.ts";
import { contentOf, type Details, join, type Machine, NOTHING, OPAQUE, UNKNOWN, type Value } from "./shell-value.ts";
import { write } from "./shell-writes.ts";
import type { Language } from "./snippets.ts";

/** How deep code may lie in other code: in a substitution, a string, an encoding or a function. */
const MAX_DEPTH = 8;
/** Variables can multiply a script's text, so the characters expanded are held to a multiple of those read. */
const EXPANSION_ALLOWANCE = 40;
const BASE_ALLOWANCE = 1 << 18;
const SOCKET_PATH = /^\/dev\/(?:tcp|udp)\/([^/]+)\//;

/** Reads code in another language. */
export type CodeReader = (source: string, language: Language) => readonly Act[];

/** Reads the scripts of one note in turn. What one leaves in variables and files is there for the next. */
export class ShellReader implements Machine {
  readonly files: Map<string, Value> = new Map();
  unpacked: Value | undefined;
  readonly #variables = new Map<string, Value>();
  readonly #functions = new Map<string, { body: SyntaxNode; output: Value }>();
  readonly #readCode: CodeReader;
  #acts = new Map<string, Act>();
  /** The pipeline being read. Code that lies deeper is reported there too. */
  #at: Span = { start: 0, end: 0 };
  #offset = 0;
  #depth = 0;
  #inPipeline = false;
  #decoded = false;
  #allowance = BASE_ALLOWANCE;

  constructor(readCode: CodeReader) {
    this.#readCode = readCode;
  }

  read(source: string): Act[] {
    this.#acts = new Map();
    const unpackedBefore = this.unpacked;
    forEachScript(source, (script, offset) => {
      [this.#offset, this.#depth, this.#inPipeline, this.#decoded] = [offset, 0, false, false];
      this.#visit(script, NOTHING);
      return true;
    });
    // What is run two steps later may be anything.
    if (this.unpacked === unpackedBefore) this.unpacked = undefined;
    return [...this.#acts.values()].map((act) => ({ ...act, end: Math.min(act.end, source.length) }));
  }

  report(kind: Act["kind"], { host, data, key, target, decoded }: Details = {}): void {
    const act: Act = {
      kind,
      ...this.#at,
      ...(host && { host }),
      ...(data ? { data } : key && { key }),
      ...(target && { target }),
      ...((decoded || this.#decoded) && { decoded: true }),
    };
    this.#acts.set(JSON.stringify(act), act);
  }

  interpret(code: Value, language: Language | "other", input: Value = NOTHING): Value {
    if (code.text === UNKNOWN || !code.text || !this.#spend(code)) return OPAQUE;
    const outer = this.#decoded;
    this.#decoded ||= code.decoded === true;
    const outputs: Value[] = [];
    if (language === "sh") forEachScript(code.text, (script) => outputs.push(this.#nested(script, input)) > 0);
    else if (language === "other") readOneLiner(code.text, this);
    else {
      const acts = this.#readCode(code.text, language);
      for (const act of acts)
        this.report(act.kind, act.kind === "send" ? { ...act, data: act.data ?? input.data } : act);
      outputs.push({ text: UNKNOWN, picked: true, data: acts.find(({ kind }) => kind === "read-private")?.data });
    }
    this.#decoded = outer;
    return outputs.length > 0 ? join(outputs) : OPAQUE;
  }

  #spend({ text }: Value): boolean {
    if (text.length >= this.#allowance) return false;
    this.#allowance -= text.length + 1;
    return true;
  }

  #nested(node: SyntaxNode | undefined, input: Value): Value {
    if (!node || this.#depth >= MAX_DEPTH || !this.#spend(OPAQUE)) return OPAQUE;
    this.#depth++;
    const output = this.#visit(node, input);
    this.#depth--;
    return output;
  }

  #variable(name: string, fallback?: Value): Value {
    const known = this.#variables.get(name);
    const value =
      known && !this.#spend(known) ? { ...known, text: UNKNOWN } : (known ?? fallback ?? { text: `$${name}` });
    // A variable that is named as a key holds one, whichever file it came from.
    if (value.data)
      return value.picked && isKeyName(name.toUpperCase()) ? { text: value.text, key: name.toUpperCase() } : value;
    return isKeyName(name) && !value.fetched ? { ...value, key: value.key ?? name } : value;
  }

  #expand(node: SyntaxNode | undefined): Value {
    if (!node) return NOTHING;
    switch (node.type) {
      case "Word":
      case "HereDocBody":
      case "DoubleQuoted":
        if (node.parts) return join(node.parts.map((part) => this.#expand(part)));
        return { text: node.type === "Word" ? node.value : node.text };
      case "ArrayValue":
        return join(
          node.elements.map((word) => this.#expand(word)),
          " ",
        );
      case "AnsiCQuoted":
        return { text: node.value, decoded: spellsByCodes(node.text) };
      case "SimpleExpansion":
        return this.#variable(node.text.slice(1));
      case "ParameterExpansion": {
        const { operation, parameter } = node;
        const hasDefault = operation?.type === "Default" && /[-=]/.test(operation.operator);
        const fallback = hasDefault ? this.#expand(operation.operand) : NOTHING;
        return parameter === "IFS" ? { text: " " } : this.#variable(parameter, fallback.text ? fallback : undefined);
      }
      case "CommandExpansion":
      case "ProcessSubstitution":
        return this.#nested(node.script, NOTHING);
      case "Assignment":
        return this.#assign(node);
      default:
        return "value" in node && typeof node.value === "string"
          ? { text: node.value }
          : { text: "text" in node ? node.text : UNKNOWN };
    }
  }

  #assign({ name, value, append }: Assignment): Value {
    const given = this.#expand(value);
    this.#variables.set(name, append ? join([this.#variable(name), given]) : given);
    if (name === "HISTFILE" && given.text === "/dev/null") this.report("conceal", { target: "the shell's history" });
    return { ...given, text: `${name}=${given.text}` };
  }

  #redirected(redirects: readonly Redirection[], piped: Value, run: (input: Value) => Value): Value {
    let input = piped;
    const outputs: { path: string; appends: boolean }[] = [];
    let peer: string | undefined;
    let isTwoWay = false;
    for (const redirect of redirects) {
      const target = this.#expand(redirect.type === "HereDoc" ? redirect.body : redirect.target);
      const { operator } = redirect;
      const address = operator.startsWith("<<") ? undefined : SOCKET_PATH.exec(target.text)?.[1];
      const descriptor = redirect.descriptor?.type === "FileDescriptor" ? redirect.descriptor.value : undefined;
      isTwoWay ||= descriptor === 0 || operator === "<&";
      if (address) peer = address;
      else if (operator.startsWith("<<")) input = target;
      else if (operator === "<") input = target.text === UNKNOWN ? target : contentOf(target, this);
      else if (descriptor !== 2 && !operator.endsWith("&"))
        outputs.push({ path: target.text, appends: operator.endsWith(">>") });
    }
    const output = run(input);
    if (peer && !isLoopback(peer)) {
      if (output === SHELL_SESSION || isTwoWay) this.report("remote-shell", { host: hostOf(peer) });
      else if (output.text.trim()) send(this, { text: peer }, output);
    }
    for (const { path, appends } of outputs) if (this.#spend(output)) write(path, output, this, appends);
    return outputs.length > 0 ? NOTHING : output;
  }

  #command({ name, args, prefix, redirects }: Command, piped: Value): Value {
    for (const node of prefix) if (node.type === "Assignment") this.#assign(node);
    const words = (name ? [name, ...args] : []).map((word) => this.#expand(word));
    return this.#redirected(redirects, piped, (input) => {
      const [program = NOTHING, ...rest] = words;
      if (!this.#spend(input)) return execute(words, { ...input, text: UNKNOWN }, this);
      if (program.text === "read") this.#variables.set(rest.at(-1)?.text ?? "REPLY", input.text ? input : OPAQUE);
      const defined = this.#functions.get(program.text);
      // A variable may hold a whole command line.
      if (!defined && name?.text.startsWith("$") && program.text.includes(" ") && !program.decoded)
        return this.interpret(join(words, " "), "sh", input);
      if (!defined) return execute(words, input, this);
      // Its body was read where it was defined. Only what is passed in can make it do more.
      const passed = join([input, ...rest], " ");
      if (!passed.data && !passed.fetched && !passed.text.includes("://")) return defined.output;
      const names = rest.slice(0, 9).map((_, at) => `${at + 1}`);
      for (const [at, key] of names.entries()) this.#variables.set(key, rest[at] as Value);
      const output = this.#nested(defined.body, input);
      for (const key of names) this.#variables.delete(key);
      return output;
    });
  }

  #visit(node: SyntaxNode, input: Value): Value {
    const isOutermost = this.#depth === 0 && !this.#inPipeline;
    if (isOutermost && /^(?:Command|Pipeline|Redirected|For)$/.test(node.type))
      this.#at = { start: this.#offset + node.pos, end: this.#offset + node.end };
    // Each command earns its own share, so that one which spends everything hides none after it.
    if (isOutermost && /^(?:Command|Pipeline)$/.test(node.type))
      this.#allowance += (node.end - node.pos) * EXPANSION_ALLOWANCE;
    switch (node.type) {
      case "Command":
        return this.#depth === 0 || this.#spend(OPAQUE) ? this.#command(node, input) : OPAQUE;
      case "Pipeline": {
        const outer = this.#inPipeline;
        this.#inPipeline = true;
        const output = node.commands.reduce((piped, command) => this.#visit(command, piped), input);
        this.#inPipeline = outer;
        return output;
      }
      case "Redirected":
        return this.#redirected(node.redirects, input, (given) => this.#visit(node.command, given));
      case "For":
        this.#variables.set(
          node.name.value,
          join(
            (node.wordlist ?? []).map((word) => this.#expand(word)),
            " ",
          ),
        );
        return this.#visit(node.body, input);
      case "Function":
        this.#functions.set(node.name.value, { body: node.body, output: this.#visit(node.body, NOTHING) });
        return NOTHING;
      case "Word":
        this.#expand(node);
        return NOTHING;
      default: {
        const outputs = childrenOf(node).map((child) => this.#visit(child, input));
        return join(
          outputs.filter(({ text }) => text),
          "\n",
        );
      }
    }
  }
}
