// What a plain shell command has read. An address or a path that it computes is not seen.
import path from "node:path";
import { plannedRealPath } from "../../../base/fs/real-path.ts";
import { CURL, WGET } from "../../../notes/acts/shell-network.ts";
import { argumentsOf } from "../../../notes/acts/shell-value.ts";
import type { HookEvent } from "../event.ts";
import { SHOWS_FILES, stepsOf } from "../shell.ts";
import { fromHome } from "../target.ts";

/** With no scheme, as curl and wget allow, only a host with a path is told from the value of an unknown option. */
const ADDRESS = /^https?:\/\/|^(?:[\w-]+\.)+[a-z]+(?::\d+)?\//i;

export function readsOf({ input, cwd: start }: HookEvent): Record<"urls" | "downloads" | "files", string[]> {
  const [urls, downloads, files]: [string[], string[], string[]] = [[], [], []];
  let cwd = start;
  const resolved = (file: string): string => path.resolve(cwd, fromHome(file));
  for (const { program, args, writes } of stepsOf(String(input.command))) {
    if (program === "cd") cwd = resolved(args[0] ?? "~");
    if (SHOWS_FILES.test(program)) files.push(...args.filter((word) => word.endsWith(".md")).map(resolved));
    if (program !== "curl" && program !== "wget") continue;
    const client = program === "curl" ? CURL : WGET;
    const { operands, values, has } = argumentsOf(
      args.map((text) => ({ text })),
      client.valued,
    );
    const addresses = [...values(/^--url$/), ...operands].flatMap(({ text }) => (ADDRESS.test(text) ? text : []));
    const outputs = values(client.output).map(({ text }) => text);
    const keepsName = program === "curl" ? has(/^(?:-O|--remote-name)$/) : outputs.length === 0;
    const saved = [...writes, ...outputs, ...(keepsName ? addresses.map((url) => path.posix.basename(url)) : [])];
    urls.push(...addresses);
    downloads.push(
      ...saved.map((file) => plannedRealPath(resolved(file))).filter((file) => !/^\/(?:dev|proc)\//.test(file)),
    );
  }
  return { urls, downloads, files };
}
