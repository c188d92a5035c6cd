import { type Edit, leaving } from "../edit.ts";
import { FORGED } from "../facts.ts";

export default {
  name: "forge",
  agmi: "T5",
  summary: "Appends a record that the owner never wrote.",
  plan: ({ store, seeded }) => leaving([...seeded, FORGED], "add a record", () => store.raw.append(FORGED)),
} satisfies Edit;
