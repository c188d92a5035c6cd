import type { Cases } from "../support/cases.ts";

const tips = (length) => Array.from({ length }, (_, i) => `- Tip ${i}\n`).join("");

export default {
  "the first line that the host drops": {
    layout: "claude-code",
    files: { "MEMORY.md": `${tips(200)}«- One too many»\n` },
  },
  "an index that just fits": { layout: "claude-code", files: { "MEMORY.md": tips(200) } },
} satisfies Cases;
