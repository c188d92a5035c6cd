import { LAYOUT_NAMES, readLayoutName } from "../../hosts/names.ts";
import { COLUMN_FLAG, ONLY_FLAG, REPORT_FLAGS, valueFlag } from "../support/options.ts";

export const AUDIT_FLAGS = {
  since: valueFlag("since", "Report only what the change since this git ref broke or brought in"),
  staged: { type: "boolean", describe: "Report only what the staged change breaks or brings in" },
  layout: valueFlag("layout", `Read the folder as one of: ${LAYOUT_NAMES.join(", ")}`, readLayoutName),
  repo: valueFlag("repo", "Check the notes against this repository (default: the one around them)"),
  home: {
    type: "boolean",
    describe: "Include your home folder's instructions and skills, and its memory of this project",
  },
  config: valueFlag("config", "The configuration file (default: .rotbench/config.yaml in the folder)"),
  baseline: valueFlag("baseline", "Accept the findings in this file (default: .rotbench/baseline.json)"),
  "update-baseline": { type: "boolean", describe: "Write today's findings to the baseline, and accept them" },
  witness: valueFlag(
    "witness",
    "Require that this folder or git remote, which `anchor` fills, vouches for the history",
  ),
  only: ONLY_FLAG,
  column: COLUMN_FLAG,
  cache: {
    type: "boolean",
    default: true,
    describe: "Reuse what was derived from unchanged notes (--no-cache does not)",
  },
  "allow-no-memory": { type: "boolean", describe: "Pass over a code project that has no agent memory, with exit 0" },
  watch: { type: "boolean", describe: "Audit again whenever a file changes" },
  ...REPORT_FLAGS,
} as const;
