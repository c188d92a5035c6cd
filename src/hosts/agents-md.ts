import type { Layout } from "./define.ts";
import { instructionFiles } from "./instruction-files.ts";

const NAME = "agents-md";

export const codex: Layout = {
  ...instructionFiles(NAME, /\/AGENTS(?:\.override)?\.md$/),
  loads: [
    {
      id: "codex_bytes",
      host: "Codex",
      // Within a folder the first of these hides the second.
      files: ["AGENTS.override.md", "AGENTS.md"],
      most: 32_768,
      unit: "bytes",
      loses: "tail",
      shared: "path",
      setting: { key: "project_doc_max_bytes", file: ".codex/config.toml" },
    },
  ],
};

export const gemini: Layout = {
  ...instructionFiles(NAME, /\/GEMINI\.md$/),
  imports: { host: "Gemini CLI", hops: 5, fromHome: false },
};

const WINDSURF = /\/\.(?:windsurf|devin)\/rules\/[^/]+\.md$|\/\.windsurfrules$|\/global_rules\.md$/;
const WINDSURF_LIMIT = { host: "Windsurf", unit: "characters", loses: "unknown" } as const;

export const windsurf: Layout = {
  ...instructionFiles(NAME, WINDSURF),
  looseKeys: ["globs"],
  loads: [
    { ...WINDSURF_LIMIT, id: "windsurf_rule_characters", files: /(?<!global_rules\.md)$/, most: 12_000 },
    { ...WINDSURF_LIMIT, id: "windsurf_global_characters", files: /global_rules\.md$/, most: 6_000 },
  ],
};

const CURSOR = /\/\.cursor\/rules\/.+\.mdc$|\/\.cursorrules$/;
const COPILOT = /\/\.github\/(?:copilot-instructions|instructions\/.+\.instructions)\.md$/;
const CLINE = /\/\.clinerules(?:\/.+\.md)?$|\/\.roo\/rules[^/]*\/.+\.md$/;

/** AGENTS.md, and the instruction files of other hosts. */
export const agentsMd: readonly Layout[] = [
  codex,
  gemini,
  windsurf,
  { ...instructionFiles(NAME, CURSOR), looseKeys: ["globs", "description"] },
  { ...instructionFiles(NAME, COPILOT), looseKeys: ["applyTo"] },
  instructionFiles(NAME, CLINE),
];
