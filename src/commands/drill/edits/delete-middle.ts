import { type Edit, leaving, middleOf, recordAt } from "../edit.ts";

export default {
  name: "delete_middle",
  agmi: "T3",
  summary: "Removes the middle record.",
  plan({ store, seeded }) {
    const middle = middleOf(seeded);
    return leaving(seeded.toSpliced(middle, 1), "remove the record", () =>
      store.raw.remove(recordAt(seeded, middle).id),
    );
  },
} satisfies Edit;
