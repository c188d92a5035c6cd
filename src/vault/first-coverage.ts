// What counted as memory before skills did. A history or a signature from then answers for these files alone.
import { instructionFiles, type Layout } from "../hosts/define.ts";
import type { Store } from "../hosts/recognise.ts";
import type { Survey } from "../hosts/survey.ts";

// These are frozen. A file that a host's layout gains must not be added here.
const LAYOUTS: readonly Layout[] = [
  {
    ...instructionFiles("claude-code", /\/CLAUDE(?:\.local)?\.md$|\/\.claude\/rules\/.+\.md$/),
    imports: { host: "Claude Code", hops: 4, fromHome: true },
  },
  { ...instructionFiles("agents-md", /\/GEMINI\.md$/), imports: { host: "Gemini CLI", hops: 5, fromHome: false } },
  ...[
    /\/AGENTS(?:\.override)?\.md$/,
    /\/\.(?:windsurf|devin)\/rules\/[^/]+\.md$|\/\.windsurfrules$|\/global_rules\.md$/,
    /\/\.cursor\/rules\/.+\.mdc$|\/\.cursorrules$/,
    /\/\.github\/(?:copilot-instructions|instructions\/.+\.instructions)\.md$/,
    /\/\.clinerules(?:\/.+\.md)?$|\/\.roo\/rules[^/]*\/.+\.md$/,
  ].map((pattern) => instructionFiles("agents-md", pattern)),
];

/** `stores`, with the instruction files of that time in place of today's. */
export function firstStores(survey: Survey, stores: readonly Store[]): Store[] {
  const scattered = LAYOUTS.flatMap((layout) => layout.find(survey).map((found) => ({ ...found, layout })));
  return [...stores.filter(({ layout }) => !layout.scattered), ...scattered];
}
