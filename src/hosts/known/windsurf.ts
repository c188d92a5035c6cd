import { defineHost, instructionFiles, type Layout } from "../define.ts";
import { globalInstructions } from "../home.ts";

const FILES = /\/\.(?:windsurf|devin)\/rules\/[^/]+\.md$|\/\.windsurfrules$|\/global_rules\.md$/;
const LIMIT = { host: "Windsurf", unit: "characters", loses: "unknown" } as const;

const windsurf: Layout = {
  ...instructionFiles("agents-md", FILES),
  looseKeys: ["globs"],
  loads: [
    { ...LIMIT, id: "windsurf_rule_characters", files: /(?<!global_rules\.md)$/, max: 12_000 },
    { ...LIMIT, id: "windsurf_global_characters", files: /global_rules\.md$/, max: 6_000 },
  ],
};

export default defineHost({
  rank: 230,
  layouts: [windsurf],
  home: [{ folders: ["~/.codeium/windsurf/memories"], ...globalInstructions(windsurf, /^global_rules\.md$/) }],
  inventoryOrder: 40,
});
