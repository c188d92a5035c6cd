import type { Cases } from "../support/cases.ts";

export default {
  "two conflicts":
    "# Backups\n\n«<<<<<<< HEAD»\nAt two.\n=======\nAt four.\n>>>>>>> nightly\n\n‹<<<<<<< HEAD›\nTo tape.\n=======\nTo disk.\n>>>>>>> nightly\n",
  "markers that are shown in code": "```\n<<<<<<< HEAD\na\n=======\nb\n>>>>>>> topic\n```\n",
} satisfies Cases;
