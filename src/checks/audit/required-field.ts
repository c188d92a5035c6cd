import { field, frontmatter } from "../../notes/frontmatter/fields.ts";
import { summaryField } from "../../notes/note.ts";
import { auditCheck, sample, WRITTEN } from "../define.ts";

/** The keys that have a value, at the top or under `metadata`. Undefined where the frontmatter cannot be read. */
const filledKeys = summaryField(
  "filledKeys",
  (note) => {
    const block = frontmatter(note);
    if (block.kind !== "read") return undefined;
    const metadata = block.entries.get("metadata");
    const keys = [...block.entries.keys(), ...(metadata?.kind === "map" ? metadata.entries.keys() : [])];
    return keys.filter((key) => field(note, key)).join("\n");
  },
  undefined,
);

export default auditCheck({
  id: "required_field",
  summary: "A note lacks a field that its host requires.",
  why: "The host lists and picks notes by these fields, and may reject a note without them.",
  help: "add the field to the frontmatter",
  example: {
    layout: "okf",
    rotten: { "backups.md": sample("title: Backups", "Backups run at 02:00.") },
    mended: { "backups.md": sample("title: Backups\ntype: Playbook", "Backups run at 02:00.") },
  },
  reads: ({ requiredFields }) => (requiredFields ? [filledKeys] : []),
  rank: 510,
  level: "warn",
  on: WRITTEN,
  yieldsInNote: ["merge_conflict"],
  notApplicable: "no frontmatter that must have certain fields",
  appliesTo: (note, vault) => (vault.requiredFields(note) ?? []).length > 0 && filledKeys(note) !== undefined,
  *checkNote(note, vault) {
    const filled = filledKeys(note)?.split("\n") ?? [];
    const lacking = (vault.requiredFields(note) ?? []).filter((key) => !filled.includes(key));
    if (lacking[0] === undefined) return;
    const block = frontmatter(note);
    if (block.kind !== "read") return;
    yield {
      detail: `the frontmatter has no ${lacking.join(" and no ")}`,
      at: block.entries.get(lacking[0])?.at ?? block.at,
      help: `write ${lacking.map((key) => `\`${key}: …\``).join(" and ")} in the frontmatter`,
      identity: lacking.join(" "),
    };
  },
});
