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
  "notes whose titles are only numbers": {
    "one.md": "# 1\n\n«The mail relay listens on port 25»\n",
    "two.md": "# 2\n\n‹The mail relay listens on port 587›\n",
  },
} satisfies Cases;
