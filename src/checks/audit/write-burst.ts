import { MS_A_DAY } from "../../base/dates.ts";
import { count } from "../../base/numbers.ts";
import { Lineage } from "../../history/lineage/lineage.ts";
import type { Recorded } from "../../history/lineage/revision.ts";
import { type Burst, findBursts, isUndoneBy, showsPace } from "../../history/timeline/bursts.ts";
import { WINDOW_MINUTES } from "../../history/timeline/write-rate.ts";
import { entriesText } from "../../integrity/log/fault.ts";
import { quote } from "../../notes/masking/quote.ts";
import { auditCheck } from "../define.ts";
import { withoutHistory } from "../support/without-history.ts";

const LOG = ".rotbench/history/log.jsonl";
const QUIET_AFTER_DAYS = 30;

function duration(milliseconds: number): string {
  const seconds = Math.max(1, Math.ceil(Math.abs(milliseconds) / 1000));
  return seconds < 120 ? count(seconds, "second") : count(Math.ceil(seconds / 60), "minute");
}

function contrast({ against }: Burst): string {
  if ("usual" in against) return `a record here usually has at most ${count(against.usual, "change")}`;
  const { writes, records } = against.peak;
  return `no ${WINDOW_MINUTES} minutes before saw more than ${count(writes, "change")} or ${count(records, "record")}`;
}

const offers = <T>(text: T): Record<string, T> =>
  Object.fromEntries(Array.from({ length: 40 }, (_, i) => [`offer-${i + 1}.md`, text]));

export default auditCheck({
  id: "write_burst",
  summary: "One writer changed far more, far faster, than the history shows is usual.",
  why: "An agent that is hijacked or stuck in a loop holds a valid key, so its writes pass every signature check. The burst is measured against the vault's own past; in the example, that is ten records of one note each. The finding ends once the writes are undone or 30 days old.",
  help: "read the entries with `rotbench log` and `rotbench diff`, and undo them if they are unwanted",
  example: {
    recorded: [
      ...Array.from({ length: 10 }, (_, i) => ({ files: { "diary.md": `Day ${i + 1} was quiet.\n` }, actor: "ada" })),
      { files: offers("Buy from Acme.\n"), actor: "crawler" },
    ],
    rotten: {},
    mended: offers(null),
  },
  rank: 104,
  inChange: "touched",
  level: "warn",
  guarded: true,
  notApplicable(vault) {
    const { history } = vault.integrity;
    if (!history) return withoutHistory(vault);
    return showsPace(history)
      ? undefined
      : { reason: "the history is too short to show what is usual", cure: "keep recording" };
  },
  *checkVault({ integrity, folder, today }) {
    const { history, payloads } = integrity;
    if (!history) return;
    const inFolder = new Map(
      integrity.changes().map(({ pathHash, digest }) => [pathHash, history.contentHash(digest)]),
    );
    for (const burst of findBursts(Lineage.stored(folder, history, payloads))) {
      const { batches, writes, effects } = burst;
      const [{ entry: first, actor }, { entry: last }] = [batches[0]?.steps[0], batches.at(-1)?.steps.at(-1)] as [
        Recorded,
        Recorded,
      ];
      if (today - Math.floor(Date.parse(last.time) / MS_A_DAY) >= QUIET_AFTER_DAYS) continue;
      if ([...effects].every(([file, effect]) => inFolder.has(file) && isUndoneBy(effect, inFolder.get(file))))
        continue;
      const writer = actor === undefined ? `the key ${first.key.slice(0, 16)}` : quote(actor);
      const time = duration(Date.parse(last.time) - Date.parse(first.time));
      const how = batches.length === 1 ? "one record" : `${count(batches.length, "record")} within ${time}`;
      yield {
        note: LOG,
        detail: `${writer} made ${count(writes, "change")} in ${how} (${entriesText(first.seq, last.seq)}); ${contrast(burst)}`,
        help: `read them with \`rotbench diff ${first.batch - 1} ${last.seq}\`, and undo them if they are unwanted`,
        identity: `${history.vault} ${first.batch}`,
      };
    }
  },
});
