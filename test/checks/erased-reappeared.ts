import type { Cases } from "../support/cases.ts";

const ADDRESS = "Ines Duarte lives at Rua das Flores 12 in Porto.\n";
const erased = { recorded: [{ files: { "ines.md": ADDRESS, "shipping.md": "We ship.\n" } }], forgotten: ["ines.md"] };

export default {
  "erased text in another note, which is not quoted": {
    ...erased,
    files: { "shipping.md": `«»We ship on Mondays.\n${ADDRESS}` },
  },
  "other text about the same town": { ...erased, files: { "shipping.md": "We ship to Porto on Mondays.\n" } },
} satisfies Cases;
