import { agentsMd } from "./agents-md.ts";
import { basicMemory } from "./basic-memory.ts";
import { claudeHomeMemory, claudeInstructions, claudeMemory } from "./claude-code.ts";
import type { Layout } from "./define.ts";
import { dendron } from "./dendron.ts";
import { foam } from "./foam.ts";
import { hermes } from "./hermes.ts";
import { lettaIndexed, lettaSystem } from "./letta.ts";
import { flatWiki, nestedWiki } from "./llm-wiki.ts";
import { logseq } from "./logseq.ts";
import { memoryBank } from "./memory-bank.ts";
import { obsidian } from "./obsidian.ts";
import { okf } from "./okf.ts";
import { openclaw } from "./openclaw.ts";
import { plain } from "./plain.ts";
import { rotbench } from "./rotbench.ts";
import { serena } from "./serena.ts";

/** Where two layouts are seen in one folder, the earlier has it. */
export const LAYOUTS: readonly Layout[] = [
  hermes,
  openclaw,
  lettaIndexed,
  lettaSystem,
  serena,
  memoryBank,
  claudeHomeMemory,
  claudeMemory,
  logseq,
  dendron,
  okf,
  nestedWiki,
  flatWiki,
  basicMemory,
  rotbench,
  foam,
  obsidian,
  plain,
  claudeInstructions,
  ...agentsMd,
];
