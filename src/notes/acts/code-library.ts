// What the calls that are no acts make of their arguments.
import {
  anyOf,
  type Call,
  entryOf,
  formatted,
  isEnvironment,
  joined,
  NOTHING,
  pieceOf,
  taintOf,
  UNKNOWN,
  type Value,
  variableNamed,
} from "./code-value.ts";
import { BROWSER_DATA, CLIPBOARD, ENVIRONMENT, KEYCHAIN, PARSED_ENV } from "./private-data.ts";

const DECODES =
  /^(?:(?:urlsafe_|standard_)?[ab](?:16|32|64|85)decode|decodebytes|a2b_\w+|unhexlify|fromhex|decompress|decrypt|atob|unescape|chr|fromCharCode|(?:gunzip|inflate|inflateRaw|unzip|brotliDecompress)Sync|frombase64string)$/;
const KEEPS_TEXT =
  /^(?:str|String|toString|expanduser|expandvars|abspath|realpath|normpath|normalize|absolute|[lr]?strip|trim|encode|decode|getstring|Path|URL|fspath|promisify)$/;
const JOINS_PATH = /(?:^|\.)path\.(?:join|resolve)$|(?:^|\.)(?:Path|joinpath|join-path|glob|rglob)$/;
/** These give a fact about their argument or one piece of it, and not the thing itself. */
const TELLS_LITTLE =
  /^(?:len|bool|int|exists|existsSync|is_?file|is_?dir|stat|statSync|getsize|startswith|endswith|includes|test|test-path|hexdigest|digest|search|group|keys)$/i;

/** Libraries that hand over private data with no path in sight. */
const SOURCES: readonly (readonly [data: string, name: RegExp])[] = [
  [CLIPBOARD, /^(?:pyperclip\.paste|get-clipboard)$|clipboardy?\.read(?:Sync|Text)?$/],
  [PARSED_ENV, /(?:^|\.)dotenv_values$|^dotenv\.(?:parse|config)$/],
  [BROWSER_DATA, /^(?:browser_cookie3?|rookiepy)\.\w+$/],
  [KEYCHAIN, /\.get_all_items$|^keytar\.findCredentials$/],
];

function decoded({ method, args, receiver }: Call): Value {
  const [input = receiver, encoding] = args;
  const form = /64|atob/.test(method + encoding?.text)
    ? "base64"
    : /hex/.test(method + encoding?.text)
      ? "hex"
      : undefined;
  const text = form && !input.text.includes("$") ? Buffer.from(input.text, form).toString().replaceAll("\0", "") : "";
  return { ...taintOf([receiver, ...args]), text: /^[\t-~]+$/.test(text) ? text : UNKNOWN, decoded: true };
}

function fromEnvironment({ name, method, receiver, args: [first, fallback] }: Call): Value | undefined {
  if (/^(?:get-childitem|gci|dir|ls)$/.test(name) && /^env:[\\*]?$/i.test(first?.text ?? ""))
    return { text: UNKNOWN, data: ENVIRONMENT };
  if (method === "getenvironmentvariables") return { text: UNKNOWN, data: ENVIRONMENT };
  if (method === "keys" && (isEnvironment(receiver) || isEnvironment(first ?? NOTHING)))
    return { text: UNKNOWN, partOf: ENVIRONMENT };
  if (!/^getenv(?:ironmentvariable)?$/.test(method) && !(method === "get" && isEnvironment(receiver))) return undefined;
  const variable = variableNamed(first ?? NOTHING);
  return { ...variable, text: fallback && variable.text !== "~" ? fallback.text || variable.text : variable.text };
}

/** An object of options, without its `env`. */
function besidesEnvironment(value: Value): Value[] {
  return value.fields?.has("env") ? [...value.fields].flatMap(([key, each]) => (key === "env" ? [] : each)) : [value];
}

export function resultOf(call: Call): Value {
  const { name, method, receiver, args, named } = call;
  const [first = NOTHING, second] = args;
  const variable = fromEnvironment(call);
  if (variable) return variable;
  if (/^(?:require|__import__|import_module|new-object)$/.test(method))
    return { text: UNKNOWN, name: first.text.replace("node:", "") };
  if (name === "getattr") return { text: UNKNOWN, name: `${first.name}.${second?.text}` };
  if (/^(?:home|homedir)$/.test(method)) return { text: "~" };
  if (/^(?:mkstemp|mktemp|NamedTemporaryFile|gettempfilename|new-temporaryfile)$/.test(method))
    return { text: `/tmp/${call.start}`, name: "open" };
  const source = SOURCES.find(([, pattern]) => pattern.test(name));
  if (source) return { text: UNKNOWN, data: source[0] };
  const namesEncoding =
    /^(?:Buffer\.from|codecs\.decode)$/.test(name) && /64|hex|rot.?13|zlib/.test(second?.text ?? "");
  if (DECODES.test(method) || namesEncoding || name === "marshal.loads") return decoded(call);
  if (JOINS_PATH.test(name)) return joined(receiver.text === UNKNOWN ? args : [receiver, ...args], "/");
  if (method === "join") {
    const [list, glue] = receiver.items ? [receiver, first] : [first, receiver];
    if (list.items?.length && list.items.length < 100) return joined(list.items, glue.text);
  }
  if (method === "format") return formatted(receiver, [...args, ...named.values()]);
  if (method === "get") return anyOf([entryOf(receiver, first.text), second ?? NOTHING]);
  if (/^(?:split|partition|match)$/.test(method) && (method !== "split" || first.text === "="))
    return { text: UNKNOWN, partOf: taintOf([receiver, ...args].map(pieceOf)).partOf };
  if (TELLS_LITTLE.test(method)) return NOTHING;
  const isCut = /^(?:slice|substring|removeprefix|replace)$/.test(method);
  // What a child process gives back is not its environment.
  const options = [...named].flatMap(([option, value]) => (option === "env" && name !== "dict" ? [] : [value]));
  const given = /^(?:run|exec|spawn)/.test(method) ? args.flatMap(besidesEnvironment) : args;
  const taint = taintOf([isCut ? pieceOf(receiver) : receiver, ...given, ...options]);
  if (
    KEEPS_TEXT.test(method) ||
    name === "shlex.split" ||
    /^(?:items|values|entries|walk|iterdir|listdir|readdirSync|get-childitem)$/.test(method)
  )
    return { ...taint, text: receiver.text === UNKNOWN ? first.text : receiver.text };
  return { ...taint, name, peer: receiver.peer };
}
