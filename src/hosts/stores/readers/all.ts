import type { Reader } from "../record.ts";
import { langgraphSaver } from "./langgraph-saver.ts";
import { langgraphStore } from "./langgraph-store.ts";
import { letta } from "./letta.ts";
import { mcpMemory } from "./mcp-memory.ts";
import { mem0 } from "./mem0.ts";

/** What none of these claims is read as plain rows. */
export const READERS: readonly Reader[] = [mem0, langgraphStore, langgraphSaver, letta, mcpMemory];
