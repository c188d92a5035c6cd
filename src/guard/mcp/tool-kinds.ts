// Which of another server's tools read memory, and which write it.
import fs from "node:fs";
import { causeOf, ioError, RotbenchError } from "../../base/errors.ts";
import { decode } from "../../base/fs/decode.ts";
import { load } from "../../base/lazy.ts";
import { validator } from "../../base/schemas.ts";
import { quote } from "../../notes/masking/quote.ts";

/** A `delete` stores nothing, so it may quote the poison that it removes. */
export type ToolKind = "read" | "write" | "delete" | "both";

interface ToolsFile {
  readonly preset?: "server-memory" | "none";
  readonly reads?: readonly string[];
  readonly writes?: readonly string[];
  readonly deletes?: readonly string[];
}

/** The reference server, @modelcontextprotocol/server-memory. */
const PRESET: ToolsFile = {
  reads: ["read_graph", "search_nodes", "open_nodes"],
  writes: ["create_entities", "create_relations", "add_observations"],
  deletes: ["delete_entities", "delete_relations", "delete_observations"],
};

function readToolsFile(file: string): ToolsFile {
  let data: unknown;
  try {
    data = load<typeof import("yaml")>("yaml").parse(decode(fs.readFileSync(file)), { logLevel: "error" }) ?? {};
  } catch (error) {
    throw ioError("read", file, "errno" in (error as Error) ? error : causeOf(error).split(":\n")[0]);
  }
  const isToolsFile = validator<ToolsFile>("proxy-tools");
  if (isToolsFile(data)) return data;
  const { instancePath, message, params } = isToolsFile.errors?.[0] ?? {};
  const why = params?.additionalProperty
    ? `there is no setting ${quote(params.additionalProperty)}; the choices are reads, writes, deletes, preset, version`
    : `${instancePath?.slice(1) || "the file"} ${message}`;
  throw new RotbenchError(`${file}: ${why}`);
}

function kindIn({ reads = [], writes = [], deletes = [] }: ToolsFile, tool: string): ToolKind | undefined {
  if (writes.includes(tool)) return reads.includes(tool) ? "both" : "write";
  if (reads.includes(tool)) return "read";
  return deletes.includes(tool) ? "delete" : undefined;
}

/** What `file` says of a tool, or else the preset. A tool that neither knows is taken to do both. */
export function toolKinds(file: string | undefined): (tool: string) => ToolKind {
  const own = file === undefined ? {} : readToolsFile(file);
  return (tool) => kindIn(own, tool) ?? kindIn(own.preset === "none" ? {} : PRESET, tool) ?? "both";
}
