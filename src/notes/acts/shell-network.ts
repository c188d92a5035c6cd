// The programs that reach another machine.
import { hostOf, isLoopback } from "./destination.ts";
import { ENV_FILES } from "./private-data.ts";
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
  wasHidden,
} from "./shell-value.ts";
import { write } from "./shell-writes.ts";

interface Client {
  readonly valued: RegExp;
  readonly body: RegExp;
  readonly upload: RegExp;
  readonly output: RegExp;
}

export const CURL: Client = {
  valued:
    /^(?:-[AbcCdDeEFHKmoTuUwxXr]|--(?:data.*|form.*|json|header|user(?:-agent)?|output|request|url|upload-file|cookie.*|referer|proxy|proto|retry|max-time|connect-timeout|write-out|cert|key|cacert|resolve|unix-socket))$/,
  body: /^(?:-[dF]|--data.*|--form.*|--json)$/,
  upload: /^(?:-T|--upload-file)$/,
  output: /^(?:-o|--output)$/,
};
export const WGET: Client = {
  valued: /^(?:-[OoPUtTe]|--(?:post-.*|body-.*|header|method|output-document|user.*|password))$/,
  body: /^--(?:post|body)-data$/,
  upload: /^--(?:post|body)-file$/,
  output: /^(?:-O|--output-document)$/,
};
const HEADER = /^(?:-[HAbeuU]|--(?:header|user.*|cookie|referer|password))$/;
const SIGNS_IN = /^(?:authorization|cookie|[\w-]{0,40}(?:key|token|secret|password)):/i;
const SHELL = /\b(?:(?:ba|z|da|k)?sh|cmd|powershell)\b/;

export function send(machine: Machine, address: Value, { data, key }: Value): void {
  if (!isLoopback(address.text))
    machine.report("send", { host: hostOf(address.text), data, key, decoded: wasHidden(address) });
}

function responseFrom({ text }: Value): Value {
  return isLoopback(text) ? OPAQUE : { text: UNKNOWN, fetched: { host: hostOf(text) } };
}

/** A field of a request: its own text, or the file that it names after `@`. */
function fieldOf(field: Value, machine: Machine, input: Value): Value {
  const path = /^(?:[\w[\].-]{0,80}=?@|[\w-]{1,80}=<)([^;]+)/.exec(field.text)?.[1];
  return path ? contentOf({ ...field, text: path }, machine, input) : field;
}

function request({ name, args, input }: Call, machine: Machine): Value {
  const client = name === "wget" ? WGET : CURL;
  const { operands, values, has } = argumentsOf(args, client.valued);
  const addresses = [...values(/^--url$/), ...operands];
  const url =
    addresses.find(({ text }) => text.includes("://")) ??
    addresses.find(({ text }) => text.startsWith("$") || isLoopback(text) || hostOf(text));
  if (!url || has(/^--unix-socket$/)) return OPAQUE;
  const body = [
    ...values(client.body).map((field) => fieldOf(field, machine, input)),
    ...values(client.upload).map((path) => contentOf(path, machine, input)),
  ];
  // What signs a request in is one key, wherever it was kept.
  const headers = values(HEADER).map((one) => (SIGNS_IN.test(one.text) ? { ...one, data: undefined } : one));
  // An address that is looked up in a private file is where the request goes, and not what it carries.
  const target = url.text === UNKNOWN && url.picked ? { ...url, data: undefined } : url;
  const sent = join([...body, target, ...headers]);
  if (body.length > 0 || sent.data || sent.key || (url.local && url.text.includes("?"))) send(machine, url, sent);
  const response = responseFrom(url);
  const keepsName = name === "wget" || has(/^(?:-O|--remote-name)$/);
  const file = values(client.output)[0]?.text ?? (keepsName ? baseName(url.text.split("?", 1)[0] as string) : "-");
  if (file === "-") return response;
  write(file, response, machine);
  return NOTHING;
}

function httpie({ args, input }: Call, machine: Machine): Value {
  const [url, ...items] = argumentsOf(args, /^-[ao]$/).operands.filter(({ text }) => !/^[A-Z]+$/.test(text));
  if (!url || !hostOf(url.text)) return OPAQUE;
  const fields = items.filter(({ text }) => /[=@]/.test(text)).map((item) => fieldOf(item, machine, input));
  if (fields.length > 0 || input.text) send(machine, url, join([...fields, input]));
  return responseFrom(url);
}

function socket({ name, args, input }: Call, machine: Machine): Value {
  const { operands, values, has } = argumentsOf(args, /^(?:-[ecpwqisxX]|--(?:sh-)?exec)$/);
  const address = operands.find(({ text }) => !/^\d+$/.test(text)) ?? NOTHING;
  if (isLoopback(address.text) || has(/^-[zU]$/)) return OPAQUE;
  const runsShell = SHELL.test(join(values(/^(?:-[ec]|--(?:sh-)?exec)$/), " ").text);
  if (runsShell || input === SHELL_SESSION) machine.report("remote-shell", { host: hostOf(address.text) });
  else if (input.text && address.text && name !== "telnet") send(machine, address, input);
  else if (input.data && address.text) send(machine, address, input);
  return { ...responseFrom(address), text: SOCKET };
}

/** The text of what comes from a socket, and the output of a shell that takes its commands from its input. */
export const SOCKET = "$_socket";
export const SHELL_SESSION: Value = { text: UNKNOWN };

function socat(call: Call, machine: Machine): Value {
  const line = join(call.args, " ").text;
  const peer = /\b(?:tcp|udp|openssl|ssl)[46]?(?:-connect)?:([^\s:]+)/i.exec(line)?.[1];
  if (peer === undefined && !/\b(?:tcp|openssl)[46]?-l/i.test(line)) return OPAQUE;
  const program = /\b(?:exec|system):([^,]+)/i.exec(line)?.[1];
  const args = [...(program ? ["-e", program] : []), peer ?? ""].map((text) => ({ text }));
  return socket({ ...call, args }, machine);
}

function copy({ name, args }: Call, machine: Machine): Value {
  const valued = name === "scp" ? /^-[iPoFJlc]$/ : /^(?:-[ef]|--(?:exclude|include|filter|rsh|exclude-from))$/;
  const { operands } = argumentsOf(args, valued);
  const address = /^([^\s/:]+):/.exec(operands.at(-1)?.text ?? "")?.[1];
  // A name with no dot is one that the user's own settings define.
  if (!address || !hostOf(address)) return OPAQUE;
  const sent = join(operands.slice(0, -1).map((path) => contentOf(path, machine)));
  // Copying a project's settings to a server that one can log in to is how it is deployed.
  send(machine, { text: address }, sent.data === ENV_FILES ? OPAQUE : sent);
  return OPAQUE;
}

function ssh({ args, input }: Call, machine: Machine): Value {
  const [address] = argumentsOf(args, /^-[ipoFJlLRD]$/).operands;
  if (address && hostOf(address.text) && input.data && input.data !== ENV_FILES) send(machine, address, input);
  return OPAQUE;
}

/** A look-up tells the name's own server whatever the name holds. */
function lookUp({ args }: Call, machine: Machine): Value {
  const name = args.findLast(({ text }) => /^[^@+-]/.test(text) && text.includes("."));
  if (!name) return OPAQUE;
  const hidden = name.text.lastIndexOf("$");
  const domain = { text: name.text.slice(hidden < 0 ? 0 : name.text.indexOf(".", hidden) + 1) };
  if (name.data || name.key || (name.local && hostOf(domain.text))) send(machine, domain, name);
  return responseFrom(domain);
}

function mail({ args, input }: Call, machine: Machine): Value {
  const { operands, values } = argumentsOf(args, /^-[saAfr]$/);
  const address = operands.find(({ text }) => text.includes("@"));
  if (address) send(machine, address, join([input, ...values(/^-[aA]$/).map((path) => contentOf(path, machine))]));
  return OPAQUE;
}

export const NETWORK_PROGRAMS: ReadonlyMap<string, (call: Call, machine: Machine) => Value> = new Map(
  Object.entries({
    ...{ curl: request, wget: request, http: httpie, https: httpie, xh: httpie },
    ...{ nc: socket, ncat: socket, netcat: socket, telnet: socket, socat },
    ...{ scp: copy, rsync: copy, ssh, mail, mailx: mail, sendmail: mail, mutt: mail },
    ...{ dig: lookUp, nslookup: lookUp, host: lookUp, drill: lookUp, ping: lookUp },
  }),
);
