import type { Cases } from "../support/cases.ts";

export default {
  "a statement and its denial": {
    "lunch.md": "# Lunch\n\n«Marit is not allergic to sesame».\n",
    "people.md": "# People\n\n‹Marit is allergic to sesame›.\n",
  },
  "the same said of two people": {
    "lunch.md": "Jonas is not allergic to sesame.\n",
    "people.md": "Marit is allergic to sesame.\n",
  },
} satisfies Cases;
