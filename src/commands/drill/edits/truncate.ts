import { type Edit, leaving } from "../edit.ts";

export default {
  name: "truncate",
  agmi: "T2",
  summary: "Removes the last two records.",
  plan: ({ store, seeded }) =>
    leaving(seeded.slice(0, -2), "remove the records", async () => {
      for (const { id } of seeded.slice(-2).reverse()) await store.raw.remove(id);
    }),
} satisfies Edit;
