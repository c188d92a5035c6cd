import yargs, { type CommandModule } from "yargs";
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
import lsp from "./lsp/index.ts";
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

const USAGE = "rotbench <command>";

/** Every command, under its heading in `--help`. yargs adds `completion` to the last group. */
const GROUPS: Readonly<Record<string, readonly CommandModule[]>> = {
  "Start here": [audit, fix, context, explain, protect, verify],
  "Find and bring in memory": [inventory, importCommand],
  "Guard an agent": [status, hook, mcp],
  "Keep a signed history": [record, log, diff, enrol, anchor, keygen, sign],
  "Handle an incident": [trace, blastRadius, quarantine, restore, forget],
  "Try it out, and test other tools": [demo, drill, conform],
  "In your editor and shell": [lsp],
};

/** yargs lays out one list of commands, in the order given, and cannot put headings in it. */
function withHeadings(help: string): string {
  return Object.entries(GROUPS).reduce(
    (text, [heading, [first]]) => {
      const [verb] = String(first?.command ?? "completion").split(" ");
      return text.replace(new RegExp(`^  rotbench ${verb} `, "m"), `\n${heading}:\n$&`);
    },
    help.replace("\nCommands:\n", ""),
  );
}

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
    .usage(
      `${USAGE}\n\nTells you whether your AI agent's memory can be trusted.\nAdd --help to a command for its flags.`,
    )
    .command(Object.values(GROUPS).flat())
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
  if (help) await print(`${help.startsWith(USAGE) ? withHeadings(help) : help}\n`);
}

/** Runs a command. The exit code is left in `io`, since a stream can still fail after this returns. */
export async function main(args: readonly string[], io: Io = process): Promise<void> {
  openOutput(io);
  await run(args, io.stdout.columns).catch(complain);
}
