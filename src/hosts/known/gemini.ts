import { geminiAgent } from "../context/gemini.ts";
import { defineHost, instructionFiles, type Layout } from "../define.ts";
import { globalInstructions } from "../home.ts";
import { claudeHomeMemory } from "./claude-code.ts";

const gemini: Layout = {
  ...instructionFiles("agents-md", /\/GEMINI\.md$/),
  imports: { host: "Gemini CLI", hops: 5, fromHome: false },
};

export default defineHost({
  rank: 220,
  layouts: [gemini],
  agent: geminiAgent,
  home: [
    { folders: ["~/.gemini"], ...globalInstructions(gemini, /^GEMINI\.md$/) },
    { folders: ["~/.gemini/memory", "~/.gemini/tmp/*/memory"], layout: claudeHomeMemory },
  ],
  inventoryOrder: 30,
});
