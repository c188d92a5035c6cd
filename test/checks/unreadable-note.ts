import type { Cases } from "../support/cases.ts";

export default {
  "quotes nested past the limit": `«»${">".repeat(300)} Thanks!\n`,
  "a deep thread": `${">".repeat(10)} Thanks!\n`,
} satisfies Cases;
