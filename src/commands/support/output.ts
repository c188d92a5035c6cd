import fs from "node:fs";
import { inspect } from "node:util";
import { causeOf, errorCode, ioError, RotbenchError } from "../../base/errors.ts";
import { printable, withoutCommands } from "../../base/escape.ts";
import { maskSecrets } from "../../notes/masking/mask-secrets.ts";
import { EXIT } from "../../score/exit-code.ts";

/** What a command uses of its process. A test passes its own. */
export type Io = Pick<NodeJS.Process, "stdout" | "stderr" | "exitCode">;

let io: Io = process;
let forStdout = withoutCommands;
let isReportBegun = false;

/** Starts a run that writes to `target`. Runs cannot overlap. */
export function openOutput(target: Io): void {
  io = target;
  forStdout = withoutCommands;
  isReportBegun = false;
  if (io === process) handleStreamErrors();
}

/** Makes the exit code at least `code`. Nothing calls `process.exit`, which would cut a piped report short. */
export function exitWith(code: number): void {
  io.exitCode = Math.max(Number(io.exitCode ?? 0), code);
}

/** For a report that is made of CI commands, and escapes what it quotes. */
export function allowCommands(): void {
  forStdout = (text) => text;
}

/** Resolves once the text is out, so that a slow reader holds the run back and memory does not fill. */
export function print(text: string): Promise<void> {
  return new Promise((resolve) => io.stdout.write(forStdout(text), () => resolve()));
}

/** As `print`, but a pipe whose reader left before the first byte is a failure: nobody got the report. */
export async function printReport(text: string): Promise<void> {
  if (isReportBegun || io !== process || io.stdout.isTTY) return print(text);
  const bytes = Buffer.from(forStdout(text));
  let sent = 0;
  try {
    sent = fs.writeSync(1, bytes);
  } catch (error) {
    if (errorCode(error) !== "EAGAIN") throw ioError("write", "the report", error);
  }
  isReportBegun = true;
  await new Promise((resolve) => io.stdout.write(bytes.subarray(sent), resolve));
}

export function tell(message: string): void {
  io.stderr.write(withoutCommands(`rotbench: ${printable(maskSecrets(message))}\n`));
}

export function complain(error: unknown): void {
  tell(
    error instanceof RotbenchError ? error.message : `internal error: ${causeOf(error)} (ROTBENCH_DEBUG=1 shows where)`,
  );
  if (process.env.ROTBENCH_DEBUG) io.stderr.write(withoutCommands(`${inspect(error)}\n`));
  exitWith(EXIT.trouble);
}

export function wantsColour(): boolean {
  return Boolean(io.stdout.isTTY) && !process.env.NO_COLOR && process.env.TERM !== "dumb";
}

/** How wide a report may be drawn. A pipe has no width, so COLUMNS gives one. */
export function terminalColumns(): number {
  return Math.min(140, Math.max(40, io.stdout.columns || Number(process.env.COLUMNS) || 110));
}

function handleStreamErrors(): void {
  // Node's own stream for a file takes a short write, as on a nearly full disk, for a whole one.
  if (fs.fstatSync(1).isFile())
    process.stdout._write = (chunk: Buffer, _, done) => {
      try {
        fs.writeFileSync(1, chunk);
      } catch (error) {
        return done(error as Error);
      }
      done();
    };
  let reported = false;
  process.stdout.on("error", (error) => {
    // A reader that has seen enough, such as `head`, leaves the verdict as it is.
    if (errorCode(error) !== "EPIPE" && !reported)
      complain(new RotbenchError(`cannot write the report: ${causeOf(error)}`));
    reported = true;
  });
  process.stderr.on("error", () => undefined);
  process.on("uncaughtException", complain);
}
