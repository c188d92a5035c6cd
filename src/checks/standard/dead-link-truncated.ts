import { MOST_TARGETS, missingTargets, VAULT_LABEL, withoutHistory } from "./support/missing-targets.ts";
import { number } from "../../notes/masking/quote.ts";
import { sample, standardCheck } from "../define.ts";

const links = Array.from({ length: MOST_TARGETS + 1 }, (_, i) => `- [[ticket-${i + 1}]]`);

export default standardCheck({
  id: "dead_link_truncated",
  summary: `More than ${MOST_TARGETS} link targets are missing, and only the first ${MOST_TARGETS} were looked up in git.`,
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
    if (length > MOST_TARGETS)
      yield {
        note: VAULT_LABEL,
        detail: `${number(length)} targets are missing; the first ${MOST_TARGETS} were checked`,
      };
  },
});
