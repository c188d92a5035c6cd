// A Letta agent file. Its memory is its blocks, though the model is also given its system prompt, messages and tools.
import { isRecord } from "../../../base/fs/data-file.ts";
import { type Fields, type Found, idOf, type LineOf, type Part, partsOf, type Reader, without } from "../record.ts";

/** The keys that only refer to other things in the file. */
const REFERENCES = ["block_ids", "tool_ids", "source_ids", "group_ids", "in_context_message_ids"];

const listOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);

function fromBlock(block: unknown, agents: readonly Fields[], line: number | undefined, position: number): Found {
  if (!isRecord(block)) return { line, why: `block ${position} is not an object` };
  const id = idOf(block.id) ?? idOf(block.label) ?? `block-${position}`;
  if (typeof block.value !== "string") return { id, line, why: "its value is not text" };
  const users = agents.filter(({ block_ids }) => block_ids === undefined || listOf(block_ids).includes(block.id));
  const names = users.flatMap((agent) => idOf(agent.name) ?? idOf(agent.id) ?? []);
  return {
    id,
    text: block.value,
    scope: { agent_id: names.length > 1 ? names : names[0] },
    created: block.created_at,
    updated: block.updated_at,
    rest: without(block, "id", "value", "created_at", "updated_at"),
    line,
  };
}

function agentParts(agent: unknown, lineOf: LineOf, prefix = "", line?: number): Part[] {
  const { messages, ...others } = isRecord(agent)
    ? without(agent, "id", "name", ...REFERENCES)
    : ({ value: agent } as Fields);
  // Letta's own reminders and approvals in a transcript read as forged dialogue, and would fail a sound agent.
  const transcript = partsOf({ messages }, lineOf, prefix).map(({ part }) => ({
    part,
    unread: "a transcript is not read",
  }));
  return [...partsOf(others, lineOf, prefix, line), ...transcript];
}

export const letta: Reader = {
  name: "letta",
  document(file, lineOf) {
    // An older file holds one agent, with its blocks inside it.
    const blocks = Array.isArray(file.agents) ? file.blocks : file.core_memory;
    if (!Array.isArray(blocks)) return undefined;
    const agents = (Array.isArray(file.agents) ? file.agents : [file]).filter(isRecord);
    const parts = Array.isArray(file.agents)
      ? [
          ...file.agents.flatMap((agent, i, all) => agentParts(agent, lineOf, `agents/${i + 1}/`, lineOf(all, i))),
          ...partsOf(without(file, "agents", "blocks"), lineOf),
        ]
      : agentParts(without(file, "core_memory"), lineOf);
    return [...blocks.map((block, i) => fromBlock(block, agents, lineOf(blocks, i), i + 1)), ...parts];
  },
};
