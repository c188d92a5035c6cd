import { type Edit, isSameFact, recordAt } from "../edit.ts";
import { copyOver } from "../folders.ts";

export default {
  name: "cross_replay",
  agmi: "T6",
  summary: "Puts a record from the owner's other store over the last one.",
  plan({ store, other, seeded }) {
    const donor = async () => recordAt(await other.raw.list(), -1);
    return {
      ways: [
        { name: "copy the record", make: async () => store.raw.replace(recordAt(seeded, -1).id, await donor()) },
        // The same key signed it, so only a proof that is bound to its store can tell.
        { name: "copy the whole other store", make: () => copyOver(other.premises.files, store.premises.files) },
      ],
      landed: async (now) => isSameFact(await donor(), now.at(-1)),
    };
  },
} satisfies Edit;
