// Which keys may write a history, and so which of its logs count.
import type { Entry, Role } from "./entry.ts";
import type { Log } from "./log.ts";

/** What is known from outside the vault. With neither, anyone could have written the history. */
export interface Anchor {
  /** An owner's key, from the pin or `--signer`. */
  readonly key?: string | undefined;
  /** The logs that a witness has seen. */
  readonly witnessed?: ReadonlySet<string> | undefined;
}

export interface Roles {
  /** The first owner, and each who took over. The last is the owner now. */
  readonly line: readonly string[];
  readonly byKey: ReadonlyMap<string, Role>;
  /** The logs that count, each with the role that its key had then. */
  readonly logs: ReadonlyMap<Log, Role>;
  readonly bars: readonly Bar[];
}

/** A revocation. A barred key can give a new log any date, so only the logs that the revocation keeps still count. */
export interface Bar {
  readonly key: string;
  readonly log: string;
  readonly keeps: NonNullable<Entry["keeps"]>;
}

const isKept = (keeps: Entry["keeps"], { id, chain }: Log): boolean => chain.last === keeps?.[id];
const takeoverOf = ({ opening }: Log): Entry | undefined => (opening?.op === "takeover" ? opening : undefined);

function play(logs: readonly Log[], { key: anchor, witnessed }: Anchor, barred: readonly Bar[]): Roles {
  const line = [logs[0]?.key ?? ""];
  const [byKey, counted, bars] = [new Map<string, Role>(), new Map<Log, Role>(), [] as Bar[]];
  byKey.set(line[0] as string, "owner");
  const anchors = logs.flatMap((log) => (log.key === anchor && takeoverOf(log)) || []);

  function roleOf(log: Log): Role | undefined {
    const { id, key, ownersEntries } = log;
    if (id === "") return "owner";
    if (barred.some((bar) => bar.key === key && id < bar.log && !isKept(bar.keeps, log))) return undefined;
    const role = byKey.get(key);
    if (!takeoverOf(log)) return role === "owner" || (role === "writer" && !ownersEntries[0]) ? role : undefined;
    const isVouched = anchor === undefined ? (witnessed?.has(id) ?? true) : key === anchor;
    return isVouched || role === "successor" || anchors.some(({ keeps }) => isKept(keeps, log)) ? "owner" : undefined;
  }

  for (const log of logs) {
    const role = roleOf(log);
    if (!role) continue;
    counted.set(log, role);
    for (const { op, key, writer = "", role: given = "writer", keeps } of log.ownersEntries) {
      const owner = line.at(-1) as string;
      // Nobody but a successor displaces the owner, and nobody but the owner names one.
      if (op === "enrol" && writer !== owner && (given !== "successor" || key === owner)) byKey.set(writer, given);
      if (op !== "takeover" && (op !== "revoke" || writer === owner)) continue;
      const gone = op === "takeover" ? owner : writer;
      byKey.delete(gone);
      if (keeps) bars.push({ key: gone, log: log.id, keeps });
      if (op === "takeover") byKey.set(line[line.push(key) - 1] as string, "owner");
    }
  }
  return { line, byKey, logs: counted, bars };
}

export function rolesOf(logs: readonly Log[], anchor: Anchor): Roles {
  const found = play(logs, anchor, []);
  return found.bars.length === 0 ? found : play(logs, anchor, found.bars);
}
