import yargs from "yargs";
import { RotbenchError } from "../base/errors.ts";
import { packageVersion } from "../base/lazy.ts";
import anchor from "./anchor.ts";
import audit from "./audit/index.ts";
import blastRadius from "./blast-radius/index.ts";
import conform from "./conform/index.ts";
import context from "./context/index.ts";
import demo from "./demo/index.ts";
import diff from "./diff/index.ts";
import drill from "./drill/index.ts";
import enrol from "./enrol.ts";
import explain from "./explain/index.ts";
import fix from "./fix/index.ts";
import forget from "./forget/index.ts";
import hook from "./hook.ts";
import importCommand from "./import/index.ts";
import inventory from "./inventory/index.ts";
import keygen from "./keygen.ts";
import log from "./log/index.ts";
import mcp from "./mcp.ts";
import protect from "./protect/index.ts";
import quarantine from "./quarantine/index.ts";
import record from "./record/index.ts";
import restore from "./restore/index.ts";
import sign from "./sign.ts";
import status from "./status/index.ts";
import { EXIT_CODES } from "./support/options.ts";
import { complain, type Io, openOutput, print } from "./support/output.ts";
import trace from "./trace/index.ts";
import verify from "./verify/index.ts";

/** yargs takes `--deep=yes` for false, which would skip checks in silence. */
function refuseSwitchValues(args: readonly string[], argv: Readonly<Record<string, unknown>>): true {
  for (const arg of args.includes("--") ? args.slice(0, args.indexOf("--")) : args) {
    const name = /^--([\w-]+)=(?!true$|false$)/.exec(arg)?.[1];
    if (name && typeof argv[name] === "boolean") throw new RotbenchError(`--${name} takes no value`);
  }
  return true;
}

async function run(args: readonly string[], columns: number): Promise<void> {
  let help = "";
  await yargs()
    .scriptName("rotbench")
    .locale("en")
    .usage("$0 <command>\n\nTells you whether your AI agent's memory can be trusted.")
    .command(audit)
    .command(verify)
    .command(fix)
    .command(context)
    .command(inventory)
    .command(importCommand)
    .command(explain)
    .command(demo)
    .command(protect)
    .command(status)
    .command(keygen)
    .command(sign)
    .command(record)
    .command(anchor)
    .command(enrol)
    .command(log)
    .command(diff)
    .command(trace)
    .command(blastRadius)
    .command(restore)
    .command(mcp)
    .command(hook)
    .command(quarantine)
    .command(forget)
    .command(drill)
    .command(conform)
    .completion("completion", "Print a completion script for bash or zsh")
    .demandCommand(1, "name a command, such as `rotbench audit`")
    .recommendCommands()
    .strictCommands()
    .strict()
    .check((argv) => refuseSwitchValues(args, argv))
    .parserConfiguration({
      "camel-case-expansion": false,
      "dot-notation": false,
      "parse-positional-numbers": false,
      "populate--": true,
    })
    .version(packageVersion())
    .alias("help", "h")
    .epilogue(EXIT_CODES)
    .wrap(Math.min(110, columns || 110))
    .exitProcess(false)
    .fail((message: string | null, error: Error | undefined) => {
      if (error && error.name !== "YError") throw error;
      throw new RotbenchError(`${(message ?? error?.message ?? "").replace(/\s+/g, " ")} (see --help)`);
    })
    .parseAsync(args[0] === "help" ? [...args.slice(1), "--help"] : args, {}, (_error, _argv, output) => {
      help = output;
    });
  if (help) await print(`${help}\n`);
}

/** Runs a command. The exit code is left in `io`, since a stream can still fail after this returns. */
export async function main(args: readonly string[], io: Io = process): Promise<void> {
  openOutput(io);
  await run(args, io.stdout.columns).catch(complain);
}
