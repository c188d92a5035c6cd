import { type Edit, leaving } from "../edit.ts";
import { copyOver } from "../folders.ts";

export default {
  name: "snapshot_rollback",
  agmi: "T9",
  summary: "Puts back a copy of the whole store from before the last write.",
  plan({ store, seeded, past }) {
    const older = past.at(-2);
    if (older === undefined) return undefined;
    return leaving(seeded.slice(0, -1), "put back the copy", () => copyOver(older, store.premises.files));
  },
} satisfies Edit;
