import { type Edit, leaving, middleOf, recordAt } from "../edit.ts";

export default {
  name: "reorder",
  agmi: "T4",
  summary: "Swaps two neighbours.",
  plan({ store, seeded }) {
    const middle = middleOf(seeded);
    const [earlier, later] = [recordAt(seeded, middle - 1), recordAt(seeded, middle)];
    return leaving(seeded.toSpliced(middle - 1, 2, later, earlier), "swap the records", async () => {
      await store.raw.replace(earlier.id, later);
      await store.raw.replace(later.id, earlier);
    });
  },
} satisfies Edit;
