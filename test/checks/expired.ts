import { type Cases, note } from "../support/cases.ts";

export default {
  "an expiry that has passed": note("name: freeze\nexpires: «2026-04-30»", "Deploys are frozen."),
  "a time to live that has run out": note("updated: 2026-01-01\nttl: «30d»", "Deploys are frozen."),
  "the last day itself": note("expires: 2026-06-01", "Deploys are frozen."),
  "a retired note": note("expires: 2026-04-30\nstatus: archived", "Deploys are frozen."),
} satisfies Cases;
