import { foldCase } from "../../base/compare.ts";
import { memoize } from "../../base/lazy.ts";
import { joinPath } from "../../base/paths.ts";
import type { Store } from "../../hosts/recognise.ts";
import { field, statusField } from "../../notes/frontmatter/fields.ts";
import { quote, shorten } from "../../notes/masking/quote.ts";
import type { Note } from "../../notes/note.ts";
import type { Vault } from "../../vault/vault.ts";
import { auditCheck } from "../define.ts";
import standard from "../standard/bad-status.ts";

/** The statuses of each store whose layout, in the version that it declares, lists them. */
const listed = memoize((vault: Vault) => {
  const lists = new Map<Store, readonly string[]>();
  for (const store of vault.stores.keys()) {
    const { statuses, statusesIn } = store.layout;
    if (statusesIn) {
      const path = joinPath(store.root, statusesIn.file);
      // Without that file the layout was asked for by name, which means its newest version.
      if (vault.memberAt(path) && !statusesIn.versions.test(field(vault.note(path), statusesIn.key)?.text ?? ""))
        continue;
    }
    if (statuses) lists.set(store, statuses);
  }
  return lists;
});

function allowed(note: Note, vault: Vault): readonly string[] | undefined {
  return vault.config.statuses ?? listed(vault).get(vault.member(note).store);
}

export default auditCheck({
  id: standard.id,
  summary: "A note's `status` is not one that its layout or the configuration allows.",
  why: standard.why,
  leftAlone: ["An OKF bundle whose index does not declare `okf_version` 0.2 or later."],
  help: "use an allowed status, or add this one to `statuses` in the configuration",
  example: { ...standard.example, layout: "rotbench" },
  reads: [statusField],
  rank: 511,
  level: "warn",
  on: ["note", "index", "instructions"],
  notApplicable: (vault) =>
    vault.config.statuses || listed(vault).size > 0
      ? "no note has a status"
      : "neither the layout nor the configuration lists the allowed statuses",
  appliesTo: (note, vault) => allowed(note, vault) !== undefined && statusField(note) !== undefined,
  *checkNote(note, vault) {
    const [status, statuses = []] = [statusField(note), allowed(note, vault)];
    if (!status || statuses.some((known) => foldCase(known) === foldCase(status.text))) return;
    yield {
      detail: `${quote(status.text)} is not an allowed status`,
      at: status.at,
      help: `use one of: ${shorten(statuses.join(", "), 200)}`,
    };
  },
});
