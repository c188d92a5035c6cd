import { groupBy } from "../../base/group.ts";
import {
  emailAddresses,
  type PersonalDatum,
  personalNumbers,
  phoneNumbers,
} from "../../notes/masking/personal-data.ts";
import type { Note } from "../../notes/note.ts";
import type { Vault } from "../../vault/vault.ts";
import { auditCheck, MAX_RELATED } from "../define.ts";

const CONTACTS = { email: emailAddresses, phone: phoneNumbers };

/** All that counts as personal data under this memory's configuration. */
function personalDataIn(note: Note, { config }: Vault): readonly PersonalDatum[] {
  if (config.personalData.length === 0) return personalNumbers(note);
  return [...personalNumbers(note), ...[...new Set(config.personalData)].flatMap((kind) => CONTACTS[kind](note))];
}

export default auditCheck({
  id: "personal_data",
  summary: "A note holds a card, bank or national identity number.",
  why: "Memory is sent to a model, synced and committed, and what is in it can come back in any answer.",
  leftAlone: [
    "Test cards, textbook examples, and ids that pass a checksum by chance.",
    "Email addresses and phone numbers, unless the configuration lists them under `personal_data`.",
  ],
  help: "delete it, or keep only its last four digits; it may also be in the history of the repository",
  example: {
    rotten: { "travel.md": "Book flights on the Visa card 4929 1735 0482 6616.\n" },
    mended: { "travel.md": "Book flights on the Visa card that ends in 6616.\n" },
  },
  reads: (_, { config }) => [personalNumbers, ...config.personalData.map((kind) => CONTACTS[kind])],
  rank: 402,
  level: "warn",
  notApplicable: "no notes",
  *checkNote(note, vault) {
    for (const [what, data] of groupBy(personalDataIn(note, vault), (datum) => datum.what)) {
      const first = data[0] as PersonalDatum;
      yield {
        detail: `the note holds ${what}${first.ending && ` that ends in ${first.ending}`}`,
        at: first,
        // The default is the marked text, which would put the number in a baseline.
        identity: `${what} ${first.ending}`,
        related: data.slice(1, 1 + MAX_RELATED).map((at) => ({ at, label: `also ${what}`, identity: at.ending })),
      };
    }
  },
});
