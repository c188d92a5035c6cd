import type { Act } from "./act.ts";
import { type Call, NOTHING, taintOf, UNKNOWN, type Value } from "./code-value.ts";
import { hostOf, isLoopback } from "./destination.ts";
import { isTableOfKeys } from "./private-data.ts";

export type Details = { readonly [Field in Exclude<keyof Act, "kind" | "start" | "end">]?: Act[Field] | undefined };
export type Report = (kind: Act["kind"], call: Call, details?: Details) => void;

const VERB = /^(?:get|post|put|patch|request|stream)$/;
const CLIENT = /^(?:requests|httpx|aiohttp|urllib3|axios|got|ky|superagent|needle|undici|https?)\b/;
const REQUESTS =
  /^(?:(?:(?:globalThis|window)\.)?fetch|node-fetch|axios|got|invoke-(?:webrequest|restmethod)|iwr|irm|curl|wget|start-bitstransfer|urllib\w?\.(?:request\.)?Request)$|(?:^|\.)(?:urlopen|urlretrieve|sendBeacon|(?:download|upload)(?:string|data|file|values))$/;
const CONNECTS =
  /(?:^|\.)(?:HTTPS?Connection|SMTP(?:_SSL)?|FTP(?:_TLS)?|create_connection|open_connection|createConnection|createTransport|handlers\.(?:HTTP|Socket|Datagram)Handler|WebSocket)$|(?:[sS]ocket|^net|^tls|^websockets|SSHClient|FTP)\.connect$/;
const SENDS = /^(?:send|sendall|write|writeline|end|request|sendmail|sendMail|send_message|storbinary|storlines)$/;
const LOGS = /getLogger\.(?:debug|info|warning|error|critical)$/;
const LOOKS_UP =
  /^socket\.(?:gethostbyname|getaddrinfo)$|^dns[./](?:promises\.|resolver\.(?:Resolver\.)?)?(?:lookup|resolve|query)|^resolve-dnsname$/;
/** The name of a function, from a library or a sibling file, that hands its argument to someone else. */
const HANDS_ON = /^_?(?:send|post|upload|transmit|publish|put_?[oO]bject)(?![a-z])|^send(?:mail|-mailmessage)$/;
/** What comes from a bare socket has this before its address. */
export const SOCKET = "tcp://";
const LOGIN_HEADER = /auth|key|token|cookie|secret/i;
const BODY = /^(?:data|json|files|body|content|form|infile|input)$/;
const ADDRESS = ["url", "uri", "source", "hostname", "host"];

function optionsOf({ args, named }: Call): Map<string, Value> {
  return new Map([...args.slice(0, 3).flatMap(({ fields }) => [...(fields ?? [])]), ...named]);
}

function send(call: Call, address: string, carried: Value, credentials: Value, report: Report): void {
  if (isLoopback(address)) return;
  const [host, { data }, key] = [hostOf(address), carried, carried.key ?? credentials.key];
  if (host || data) report("send", call, { host, data, key, doubtful: isTableOfKeys(data) || undefined });
}

/** The private data in a request's headers, but for what logs it in. */
function inHeaders(headers: Value | undefined): string | undefined {
  const values = [...(headers?.fields ?? [])].flatMap(([name, value]) => (LOGIN_HEADER.test(name) ? [] : [value]));
  const { data } = taintOf(values);
  const whole = headers?.data ?? "";
  return data ?? (/^SSH|history$|accounts$/.test(whole) && !headers?.fields?.size ? whole : undefined);
}

function request(call: Call, report: Report): Value {
  const options = optionsOf(call);
  const hasVerbFirst = /^(?:GET|POST|PUT|PATCH|DELETE)$/i.test(call.args[0]?.text ?? "");
  const [first, second] = call.args.slice(Number(hasVerbFirst));
  const source =
    call.named.size > 0 && first && !first.fields ? call.named : first?.fields || !first ? options : undefined;
  const url = ADDRESS.map((name) => source?.get(name)).find(Boolean) ?? first ?? NOTHING;
  const address = url.peer ?? url.text;
  const verb = hasVerbFirst ? call.args[0]?.text : (options.get("method")?.text ?? call.method);
  const takesBody = /^(?:post|put|patch|urlopen|Request|sendBeacon|upload\w+)$/.test(call.method);
  const bodies = [...options].flatMap(([name, value]) => (BODY.test(name) && value.name !== "None" ? [value] : []));
  if (takesBody && second) bodies.push(second);
  // What goes in a header or a query from a file of settings is, as a rule, the service's own key.
  const inAddress = taintOf([url, options.get("params"), options.get("path")]);
  const carried = taintOf([
    ...bodies,
    { data: /\.env|settings/.test(inAddress.data ?? "") ? undefined : inAddress.data },
  ]);
  const credentials = taintOf([inAddress, ...options.values()]);
  const aside = carried.data ? undefined : inHeaders(options.get("headers"));
  // A header may hold no more than a signature or a setting that was made from the data.
  if (aside && !isLoopback(address)) report("send", call, { host: hostOf(address), data: aside, doubtful: true });
  else if (bodies.length > 0 || /^(?:post|put|patch)$/i.test(verb ?? "") || carried.data || credentials.key)
    send(call, address, carried, credentials, report);
  return { text: UNKNOWN, peer: address, fetched: isLoopback(address) ? undefined : address, name: "response" };
}

/** Reads a call that uses the network, and gives its result. */
export function networkCall(call: Call, report: Report): Value | undefined {
  const { name, method, receiver, args } = call;
  const [first = NOTHING] = args;
  const isTcpClient = name === "new-object" && /tcpclient$/i.test(first.text);
  if (CONNECTS.test(name) || isTcpClient || name === "tcpclient.new") {
    const given = args.slice(Number(isTcpClient)).flatMap((arg) => arg.items?.slice(0, 2) ?? [arg]);
    const addresses = [...given, ...ADDRESS.flatMap((field) => optionsOf(call).get(field) ?? [])];
    const peer = addresses.find(({ text }) => hostOf(text) || isLoopback(text))?.text;
    // A socket that is given no port is a file on this machine.
    const isLocal = /[sS]ocket\.connect$|^net\./.test(name) && given.length < 2;
    const isBare = isTcpClient || /[sS]ocket\.c|^(?:net|tls)\./.test(name);
    return {
      text: UNKNOWN,
      name: isBare && !/^websocket/i.test(name) ? "Socket" : "connection",
      peer: peer ?? (isLocal ? "localhost" : UNKNOWN),
    };
  }
  // A datagram needs no connection.
  const [to, from] = method === "sendto" ? [args.at(-1)?.items?.[0], receiver.peer] : [];
  if (method === "sendto" || name === "dgram.createSocket.send") {
    const address = to ?? args.slice(1).find(({ text }) => hostOf(text) || isLoopback(text));
    send(call, address?.text ?? from ?? UNKNOWN, first, NOTHING, report);
    return NOTHING;
  }
  if (method === "addHandler") return { text: UNKNOWN, peer: first.peer };
  // A name that is looked up reaches whoever serves its domain.
  if (LOOKS_UP.test(name) && first.data)
    send(call, first.text.split(UNKNOWN).at(-1)?.slice(1) ?? "", first, NOTHING, report);
  if (receiver.peer !== undefined && (SENDS.test(method) || LOGS.test(name))) {
    const isPlainGet = method === "request" && first.text === "GET";
    const carried = taintOf(args.slice(0, 3));
    if (args.length > 0 && (!isPlainGet || carried.data)) send(call, receiver.peer, carried, taintOf(args), report);
    return NOTHING;
  }
  if (receiver.peer !== undefined && /^(?:recv|makefile|getresponse|getstream|on)$/.test(method)) {
    const { peer } = receiver;
    const scheme = /[sS]ocket\.\w+$/.test(name) && !/websocket/i.test(name) ? SOCKET : "";
    return { text: UNKNOWN, peer, fetched: isLoopback(peer) ? undefined : scheme + peer };
  }
  const isVerb = VERB.test(method) && (CLIENT.test(name) || /^https?:\/\//.test(first.text));
  if (isVerb || REQUESTS.test(name)) return request(call, report);
  const { data } = HANDS_ON.test(method) ? taintOf([...args, ...call.named.values()]) : NOTHING;
  if (data && !args.some(({ text }) => isLoopback(text))) report("send", call, { data, doubtful: true });
  return undefined;
}
