import { hash } from "node:crypto";
import { collapseSpace } from "../base/compare.ts";
import type { Finding } from "../checks/finding.ts";

/** Names each finding by what it is about and not by its line. Baselines store these, so the recipe is frozen. */
export function fingerprinted<F extends Finding>(findings: readonly F[]): (F & { readonly fingerprint: string })[] {
  const seen = new Map<string, number>();
  return findings.map((finding) => {
    const key = `${finding.check}\0${finding.note}\0${collapseSpace(finding.identity)}`;
    const repeat = seen.get(key) ?? 0;
    seen.set(key, repeat + 1);
    return { ...finding, fingerprint: hash("sha256", `${key}\0${repeat}`).slice(0, 20) };
  });
}
