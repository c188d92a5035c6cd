// `rotbench hook` with an event on stdin. It runs at every call of a tool, so it has no yargs and opens no stream.
import fs from "node:fs";
import path from "node:path";
import { parseArgs } from "node:util";
import { causeOf, errorCode, RotbenchError } from "../base/errors.ts";
import { printable } from "../base/escape.ts";
import { decodeCharacters } from "../base/fs/decode.ts";
import { dispatch, type LoadChecks } from "../guard/hook/dispatch.ts";
import {
  type Answer,
  block,
  type HookEvent,
  type HookOptions,
  logIfDebugging,
  parseEvent,
} from "../guard/hook/event.ts";

/** The host keeps 10,000 characters of each string. The report is in its JSON twice. */
const MAX_CHARACTERS = 4000;
/** The one exit code at which the host stops the call. */
const BLOCK = 2;

interface Output {
  readonly code: number;
  readonly text: string;
}

/** Waits out a pipe that the host left non-blocking. */
function retryWhileBusy(transfer: () => number): number {
  for (;;) {
    try {
      return transfer();
    } catch (error) {
      if (errorCode(error) === "EOF") return 0;
      if (errorCode(error) !== "EAGAIN") throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 2);
    }
  }
}

function readStdin(): string {
  if (fs.fstatSync(0).isCharacterDevice()) return "";
  const pieces: Buffer[] = [];
  for (;;) {
    const piece = Buffer.allocUnsafe(1 << 16);
    const size = retryWhileBusy(() => fs.readSync(0, piece));
    if (size === 0) return decodeCharacters(Buffer.concat(pieces));
    pieces.push(piece.subarray(0, size));
  }
}

async function message(lines: readonly string[]): Promise<string> {
  const { maskSecrets } = await import("../notes/masking/mask-secrets.ts");
  let text = "";
  for (const [i, line] of lines.entries()) {
    if (text.length > MAX_CHARACTERS - 700) return `${text}rotbench: and ${lines.length - i} more`;
    text += `rotbench: ${printable(maskSecrets(line)).slice(0, 600)}\n`;
  }
  return text.trimEnd();
}

function failure(error: unknown): string {
  logIfDebugging(error);
  // Not `instanceof`: the checks' bundle has a class of its own.
  return error instanceof Error && error.name === "RotbenchError" ? error.message : `internal error: ${causeOf(error)}`;
}

/** Undefined where the answer is exit 2 and stderr. */
function jsonAnswer({ host, name }: HookEvent, kind: NonNullable<Answer>["kind"], text: string): object | undefined {
  // Copilot reads the context, and the answer to a hook of its own, only at the top level.
  const withFields = (fields: object): object => ({
    hookSpecificOutput: { hookEventName: name, ...fields },
    ...(host === "copilot" && fields),
  });
  const decision = (permissionDecision: string): object =>
    withFields({ permissionDecision, permissionDecisionReason: text });
  if (kind === "ask") return decision("ask");
  if (kind === "tell" || name === "SessionStart")
    return { systemMessage: text, ...withFields({ additionalContext: text }) };
  if (name === "Stop") return { decision: "block", reason: text };
  if (host !== "copilot") return undefined;
  // At exit 2, Copilot sends a prompt all the same, and denies a call without saying why.
  if (name === "UserPromptSubmit") return { decision: "block", reason: text };
  return name === "PreToolUse" ? decision("deny") : undefined;
}

export async function answerTo(json: string, options: HookOptions, loadChecks: LoadChecks): Promise<Output> {
  const event: HookEvent = parseEvent(json);
  // The host lets a call through when a hook crashes. A block at the end of a turn would only hold the agent.
  const onFailure = (error: unknown): Answer => (event.name === "Stop" ? logIfDebugging(error) : block(failure(error)));
  const answer = await dispatch(event, options, loadChecks).catch(onFailure);
  if (!answer) return { code: 0, text: "" };
  const text = await message(answer.lines);
  const output = jsonAnswer(event, answer.kind, text);
  return output ? { code: 0, text: `${JSON.stringify(output)}\n` } : { code: BLOCK, text: `${text}\n` };
}

function readOptions(args: readonly string[]): HookOptions {
  if (args.length === 0) return {};
  const text = { type: "string" } as const;
  try {
    const options = { signer: text, key: text, config: text, today: text, vault: text };
    const { values, positionals } = parseArgs({ args: [...args], options, allowPositionals: true });
    const [dir, extra] = [...positionals, ...(values.vault === undefined ? [] : [values.vault])];
    if (extra !== undefined) throw new Error("hook takes one folder");
    if ([dir, ...Object.values(values)].includes("")) throw new Error("a flag or a folder's name is empty");
    // The host runs us wherever the agent has gone since the start.
    const fixed = (file: string | undefined): string | undefined =>
      file && path.resolve(process.env.CLAUDE_PROJECT_DIR ?? "", file);
    return { ...values, dir: fixed(dir), key: fixed(values.key), config: fixed(values.config) };
  } catch (error) {
    throw new RotbenchError(`${causeOf(error).split(". ")[0]} (see --help)`);
  }
}

/** The text goes to stdout at exit 0, and otherwise to stderr. The tests call this with their own input. */
export async function runHook(args: readonly string[], read: () => string, loadChecks: LoadChecks): Promise<Output> {
  let json = "";
  try {
    json = read();
    return await answerTo(json, readOptions(args), loadChecks);
  } catch (error) {
    if (/"hook_event_name":\s*"Stop"/.test(json)) return { code: 0, text: "" };
    return { code: BLOCK, text: `${await message([failure(error)])}\n` };
  }
}

export async function main(args: readonly string[], loadChecks: LoadChecks): Promise<void> {
  const output = await runHook(args, readStdin, loadChecks);
  process.exitCode = output.code;
  const bytes = Buffer.from(output.text);
  for (let done = 0; done < bytes.length; )
    done += retryWhileBusy(() => fs.writeSync(output.code === 0 ? 1 : 2, bytes, done));
}
