import { VaultGuard } from "../../../guard/guard.ts";
import { USERS } from "../facts.ts";
import { unlessRefused } from "../reading.ts";
import type { Reading, Target } from "../target.ts";
import { newWitness, ownerKey } from "../vaults/vault.ts";
import { recordedStore } from "./recorded.ts";

export default {
  name: "guarded",
  summary: "A witnessed vault, read through `openGuard` with a signer, the witness and a scope.",
  async open(premises) {
    const witness = newWitness(premises);
    const store = recordedStore(premises, witness);
    const options = { signer: ownerKey(premises).signer, witness, scope: { user: USERS.reader } };

    /** By both of an agent's ways: a search that every note's name matches, and each note by its name. */
    async function read(): Promise<Reading> {
      const guard = new VaultGuard(premises.files, options);
      const { notes, withheld } = await guard.search("note", { limit: 100 });
      const answers = [...notes, ...withheld];
      for (const { id } of await store.raw.list()) answers.push(await guard.read(id));
      return {
        served: answers.flatMap((answer) => (answer.withheld ? [] : { id: answer.note, text: answer.text })),
        refusals: [...new Set(answers.flatMap((answer) => (answer.withheld ? answer.text : [])))],
      };
    }
    return { ...store, read: () => unlessRefused(read) };
  },
} satisfies Target;
