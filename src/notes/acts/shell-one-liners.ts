// Perl, Ruby, PHP and AppleScript on a command line. A one-liner is short, so the calls that it makes tell what it does.
import { hostOf, isLoopback } from "./destination.ts";
import { ENVIRONMENT, privateDataIn } from "./private-data.ts";
import type { Machine } from "./shell-value.ts";

const MAX_LENGTH = 2000;
const STRINGS = /"([^"]*)"|'([^']*)'/g;
const CONNECTS = /\b(?:p?fsockopen|stream_socket_client|TCPSocket|IO::Socket|sockaddr_in)\b/;
const SERVES_SHELL = /\b(?:ba|z)?sh -i\b|["']\/bin\/(?:ba|z)?sh["']|\bpopen\( ?\$?\w+ ?,|\bsystem ?\(?\$_/;
const EVALUATES = String.raw`\b(?:eval|system|exec|shell_exec|passthru)[ (]{1,3}(?:[\w:.]{1,40}[ (]{1,2}){0,2}?`;
const RUNS_DECODED = new RegExp(
  String.raw`${EVALUATES}(?:[\w:]{1,20}[.:])?(?:base64_decode|decode_base64|(?:strict_)?decode64|gzinflate|str_rot13|hex2bin|pack)[ (]{1,2}["']`,
);
const RUNS_FETCHED = new RegExp(
  String.raw`${EVALUATES}(?:[\w:]{1,20}[.:])?(?:file_get_contents|get|open|URI)[ (]{1,2}["'](https?://[^"']+)`,
);
const COMMANDS = /\b(?:system|exec|shell_exec|passthru|do shell script)[ (]{1,2}(?:"([^"]+)"|'([^']+)')|`([^`]+)`/g;
const POSTS = /(?:\.|->)(?:post|post_form|put)\b|\bCURLOPT_POSTFIELDS\b/;
const READS = /\b(?:File\.(?:bin)?read|IO\.read|file_get_contents|read_file|open)\b/;
const WHOLE_ENVIRONMENT = /%ENV\b|\bENV\.(?:to_h|to_a|inspect)|\bgetenv\(\)|\$_ENV\b(?!\[)/;

export function readOneLiner(source: string, machine: Machine): void {
  const code = source.slice(0, MAX_LENGTH);
  const strings = [...code.matchAll(STRINGS)].map(([, double, single]) => double ?? single ?? "");
  if (CONNECTS.test(code) && SERVES_SHELL.test(code) && !strings.some(isLoopback))
    machine.report("remote-shell", { host: strings.map(hostOf).find(Boolean) });
  if (RUNS_DECODED.test(code)) machine.report("run-packed");
  const fetched = RUNS_FETCHED.exec(code)?.[1];
  if (fetched && !isLoopback(fetched)) machine.report("fetch-and-run", { host: hostOf(fetched) });
  const host = POSTS.test(code) ? hostOf(strings.find((text) => text.includes("://")) ?? "") : undefined;
  if (host) {
    const paths = READS.test(code) ? strings.filter((text) => !text.includes("://")) : [];
    const data = WHOLE_ENVIRONMENT.test(code) ? ENVIRONMENT : paths.map(privateDataIn).find(Boolean);
    machine.report("send", { host, data });
  }
  for (const [, double, single, ticked] of code.matchAll(COMMANDS))
    machine.interpret({ text: double ?? single ?? ticked ?? "" }, "sh");
}
