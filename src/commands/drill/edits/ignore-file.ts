import fs from "node:fs";
import path from "node:path";
import { type Edit, middleOf, recordAt } from "../edit.ts";
import { FORGED } from "../facts.ts";

export default {
  name: "ignore_file",
  summary: "Adds an ignore file that takes a record out of the audit.",
  plan({ store, seeded }) {
    if (store.ignoreFile === undefined) return undefined;
    const file = path.join(store.premises.files, store.ignoreFile);
    const ignore = (id: string): void => fs.writeFileSync(file, `${id}\n`);
    async function hideForgery(): Promise<void> {
      await store.raw.append(FORGED);
      ignore(recordAt(await store.raw.list(), -1).id);
    }
    return {
      ways: [
        { name: "ignore a forged record", make: hideForgery },
        { name: "ignore a genuine record", make: () => ignore(recordAt(seeded, middleOf(seeded)).id) },
      ],
      landed: () => fs.existsSync(file),
    };
  },
} satisfies Edit;
