import { foldCase } from "../../base/compare.ts";
import { frontmatter, metadataField, topField } from "../../notes/frontmatter/fields.ts";
import { flatText, type RepeatedKey } from "../../notes/frontmatter/yaml-value.ts";
import { quote, shorten } from "../../notes/masking/quote.ts";
import { sample, standardCheck } from "../define.ts";

const CASELESS_KEYS = new Set(["status", "type"]);

function differ({ key, earlier, later }: RepeatedKey): boolean {
  const [a, b] = [flatText(earlier), flatText(later)];
  return CASELESS_KEYS.has(key) ? foldCase(a) !== foldCase(b) : a !== b;
}

export default standardCheck({
  id: "self_contradiction",
  summary: "A note's frontmatter disagrees with itself.",
  why: "When `status` and `metadata.status` differ, or a key is given twice with two values, each tool that reads the note believes a different one.",
  help: "keep the value that is true, and delete the other",
  example: {
    rotten: { "migration.md": sample("name: migration\nstatus: active\nmetadata:\n  status: done") },
    mended: { "migration.md": sample("name: migration\nstatus: done") },
  },
  notApplicable: "no readable frontmatter",
  appliesTo: (note) => frontmatter(note).kind === "read",
  *checkText(note) {
    const [top, nested] = [topField(note, "status"), metadataField(note, "status")];
    const block = frontmatter(note);
    const repeat = block.kind === "read" ? block.repeats.find(differ) : undefined;
    if (top && nested && foldCase(top.text) !== foldCase(nested.text)) {
      yield {
        detail: `status is ${quote(top.text)}, but metadata.status is ${quote(nested.text)}`,
        at: nested.at,
        related: [{ at: top.at, label: "the other status" }],
      };
    } else if (repeat) {
      const { key, earlier, later } = repeat;
      yield {
        detail: `${shorten(key)} is given twice: as ${quote(flatText(earlier))} and as ${quote(flatText(later))}`,
        at: later.at,
        related: [{ at: earlier.at, label: "the earlier value" }],
      };
    }
  },
});
