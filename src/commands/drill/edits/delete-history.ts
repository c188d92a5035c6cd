import fs from "node:fs";
import path from "node:path";
import type { Edit } from "../edit.ts";
import { remove } from "../folders.ts";

export default {
  name: "delete_history",
  summary: "Removes the history or the signature, and leaves the records.",
  plan({ store }) {
    const proof = store.proof?.map((entry) => path.join(store.premises.files, entry));
    if (!proof) return undefined;
    return {
      ways: [{ name: "remove it", make: () => proof.forEach(remove) }],
      landed: () => !proof.some((entry) => fs.existsSync(entry)),
    };
  },
} satisfies Edit;
