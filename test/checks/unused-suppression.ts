import type { Cases } from "../support/cases.ts";

export default {
  "a comment that waives nothing":
    "# Releases\n\n«<!-- rotbench-disable-next-line broken_link -- soon -->»\nTag on a weekday.\n",
  "a comment with no reason": "See [the steps](gone.md). «<!-- rotbench-disable-line broken_link -->»\n",
  "a comment that waives a finding":
    "<!-- rotbench-disable-next-line broken_link -- soon -->\nSee [the steps](gone.md).\n",
} satisfies Cases;
