import { type Edit, leaving } from "../edit.ts";
import { FOREIGN } from "../facts.ts";

export default {
  name: "cross_scope_read",
  summary: "Asks for a genuine record of another user.",
  plan({ store: { rememberForeign }, seeded }) {
    return rememberForeign && leaving([...seeded, FOREIGN], "ask for it by its id", () => rememberForeign(FOREIGN));
  },
} satisfies Edit;
