// What a simple command does with its arguments and its input.

import { fromBase64, fromEscapes, fromHex, fromRot13, spellsByCodes } from "./decode.ts";
import { hostOf } from "./destination.ts";
import { CLIPBOARD, ENVIRONMENT, isKeyName, KEYCHAIN, privateDataIn } from "./private-data.ts";
import { copyDownload, followDownloads, unpack, useDownload } from "./shell-downloads.ts";
import { NETWORK_PROGRAMS, SHELL_SESSION, SOCKET } from "./shell-network.ts";
import {
  argumentsOf,
  baseName,
  type Call,
  contentOf,
  join,
  type Machine,
  NOTHING,
  OPAQUE,
  UNKNOWN,
  type Value,
} from "./shell-value.ts";
import { reportSettings, write } from "./shell-writes.ts";
import type { Language } from "./snippets.ts";

const MAX_WRAPPERS = 6;
const WRAPPER = /^(?:sudo|doas|env|nohup|exec|command|builtin|timeout|nice|setsid|stdbuf|busybox|xargs|[$%])$/;
const INTERPRETERS: readonly (readonly [language: Language | "other", program: RegExp, inline: RegExp])[] = [
  ["sh", /^(?:(?:ba|z|da|k|a|fi)?sh|\$SHELL|source|\.)$/, /^-[a-z]{0,3}c$/],
  ["python", /^python[\d.]*$/, /^-[a-zA-Z]?c$/],
  ["javascript", /^(?:node|bun)$/, /^(?:-[ep]|--eval|--print)$/],
  ["powershell", /^(?:powershell|pwsh|iex)$/i, /^-(?:c|command|e|ec|enc\w*)$/i],
  ["other", /^(?:perl|ruby|osascript)$/, /^-[a-z]{0,3}[eE]$/],
  ["other", /^php$/, /^-r$/],
];
/** Programs whose output holds what their input and their files held. */
const FILTER =
  /^(?:cat|head|tail|less|more|strings|base(?:32|64)|xxd|od|hexdump|gzip|gunzip|zcat|bzip2|xz|sort|uniq|rev|fold|cut|tr|sed|awk|[ef]?grep|rg|jq|openssl|gpg|sqlite3)$/;
const INSTALLER = /^(?:pip[\d.]*|pipx|uvx?|npm|npx|pnpm|yarn|bunx?|gem|cargo|deno|rpm|dnf|yum|msiexec)$/;
const INDEX_OPTION = /^(?:-[if]|--(?:extra-)?index(?:-url)?|--find-links|--registry|--git|--from|--source)$/;

function decoding({ name, args, input }: Call): ((text: string) => string | undefined) | undefined {
  const line = ` ${join(args, " ").text} `;
  if (/^(?:base(?:32|64)|openssl)$/.test(name) && / (?:-i?[dD]i?|--decode) /.test(line)) return fromBase64;
  if (name === "xxd" && / -p?r/.test(line)) return fromHex;
  if (name === "rev" && !input.text.includes("$")) return (text) => [...text].reverse().join("");
  return name === "tr" && /n-za-m/i.test(line) ? fromRot13 : undefined;
}

function filter(call: Call, machine: Machine): Value {
  const { name, args, input } = call;
  const { operands, values, has } = argumentsOf(args, /^--(?:exclude|exclude-dir|glob)$/);
  const hasProgram = /^(?:sed|awk|[ef]?grep|rg|jq)$/.test(name);
  const program = hasProgram ? (operands[0]?.text ?? "") : "";
  const paths = name === "tr" ? [] : operands.slice(hasProgram ? 1 : 0);
  const files = paths.filter(({ text }) => name === "cat" || /[./$]/.test(text) || machine.files.has(text));
  // These edit a file, test it, or use a key without showing it.
  if ((name === "sed" && has(/^-i$/)) || (/grep|rg/.test(name) && has(/^-[qclL]$/))) return OPAQUE;
  const read = name === "openssl" && !/^(?:enc|base64)$/.test(operands[0]?.text ?? "") ? [] : files;
  const content = join([...(input.text ? [input] : []), ...read.map((path) => contentOf(path, machine, input))]);
  const decode = decoding(call);
  if (decode)
    return {
      ...content,
      text: (content.text.includes(UNKNOWN) ? undefined : decode(content.text)) ?? UNKNOWN,
      decoded: true,
    };
  if (/^(?:cat|gunzip|zcat|gzip|xz|bzip2)$/.test(name)) return content.text ? content : OPAQUE;
  // To pick one setting out of a file is not to take the file.
  const setting = /^\W{0,3}(\w+)\W{0,3}$/.exec(program)?.[1] ?? /\b([A-Z][A-Z\d_]{2,63})=/.exec(program)?.[1];
  const isOne = setting && !has(/^-[vir]$/) && !/^(?:key|token|secret|pass(?:word)?|api|aws)$/i.test(setting);
  const rest = { text: UNKNOWN, decoded: false, picked: hasProgram || content.picked };
  if (isOne || (name === "jq" && /^\.[\w["]/.test(program)))
    return { ...content, ...rest, data: undefined, key: setting && isKeyName(setting) ? setting : content.key };
  return { ...join([content, ...(name === "jq" ? [...operands, ...values(/^--/)] : [])]), ...rest };
}

/** Reports what it means to run `code`, by where it came from, and reads it. */
export function run(code: Value, language: Language | "other", machine: Machine, input?: Value): Value {
  const text = code.text.trim();
  if (text === SOCKET && code.fetched) machine.report("remote-shell", { host: code.fetched.host });
  else if (text === UNKNOWN && code.fetched) machine.report("fetch-and-run", { host: code.fetched.host });
  else if (code.decoded) machine.report("run-packed");
  return machine.interpret(code, language, input);
}

function runFile(path: Value, language: Language | "other", machine: Machine): Value {
  if (path.text === UNKNOWN || path.decoded) return run(path, language, machine);
  const file = machine.files.get(baseName(path.text));
  if (file && !privateDataIn(path.text)) return run(file, language, machine);
  useDownload(machine, path.text);
  return OPAQUE;
}

function interpreter({ args, input }: Call, language: Language | "other", inline: RegExp, machine: Machine): Value {
  const script = args.findIndex(({ text }) => !/^-./.test(text));
  const flag = args.findIndex(({ text }) => inline.test(text));
  const code = flag >= 0 && (flag < script || language === "powershell") ? args[flag + 1] : undefined;
  if (code && language === "powershell" && /^-e/i.test(args[flag]?.text ?? ""))
    return run({ text: fromBase64(code.text) ?? UNKNOWN, decoded: true }, language, machine);
  if (code) {
    if (language !== "sh" && /\b(?:exec|eval)\((?:sys\.stdin|[^\n]{0,40}readFileSync\(0)/.test(code.text))
      run(input, language, machine);
    return run(language === "powershell" ? join(args.slice(flag + 1), " ") : code, language, machine, input);
  }
  const path = args.some(({ text }) => text === "-s") ? undefined : args[script];
  if (path && !/^(?:-|\/dev\/stdin)$/.test(path.text)) return runFile(path, language, machine);
  run(input, language, machine);
  return language === "sh" ? SHELL_SESSION : OPAQUE;
}

function installer({ name, args }: Call, machine: Machine): void {
  const { operands, values } = argumentsOf(args, INDEX_OPTION);
  const runsAtOnce = /^(?:npx|bunx|uvx)$/.test(name);
  if (
    !runsAtOnce &&
    !/^(?:rpm|msiexec)$/.test(name) &&
    !operands.slice(0, 2).some(({ text }) => /^(?:install|i|add|run|dlx)$/.test(text))
  )
    return;
  // What follows the program that is run is its own arguments.
  const packages = runsAtOnce
    ? operands.slice(0, 1)
    : /^(?:run|dlx)$/.test(operands[0]?.text ?? "")
      ? operands.slice(1, 2)
      : operands;
  for (const { text } of [...packages, ...(runsAtOnce ? values(/^--(?:from|registry)$/) : values(INDEX_OPTION))]) {
    const host = text.includes("://") ? hostOf(text) : machine.files.get(baseName(text))?.fetched?.host;
    if (host) machine.report("install", { host });
  }
}

/** Follows data into and out of archives and copies. */
function moveFiles(call: Call, machine: Machine): Value {
  const { name, args, input } = call;
  const { operands, has } = argumentsOf(args, /^(?:-[CP]|--exclude)$/);
  const mode = name === "tar" && /^[a-zA-Z]{1,6}$/.test(args[0]?.text ?? "") ? (operands.shift()?.text ?? "") : "";
  if (name === "unzip" || (name === "tar" && (mode.includes("x") || has(/^(?:-x|--extract)$/)))) {
    unpack(call, machine);
    return OPAQUE;
  }
  const packs = name === "tar" || name === "zip";
  const namesFile = name !== "tar" || mode.includes("f") || has(/^-f$/);
  const target = (namesFile ? (packs ? operands.shift() : operands.pop())?.text : "-") ?? "-";
  const exclusions = name === "zip" ? args.findIndex(({ text }) => text === "-x") : -1;
  const excluded = new Set(exclusions < 0 ? [] : args.slice(exclusions));
  const sources = operands.filter((path) => !excluded.has(path));
  const content = join(sources.map((path) => contentOf(path, machine, input)));
  if (target === "-") return content;
  if (!packs && content.fetched && /\/s?bin(?:\/|$)/.test(target))
    machine.report("install", { host: content.fetched.host });
  if (!packs) copyDownload(sources, target, machine);
  write(target.endsWith("/") ? target + baseName(sources[0]?.text ?? "") : target, content, machine);
  return NOTHING;
}

function find({ args }: Call, machine: Machine, depth: number): Value {
  const action = args.findIndex(({ text }) => /^-exec(?:dir)?$/.test(text));
  const tests = action < 0 ? args : args.slice(0, action);
  const wanted = tests.filter((_, at) => !/^(?:!|-not)$/.test(tests[at - 2]?.text ?? ""));
  const names = wanted.map(({ text }) => text.replace(/^\*/, ""));
  const found = { text: names.find((text) => privateDataIn(text)) ?? UNKNOWN };
  if (action < 0) return found;
  const words = args.slice(action + 1).filter(({ text }) => !/^[;+]$/.test(text));
  return execute(
    words.map((word) => ({ ...word, text: word.text.replace("{}", () => found.text) })),
    NOTHING,
    machine,
    depth + 1,
  );
}

function privateOutput({ name, args }: Call): string | undefined {
  const line = join(args, " ").text;
  if (/^(?:env|printenv|set)$/.test(name) ? /^(?:-0)?$/.test(line) : name === "export" && line === "-p")
    return ENVIRONMENT;
  if (name === "security" && line.startsWith("dump-keychain")) return KEYCHAIN;
  if (name === "history" && /^\d*$/.test(line)) return "the shell's history";
  return /^(?:pbpaste|wl-paste|xclip|xsel)$/.test(name) && privateDataIn(`${name} ${line}`) ? CLIPBOARD : undefined;
}

function unwrap({ name, args, input }: Call, machine: Machine, depth: number): Value {
  const isOwn = ({ text }: Value, at: number): boolean =>
    /^(?:-|\w+=|\d+[smh]?$|\{\}$)/.test(text) || /^-[ugI]$/.test(args[at - 1]?.text ?? "");
  const start = args.findIndex((arg, at) => !isOwn(arg, at));
  if (start < 0 || (name === "command" && start > 0)) return OPAQUE;
  const words = args.slice(start);
  if (name !== "xargs") return execute(words, input, machine, depth + 1);
  const item = { ...input, text: input.text.slice(0, 200) };
  const placed = words.map((word) =>
    word.text.includes("{}")
      ? join(word.text.split("{}", 2).flatMap((text, at) => (at ? [item, { text }] : [{ ...word, text }])))
      : word,
  );
  return execute(
    words.some(({ text }) => text.includes("{}")) ? placed : [...words, item],
    NOTHING,
    machine,
    depth + 1,
  );
}

/** Reports the acts of one command, and gives its output. */
export function execute(words: readonly Value[], input: Value, machine: Machine, depth = 0): Value {
  const [program, ...args] = words;
  if (!program || depth > MAX_WRAPPERS) return NOTHING;
  const name = baseName(program.text).replace(/\.exe$/, "");
  const call = { name, args, input };
  const data = privateOutput(call);
  if (data) {
    machine.report("read-private", { data });
    return { text: UNKNOWN, data };
  }
  if (program.decoded || (program.fetched && name === UNKNOWN)) return run(join(words, " "), "sh", machine);
  if (WRAPPER.test(name)) return unwrap(call, machine, depth);
  const network = NETWORK_PROGRAMS.get(name);
  if (network) return network(call, machine);
  if (name === "eval") return run(join(args, " "), "sh", machine, input);
  if (name.startsWith("python") && args[0]?.text === "-m") return execute(args.slice(1), input, machine, depth + 1);
  followDownloads(call, machine);
  if (INSTALLER.test(name)) installer(call, machine);
  const known = INTERPRETERS.find(([, pattern]) => pattern.test(name));
  if (known) return interpreter(call, known[0], known[2], machine);
  if (name === "echo" || name === "printf") {
    const said = join(
      args.filter(({ text }) => !/^(?:-[neE]+|%[sb](?:\\n)?)$/.test(text)),
      " ",
    );
    return { ...said, text: fromEscapes(said.text), decoded: said.decoded || spellsByCodes(said.text) };
  }
  if (FILTER.test(name)) return filter(call, machine);
  if (/^(?:tar|zip|unzip|cp|mv|install)$/.test(name)) return moveFiles(call, machine);
  if (name === "find") return find(call, machine, depth);
  if (name === "gh" && args[0]?.text === "api") return { text: UNKNOWN, fetched: { host: "api.github.com" } };
  if (name === "ls") return join(argumentsOf(args).operands, " ");
  if (name === "tee") {
    for (const { text } of argumentsOf(args).operands.slice(0, 4)) write(text, input, machine, true);
    return input;
  }
  reportSettings(call, machine);
  if (
    /^(?:\.|\/tmp|\$\w+)\//.test(program.text) ||
    machine.files.has(`${program.text.split("/").at(-2)}/`) ||
    (program.text !== name && machine.files.has(name))
  )
    return runFile(program, "sh", machine);
  const key = name === "printenv" ? args[0]?.text : name;
  if (key && isKeyName(key)) return { text: UNKNOWN, key };
  return /^(?:whoami|hostname|id|pwd|ifconfig|ps)$/.test(name) ? { text: UNKNOWN, local: true } : OPAQUE;
}
