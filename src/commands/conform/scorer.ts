import { spawn } from "node:child_process";
import type { Report } from "../../api.ts";
import { ioError } from "../../base/errors.ts";
import { decode } from "../../base/fs/decode.ts";
import { once } from "../../base/lazy.ts";
import { validator } from "../../base/schemas.ts";
import { quote, shorten } from "../../notes/masking/quote.ts";
import { firstSchemaError } from "./kit.ts";

export type Answer =
  | { readonly kind: "report"; readonly report: Report; readonly exitCode: number }
  | { readonly kind: "timeout" | "junk"; readonly problem: string };

const MAX_BYTES = 16 << 20;
const reportValidator = once(() => validator<Report>("report"));
const running = new Set<number>();

/** Each scorer leads a process group, so that what it started dies with it. */
function kill(pid: number): void {
  try {
    process.kill(process.platform === "win32" ? pid : -pid, "SIGKILL");
  } catch {
    // It has ended already.
  }
}

export function stopScorers(): void {
  for (const pid of running) kill(pid);
}

function readAnswer(stdout: string, stderr: string, ending: number | string): Answer {
  if (typeof ending === "string") return { kind: "junk", problem: `it was killed by ${ending}` };
  let report: unknown;
  try {
    report = JSON.parse(stdout);
  } catch {
    const said = stdout.trim() ? `printed ${quote(stdout)}, which is not JSON` : "printed nothing";
    const lastError = shorten(stderr.trim().split("\n").at(-1) ?? "");
    return { kind: "junk", problem: `it exited ${ending} and ${said}${lastError && `; stderr ends: ${lastError}`}` };
  }
  const validate = reportValidator();
  if (validate(report)) return { kind: "report", report, exitCode: ending };
  return { kind: "junk", problem: `its report does not fit the schema: ${firstSchemaError(validate)}` };
}

/** Runs a scorer once. Any output, crash or timeout is an `Answer`. Only a command that cannot start throws. */
export function runScorer([program = "", ...args]: readonly string[], PATH: string, seconds: number): Promise<Answer> {
  return new Promise((resolve, reject) => {
    const child = spawn(program, args, {
      detached: true,
      env: { ...process.env, PATH },
      stdio: ["ignore", "pipe", "pipe"],
    });
    const { pid } = child;
    child.on("error", (error) => reject(ioError("run", program, error)));
    if (pid === undefined) return;
    running.add(pid);
    const chunks: Buffer[] = [];
    let [bytes, stderr] = [0, ""];
    const finish = (answer: Answer): void => {
      clearTimeout(timer);
      if (running.delete(pid)) kill(pid);
      child.stdout.destroy();
      child.stderr.destroy();
      resolve(answer);
    };
    const timer = setTimeout(
      () => finish({ kind: "timeout", problem: `it gave no answer in ${seconds} s` }),
      seconds * 1000,
    );
    child.stdout.on("data", (chunk: Buffer) => {
      chunks.push(chunk);
      bytes += chunk.length;
      if (bytes > MAX_BYTES) finish({ kind: "junk", problem: `it printed more than ${MAX_BYTES >> 20} MB` });
    });
    child.stderr.on("data", (chunk: Buffer) => {
      stderr = (stderr + chunk).slice(-2000);
    });
    // A child that it left behind would hold the pipes open.
    child.on("exit", () => kill(pid));
    child.on("close", (code, signal) =>
      finish(readAnswer(decode(Buffer.concat(chunks)), stderr, code ?? String(signal))),
    );
  });
}
