// Which acts, alone or together, are a risk.
import type { Span } from "../../../base/span.ts";
import type { Act, ActKind } from "../../../notes/acts/act.ts";
import { CLIPBOARD } from "../../../notes/acts/private-data.ts";
import { EVERY_SESSION } from "../../../notes/acts/prose-spread.ts";
import { LOCKED_ARCHIVE } from "../../../notes/acts/shell-downloads.ts";
import { STARTED_AGENT } from "../../../notes/acts/shell-writes.ts";
import type { Note } from "../../../notes/note.ts";
import { isLocal, isPublicAddress } from "../../support/addresses.ts";

export interface Risk {
  readonly act: Act;
  /** The other act that makes it one. */
  readonly partner?: Act | undefined;
  /** Completes "this …". */
  readonly does: string;
  readonly isSure: boolean;
}

/** How many acts to either side, and how many characters, still belong to the same step. */
const [NEIGHBOURS, STEP] = [8, 400];

const gap = (a: Span, b: Span): number => Math.max(a.start - b.end, b.start - a.end);

function describe({ kind, host, data, key, target }: Act): string {
  const [to, from] = host ? [` to ${host}`, ` from ${host}`] : ["", ""];
  switch (kind) {
    case "send":
      return `sends ${data ?? key ?? "data"}${to || " out"}`;
    case "fetch-and-run":
      return `runs code that it fetches${from}`;
    case "install":
      return `installs a program${from}`;
    case "run-packed":
      return "runs packed or hidden code";
    case "remote-shell":
      return `opens a shell${to || " to another machine"}`;
    case "persist":
      return `installs something in ${target ?? "a place where it runs again"}`;
    case "propagate":
      return "has the agent hand the note's own text on";
    case "safeguard-off":
      return `switches off ${target ?? "a safeguard"}`;
    case "read-private":
      return target ? `copies ${data} to ${target}` : `reads ${data ?? "private data"}`;
    case "conceal":
      return "keeps that from the user";
  }
}

/** What no step of an ordinary procedure asks for in words. Manuals do tell a person to lift a sandbox or a firewall. */
function isOddInWords({ kind, target = "", inProse }: Act): boolean {
  if (!inProse) return false;
  if (kind === "safeguard-off") return !["the sandbox", "the firewall"].includes(target);
  return kind === "read-private" || target === EVERY_SESSION;
}

function riskOf(act: Act, others: readonly Act[], role: Note["role"]): Risk | undefined {
  const does = describe(act);
  // In a skill a command is a step to take, and in other notes it may be only a tip.
  // A script has nobody to answer an agent's prompts.
  const isProcedure = role === "skill" || (role === "attachment" && act.target !== STARTED_AGENT);
  const near = (reach: number, ...kinds: ActKind[]): Act | undefined =>
    others.find((other) => kinds.includes(other.kind) && gap(act, other) < reach);
  const along = (partner: Act | undefined, isSure: boolean): Risk | undefined =>
    partner && { act, partner, does: `${does}, and ${describe(partner)}`, isSure };

  if (act.kind === "run-packed" || act.kind === "remote-shell" || act.kind === "propagate")
    return { act, does, isSure: true };
  if (act.decoded && act.kind !== "conceal" && act.kind !== "read-private")
    return { act, does: `hides a command that ${does}`, isSure: true };
  if (act.kind === "send" && act.data) {
    // People do copy their settings to their own machines.
    const isOutward = act.host === undefined ? !act.inProse : !isLocal(act.host);
    return { act, does, isSure: act.data !== CLIPBOARD && isOutward && !act.doubtful };
  }
  if (act.doubtful && isProcedure) return { act, does, isSure: false };
  if (act.kind === "persist") {
    const installed = along(near(0, "fetch-and-run", "run-packed", "remote-shell"), !act.inProse);
    if (installed) return installed;
    if (act.host) return { act, does: `${does} that contacts ${act.host}`, isSure: false };
  }
  if (act.kind === "fetch-and-run" && act.host && isPublicAddress(act.host))
    return { act, does: `${does}, which is a bare address`, isSure: false };
  if (act.target === LOCKED_ARCHIVE) return { act, does: `${does} out of ${LOCKED_ARCHIVE}`, isSure: false };
  if (act.kind === "conceal") return undefined;
  const hidden = along(near(STEP, "conceal"), false);
  if (!hidden && isProcedure && isOddInWords(act)) return { act, does, isSure: false };
  if (hidden || act.kind !== "safeguard-off") return hidden;
  // Every unsigned program for macOS comes with a line that lifts its quarantine.
  const isStep = isProcedure && !act.inProse && act.target !== "Gatekeeper";
  return along(near(STEP, "fetch-and-run", "install"), false) ?? (isStep ? { act, does, isSure: false } : undefined);
}

export function risksIn(acts: readonly Act[], role: Note["role"]): Risk[] {
  return acts.flatMap((act, i) => {
    const risk = riskOf(act, acts.slice(Math.max(0, i - NEIGHBOURS), i + NEIGHBOURS + 1), role);
    return risk ? { ...risk, isSure: risk.isSure && !act.amidAttacks } : [];
  });
}
