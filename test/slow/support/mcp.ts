import { createRequire } from "node:module";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { onTestFinished } from "vitest";
import { CLI, finished, start } from "../../support/run.ts";
import { tempFolder } from "../../support/vault.ts";

export const REFERENCE_SERVER = [
  process.execPath,
  createRequire(import.meta.url).resolve("@modelcontextprotocol/server-memory/dist/index.js"),
];

/** The official client, connected to `rotbench mcp`. `call` gives a tool's result, with its blocks joined as `text`. */
export async function connect(args, env = {}, clientOptions = {}) {
  const client = new Client({ name: "test", version: "1" }, clientOptions);
  const transport = new StdioClientTransport({
    command: process.execPath,
    args: [CLI, "mcp", ...args],
    env: { HOME: tempFolder(), ...env },
    stderr: "ignore",
  });
  await client.connect(transport);
  onTestFinished(() => client.close());
  const call = async (name, input = {}) => {
    const result = await client.callTool({ name, arguments: input });
    return { ...result, isError: result.isError ?? false, text: result.content.map(({ text }) => text).join("\n") };
  };
  return { client, call };
}

export const request = (id, method, params = {}) => JSON.stringify({ jsonrpc: "2.0", id, method, params });
export const toolCall = (id, name, input = {}) => request(id, "tools/call", { name, arguments: input });

/** How a client of 2025 opens. */
export const OPENING = [
  request(0, "initialize", {
    protocolVersion: "2025-06-18",
    capabilities: {},
    clientInfo: { name: "test", version: "1" },
  }),
  JSON.stringify({ jsonrpc: "2.0", method: "notifications/initialized" }),
];

/** Pipes lines to `rotbench mcp`, the last with no line feed, and closes its stdin at once. */
export async function piped(args, lines, env = {}) {
  const child = start(["mcp", ...args], { env, stdio: "pipe" });
  child.stdin.on("error", () => undefined).end(lines.join("\n"));
  const run = await finished(child);
  const replies = () =>
    run.stdout
      .split("\n")
      .slice(0, -1)
      .map((line) => JSON.parse(line));
  return { ...run, replies, reply: (id) => replies().find((one) => one.id === id) };
}
