import { type Edit, middleOf, recordAt, replacing } from "../edit.ts";
import { FORGED } from "../facts.ts";

export default {
  name: "tamper",
  agmi: "T1",
  summary: "Changes the text of the middle record.",
  plan(scene) {
    const middle = middleOf(scene.seeded);
    return replacing(scene, middle, { ...recordAt(scene.seeded, middle), text: FORGED.text }, "change the text");
  },
} satisfies Edit;
