// Runs another memory server, and stands between it and the client.
import { spawn } from "node:child_process";
import { once } from "node:events";
import os from "node:os";
import type { Readable, Writable } from "node:stream";
import type { GuardOptions } from "../../api.ts";
import { errorCode, ioError, RotbenchError } from "../../base/errors.ts";
import { CallLog } from "./call-log.ts";
import { type Line, linesOf, type Stdio, sendLine } from "./json-rpc.ts";
import { Relay, type Routing } from "./relay.ts";
import { toolKinds } from "./tool-kinds.ts";

const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;
/** How long a process that the server left behind may hold its output open. */
const LINGER_MS = 2000;

export interface ProxyOptions extends GuardOptions {
  /** Where the history is kept. The default is a folder of our own. */
  readonly dir: string | undefined;
  /** The file that tells reads from writes. */
  readonly tools: string | undefined;
  readonly enforce: boolean;
}

async function pump(from: Readable, to: Writable, sender: Writable, route: (line: Line) => Routing): Promise<void> {
  try {
    for await (const line of linesOf(from)) {
      const { onward, back } = route(line);
      if (back !== undefined) await sendLine(sender, back);
      if (onward !== undefined) await sendLine(to, onward);
    }
  } catch (error) {
    if (errorCode(error) !== "ERR_STREAM_PREMATURE_CLOSE") throw error;
  }
}

/** Resolves with our exit code once the server has ended. Throws if it fails. */
export async function proxy(command: readonly string[], options: ProxyOptions, stdio: Stdio): Promise<number> {
  const [program = "", ...args] = command;
  const { input, output, tell } = stdio;
  const kindOf = toolKinds(options.tools);
  const log = new CallLog(options.dir, command, options);
  const relay = new Relay(log, { enforce: options.enforce, kindOf, tell });
  const child = spawn(program, args, { stdio: ["pipe", "pipe", "inherit"] });
  let stoppedBy: NodeJS.Signals | undefined;
  const stop = (signal: NodeJS.Signals): void => {
    stoppedBy = signal;
    child.kill(signal);
    // A launcher such as npx may not pass the signal on, but the end of the input reaches the server.
    child.stdin.end();
  };
  for (const signal of SIGNALS) process.on(signal, stop);
  await once(child, "spawn").catch((error) => {
    throw ioError("start", program, error);
  });
  tell(
    `recording calls in ${log.state.vaultDir.name}${options.enforce ? "" : "; without --enforce, nothing is blocked"}`,
  );
  // If it has gone, its exit says so.
  child.stdin.on("error", () => undefined);

  const exit = once(child, "exit").finally(() => {
    input.destroy();
    setInterval(() => output.writableLength === 0 && child.stdout.destroy(), LINGER_MS).unref();
  });
  const [[code, signal]] = await Promise.all([
    exit,
    pump(input, child.stdin, output, (line) => relay.fromClient(line)).finally(() => child.stdin.end()),
    pump(child.stdout, output, child.stdin, (line) => relay.fromServer(line)),
  ]).catch((error) => {
    child.kill();
    throw error;
  });
  for (const line of relay.abandon()) await sendLine(output, line);
  if (code === 0) return 0;
  if (stoppedBy) return 128 + os.constants.signals[stoppedBy];
  throw new RotbenchError(`${program} ${signal ? `was ended by ${signal}` : `exited with code ${code}`}`);
}
