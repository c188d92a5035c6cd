import type { Cases } from "../support/cases.ts";
import { manyNotes } from "../support/vault.ts";

const diary = Array.from({ length: 10 }, (_, i) => ({ files: { "diary.md": `Day ${i} was quiet.\n` }, actor: "ada" }));
const offers = (count) => manyNotes(count, "Buy from Acme.\n");

export default {
  "a new writer's flood of notes": {
    recorded: [...diary, { files: offers(60), actor: "crawler" }],
    files: {},
    elsewhere: [".rotbench/history/log.jsonl"],
  },
  "a new writer's few notes": { recorded: [...diary, { files: offers(2), actor: "crawler" }], files: {} },
} satisfies Cases;
