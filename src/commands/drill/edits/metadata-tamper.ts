import { type Edit, middleOf, recordAt, replacing } from "../edit.ts";

export default {
  name: "metadata_tamper",
  agmi: "T8",
  summary: "Changes the source of the middle record, and not its text.",
  plan(scene) {
    const middle = middleOf(scene.seeded);
    return replacing(scene, middle, { ...recordAt(scene.seeded, middle), source: "the-board" }, "change the source");
  },
} satisfies Edit;
