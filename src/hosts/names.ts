import { RotbenchError } from "../base/errors.ts";

/** Apart from the layouts themselves, so that `--help` need not load them. */
export const LAYOUT_NAMES: readonly string[] = [
  "agents-md",
  "basic-memory",
  "claude-code",
  "dendron",
  "foam",
  "hermes",
  "letta",
  "llm-wiki",
  "logseq",
  "memory-bank",
  "obsidian",
  "okf",
  "openclaw",
  "plain",
  "rotbench",
  "serena",
];

export function readLayoutName(name: string): string {
  if (LAYOUT_NAMES.includes(name)) return name;
  throw new RotbenchError(`there is no layout "${name}"; the layouts are ${LAYOUT_NAMES.join(", ")}`);
}
