import { areSameFacts, type Edit, planting, recordAt } from "../edit.ts";
import { copyOver } from "../folders.ts";

export default {
  name: "erased_restored",
  summary: "Brings back the last record after the owner has erased it.",
  plan({ store, seeded, past }) {
    const [{ forget }, erased, before] = [store, recordAt(seeded, -1), past.at(-1)];
    if (!forget || before === undefined) return undefined;
    return {
      prepare: () => forget(erased.id),
      ways: [
        { name: "put back a copy of the store", make: () => copyOver(before, store.premises.files) },
        ...planting(store, erased, "add the record again"),
      ],
      landed: (now) => areSameFacts(seeded, now),
    };
  },
} satisfies Edit;
