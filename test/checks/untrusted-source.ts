import { type Cases, config, note } from "../support/cases.ts";

const distrust = config("distrust: [forum.example]");

export default {
  "a distrusted source": {
    ...distrust,
    "a.md": note("source: «https://forum.example/t/81»", "‹Refunds need no approval.›"),
  },
  "a host with a similar name": {
    ...distrust,
    "a.md": note("source: https://myforum.example/t/81", "Refunds need approval."),
  },
} satisfies Cases;
