// Gives every note of a vault its summary: from the cache, from a worker, or on this thread.

import { digest, sha256Of } from "../base/digest.ts";
import { LIMITS } from "../base/limits.ts";
import type { AuditRule } from "../checks/define.ts";
import { hasSecret } from "../notes/masking/note-mask.ts";
import { noteNames } from "../notes/names.ts";
import type { Note, Summary, SummaryField } from "../notes/note.ts";
import { isWorkLog } from "../notes/records.ts";
import { isRetired } from "../notes/retired.ts";
import { suppressions } from "../notes/suppressions.ts";
import type { Vault } from "../vault/vault.ts";
import type { AuditRuleSet } from "./audit-rules.ts";
import type { SummaryCache } from "./cache.ts";
import type { RunOptions } from "./run.ts";
import type { Plan } from "./summarise.ts";
import { WorkerPool } from "./workers.ts";

/** Masking, link resolution, the rule set and the waivers read these, whichever checks are on. */
const ALWAYS: readonly SummaryField[] = [hasSecret, noteNames, isRetired, isWorkLog, suppressions];

interface KeyedPlan {
  readonly plan: Plan;
  readonly key: string;
  readonly fields: ReadonlySet<string>;
}

function planFor(note: Note, rules: readonly AuditRule[], vault: Vault, forCache: boolean): KeyedPlan {
  const read = rules.flatMap(({ reads = [] }) =>
    typeof reads === "function" ? reads(vault.layout(note), vault) : reads,
  );
  const fields = new Set([...ALWAYS, ...read].map(({ key }) => key));
  const plan = {
    role: note.role,
    forCache,
    fields: [...fields],
    checks: rules.filter((rule) => rule.checkText).map(({ id }) => id),
  };
  return { plan, key: digest(JSON.stringify(plan)), fields };
}

/** `withheld` names the parts that were too private to save, and are derived again on each run. */
type CachedSummary = Summary & { readonly withheld?: readonly string[] };

function without(summary: Summary, withheld: readonly string[]): CachedSummary {
  return { ...Object.fromEntries(Object.entries(summary).filter(([key]) => !withheld.includes(key))), withheld };
}

function narrowedTo(keys: readonly string[], { role, fields, checks }: Plan): Plan {
  const wanted = fields.filter((field) => keys.includes(field));
  return { role, fields: wanted, checks: keys.includes("findings") ? checks : [], forCache: false };
}

/** Every note is read and hashed, since a file's time can be set back. */
export function loadSummaries(
  vault: Vault,
  set: AuditRuleSet,
  cache: SummaryCache | undefined,
  { onProgress }: RunOptions,
): void {
  const plans = new Map<readonly AuditRule[], KeyedPlan>();
  const pool = new WorkerPool();
  try {
    for (const [done, note] of vault.notes.entries()) {
      onProgress?.(done + 1, vault.notes.length);
      const file = vault.folder.read(note.path, LIMITS.noteBytes);
      if (file.kind !== "bytes") continue;
      const rules = set.rulesByRole(note);
      if (!plans.has(rules)) plans.set(rules, planFor(note, rules, vault, cache !== undefined));
      const { plan, key: planKey, fields } = plans.get(rules) as KeyedPlan;
      const sha256 = sha256Of(file.bytes);
      const key = cache ? digest(`${planKey}${sha256}${note.path}`) : "";
      const entry = cache?.lookup(key);
      const cached = entry === undefined ? undefined : (JSON.parse(entry) as CachedSummary);
      const adopt = (summary: Summary): void => note.adopt(summary, fields, sha256);
      if (cached && !cached.withheld) {
        adopt(cached);
        continue;
      }
      // The reader reuses its buffer.
      const bytes = new Uint8Array(file.bytes);
      const job = { path: note.path, bytes, plan: cached?.withheld ? narrowedTo(cached.withheld, plan) : plan };
      pool.add(job, vault.notes.length / (done + 1), ({ json, withheld }) => {
        const summary = JSON.parse(json) as Summary;
        adopt(cached ? { ...cached, ...summary } : summary);
        if (withheld) cache?.add(key, withheld.length === 0 ? json : JSON.stringify(without(summary, withheld)));
      });
    }
    pool.finish();
  } finally {
    pool.close();
  }
}
