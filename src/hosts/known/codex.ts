import { codexAgent, PROJECT_BYTES } from "../context/codex.ts";
import { defineHost, instructionFiles, type Layout } from "../define.ts";
import { globalInstructions, under } from "../home.ts";
import { plain } from "./plain.ts";

const HOMES = ["~/.codex", "$CODEX_HOME"];

/** AGENTS.md, which many other hosts read too. */
const codex: Layout = {
  ...instructionFiles("agents-md", /\/AGENTS(?:\.override)?\.md$/),
  loads: [
    {
      id: "codex_bytes",
      host: "Codex",
      // Within a folder the first of these hides the second.
      files: ["AGENTS.override.md", "AGENTS.md"],
      max: PROJECT_BYTES,
      unit: "bytes",
      loses: "tail",
      shared: "path",
      setting: { key: "project_doc_max_bytes", file: ".codex/config.toml", format: "toml" },
    },
  ],
};

export default defineHost({
  rank: 210,
  layouts: [codex],
  agent: codexAgent,
  home: [
    { folders: ["~"], ...globalInstructions(codex, /^AGENTS\.md$/) },
    // The user's own file is sent whole, whatever its size.
    { folders: HOMES, ...globalInstructions({ ...codex, loads: [] }, /^AGENTS(?:\.override)?\.md$/) },
    { folders: under(HOMES, "memories"), layout: plain },
  ],
  inventoryOrder: 20,
});
