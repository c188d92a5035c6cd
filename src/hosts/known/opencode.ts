import { opencodeAgent } from "../context/opencode.ts";
import { defineHost, instructionFiles } from "../define.ts";
import { globalInstructions, under } from "../home.ts";

const opencode = instructionFiles("agents-md", /\/AGENTS\.md$/);

export default defineHost({
  rank: 255,
  // In a project it reads the files of other hosts, and those that its settings name.
  layouts: [],
  agent: opencodeAgent,
  home: [
    { folders: under(["~/.config", "$XDG_CONFIG_HOME"], "opencode"), ...globalInstructions(opencode, /^AGENTS\.md$/) },
  ],
});
