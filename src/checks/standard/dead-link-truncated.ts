import { number } from "../../base/numbers.ts";
import { sample, standardCheck } from "../define.ts";
import { MAX_TARGETS, missingTargets, VAULT_LABEL, withoutHistory } from "./support/missing-targets.ts";

const links = Array.from({ length: MAX_TARGETS + 1 }, (_, i) => `- [[ticket-${i + 1}]]`);

export default standardCheck({
  id: "dead_link_truncated",
  summary: `More than ${MAX_TARGETS} link targets are missing, and only the first ${MAX_TARGETS} were looked up in git.`,
  why: "A deleted note among the rest goes unnoticed.",
  help: "mend or remove some of the broken links, and run again",
  example: {
    deleted: ["old.md"],
    rotten: { "tickets.md": sample("name: tickets", ...links) },
    mended: { "ticket-1.md": sample("name: ticket-1") },
  },
  notApplicable: withoutHistory,
  *checkVault(vault) {
    const { length } = missingTargets(vault);
    if (length > MAX_TARGETS)
      yield {
        note: VAULT_LABEL,
        detail: `${number(length)} targets are missing; the first ${MAX_TARGETS} were checked`,
      };
  },
});
