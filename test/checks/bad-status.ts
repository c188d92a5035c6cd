import { type Cases, config, note } from "../support/cases.ts";

export default {
  "a status that is not listed": {
    ...config("statuses: [active, done]"),
    "a.md": note("name: a\nstatus: «shipped»", "Text."),
  },
  "a listed status in another case": { ...config("statuses: [active, done]"), "a.md": note("status: Done", "Text.") },
  "any status where none are listed": note("status: shipped", "Text."),
} satisfies Cases;
