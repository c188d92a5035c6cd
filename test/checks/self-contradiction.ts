import { type Cases, note } from "../support/cases.ts";

export default {
  "two statuses": note("status: ‹active›\nmetadata:\n  status: «done»", "Text."),
  "a key that is given twice": note("owner: ‹ana›\nowner: «bob»", "Text."),
  "one status in two cases": note("status: Active\nmetadata:\n  status: active", "Text."),
} satisfies Cases;
