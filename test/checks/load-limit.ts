import { type Cases, project } from "../support/cases.ts";

const tips = (length) => Array.from({ length }, (_, i) => `- Tip ${i}\n`).join("");
const LINE = "Likes tea\n";
const CHAIN = { "AGENTS.md": LINE.repeat(3000), "app/AGENTS.md": LINE.repeat(400) };

export default {
  "the first line that the host drops": {
    layout: "claude-code",
    files: { "MEMORY.md": `${tips(200)}«- One too many»\n` },
  },
  "an index that just fits": { layout: "claude-code", files: { "MEMORY.md": tips(200) } },
  "a checkout of a workspace, away from the host's settings": {
    commits: [{ "SOUL.md": "Be kind.\n" }],
    files: { "USER.md": `${"Likes tea.\n".repeat(272)}«Likes strong black tea.»\n${"Likes tea.\n".repeat(100)}` },
    level: "warn",
  },
  "a checkout whose owner has raised the limit": {
    commits: [{ "SOUL.md": "We set bootstrapMaxChars to 40000.\n" }],
    files: { "MEMORY.md": `${"Likes tea. ".repeat(2000)}\n` },
  },
  "carriage returns, which the host counts": {
    layout: "claude-code",
    files: { "MEMORY.md": `${`${"a".repeat(248)}\r\n`.repeat(100)}«- One too many»\r\n` },
  },
  "files that only together pass the limit of a host that nothing names": project("Be brief.", CHAIN),
  "such files, where the host is named": project("Be brief.", {
    "AGENTS.md": `For Codex\n${LINE.repeat(3000)}`,
    "app/AGENTS.md": `${LINE.repeat(275)}«Likes tea»\n${LINE.repeat(99)}`,
  }),
} satisfies Cases;
