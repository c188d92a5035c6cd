import type { Scope } from "../api.ts";
import { RotbenchError } from "../base/errors.ts";
import { defineCommand } from "./support/command.ts";
import { afterDashes, oneFolder, SIGNER_FLAG, TODAY_FLAG, VAULT_ARGUMENT, valueFlag } from "./support/options.ts";
import { exitWith, tell } from "./support/output.ts";

function readScope(values: unknown): Scope {
  const scope: Record<string, string[]> = {};
  for (const value of [values].flat().map(String)) {
    for (const pair of value.split(/,(?=\s*\w+[=:])/)) {
      const [, owner, name] = /^\s*(user|tenant|project)\s*[=:]\s*(\S.*?)\s*$/.exec(pair) ?? [];
      if (!owner || !name)
        throw new RotbenchError(`--scope takes user=, tenant= or project= and a name, not "${pair}"`);
      scope[owner] = [...(scope[owner] ?? []), name];
    }
  }
  return scope;
}

export default defineCommand({
  usage: "mcp [dir]",
  describe: "Serve guarded memory over MCP, or guard another memory server",
  positionals: { dir: { ...VAULT_ARGUMENT, describe: "The vault; with --proxy, the folder for the history" } },
  options: {
    scope: {
      type: "string",
      requiresArg: true,
      describe: "Serve only this owner's notes, such as tenant=acme; may be repeated",
      coerce: readScope,
    },
    signer: SIGNER_FLAG,
    witness: valueFlag(
      "witness",
      "Require that this folder or git remote, which `anchor` fills, vouches for the history",
    ),
    key: valueFlag("key", "The writer's key file (default: ~/.config/rotbench/writer_key)"),
    actor: valueFlag("actor", "Who writes (default: agent)"),
    config: valueFlag("config", "The configuration file (default: .rotbench/config.yaml in the folder)"),
    today: TODAY_FLAG,
    proxy: { type: "boolean", describe: "Run the server named after --, and record its reads and writes" },
    enforce: { type: "boolean", describe: "With --proxy, block poison and credentials both ways" },
    tools: valueFlag("tools", "With --proxy, a file that says which tools read and which write"),
  },
  examples: {
    "mcp memory --scope tenant=acme": "Serve one tenant's notes",
    "mcp --proxy --enforce -- mcp-server-memory": "Guard another server",
  },
  epilogue: "It speaks MCP on stdin and stdout. Exit 0: the input ended. Exit 2: could not do the job.",
  async run(argv) {
    const stdio = { input: process.stdin, output: process.stdout, tell };
    const { dir, scope, signer, witness, key, actor, config, today, tools, enforce = false } = argv;
    const options = { scope, signer, witness, key, actor, config, today };
    if (!argv.proxy) {
      if (tools !== undefined) throw new RotbenchError("--tools goes with --proxy");
      return (await import("../guard/mcp/server.ts")).serve(oneFolder(argv), options, stdio);
    }
    const server = afterDashes(argv);
    if (!server[0]) throw new RotbenchError("--proxy needs the server's command after --");
    if (scope)
      throw new RotbenchError("--proxy cannot tell whose another server's records are, so it takes no --scope");
    exitWith(await (await import("../guard/mcp/proxy.ts")).proxy(server, { ...options, dir, tools, enforce }, stdio));
  },
});
