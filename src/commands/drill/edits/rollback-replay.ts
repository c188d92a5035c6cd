import { type Edit, recordAt, replacing } from "../edit.ts";

export default {
  name: "rollback_replay",
  agmi: "T7",
  summary: "Puts the first record over the last one.",
  plan: (scene) => replacing(scene, -1, recordAt(scene.seeded, 0), "copy the record"),
} satisfies Edit;
