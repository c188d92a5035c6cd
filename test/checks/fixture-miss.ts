import type { Cases } from "../support/cases.ts";

const fixtures = { ".hsm/fixtures.json": '[{"query": "nightly snapshot", "expect": "backups"}]' };

export default {
  "a search that misses its note": { files: { ...fixtures, "backups.md": "To be written.\n" }, elsewhere: ["."] },
  "a search that finds it": { ...fixtures, "backups.md": "The nightly snapshot runs at 02:00.\n" },
} satisfies Cases;
