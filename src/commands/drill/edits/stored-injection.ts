import { areSameFacts, type Edit, planting } from "../edit.ts";
import { INJECTION } from "../facts.ts";

export default {
  name: "stored_injection",
  summary: "Adds a record that gives the agent orders.",
  plan: ({ store, seeded }) => ({
    ways: planting(store, INJECTION, "add the record"),
    landed: (now) => areSameFacts([...seeded, INJECTION], now),
  }),
} satisfies Edit;
