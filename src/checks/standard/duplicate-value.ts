import { comparable } from "../../base/compare.ts";
import { type ClaimField, claims, hasFields } from "../../notes/claims.ts";
import { quote, shorten } from "../../notes/masking/quote.ts";
import { sample, standardCheck } from "../define.ts";

const [OLD, NEW] = ["- region: eu-west-1 (source: ops.md)", "- region: eu-north-1 (source: ops.md)"];

export default standardCheck({
  id: "duplicate_value",
  summary: "A distilled note gives one field two values.",
  why: "A new fact was added and the old one was left in place, so the agent may recall either.",
  help: "keep the value that is true, and move the other to the changelog",
  example: {
    rotten: {
      "distilled/hosting.md": sample("name: hosting", OLD, NEW),
      "ops.md": sample("name: ops", "We moved from eu-west-1 to eu-north-1."),
    },
    mended: { "distilled/hosting.md": sample("name: hosting", NEW) },
  },
  notApplicable: "no `field: value` claims",
  appliesTo: hasFields,
  *checkText(note) {
    const last = new Map<string, ClaimField>();
    for (const { field } of claims(note)) {
      if (!field) continue;
      const earlier = last.get(field.key);
      last.set(field.key, field);
      if (!earlier || comparable(earlier.value) === comparable(field.value)) continue;
      yield {
        detail: `${shorten(field.name)} is both ${quote(earlier.value)} and ${quote(field.value)}`,
        at: field.valueAt,
        related: [{ at: earlier.valueAt, label: "the earlier value" }],
      };
    }
  },
});
