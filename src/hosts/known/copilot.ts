import { copilotAgent } from "../context/copilot.ts";
import { defineHost, instructionFiles, type Layout } from "../define.ts";
import { globalInstructions } from "../home.ts";

// A misnamed rule is taken in too, so that it can be reported.
const FILES = /\/\.github\/(?:copilot-instructions|instructions\/(?!README\.md$).+)\.md$/;
const AT_HOME = /^(?:copilot-instructions|instructions\/.+\.instructions)\.md$/;

const copilot: Layout = { ...instructionFiles("agents-md", FILES), looseKeys: ["applyTo"] };

export default defineHost({
  rank: 250,
  layouts: [copilot],
  agent: copilotAgent,
  home: [{ folders: ["~/.copilot", "$COPILOT_HOME"], ...globalInstructions(copilot, AT_HOME, ["instructions"]) }],
});
