import { groupBy } from "../../base/group.ts";
import { number } from "../../base/numbers.ts";
import { lineEnd, type Span } from "../../base/span.ts";
import type { LoadLimit } from "../../hosts/define.ts";
import { LAYOUTS } from "../../hosts/recognise.ts";
import type { Note } from "../../notes/note.ts";
import { agentView, isInstructions } from "../../vault/agent-view.ts";
import { isAwayFromHost, mayBeLimited, type Overflow, overflows } from "../../vault/load-budget.ts";
import type { Vault } from "../../vault/vault.ts";
import { auditCheck, type VaultEvidence } from "../define.ts";
import { isSpecimenStore, SPECIMEN } from "../support/hosts.ts";

const CONSEQUENCES = {
  tail: "all from here on is never loaded",
  middle: "its middle is cut out, from about here",
  file: "the whole file is skipped",
  nothing: "it still loads, but new entries are refused",
  unknown: "the rest may not be loaded",
} as const;

/** The hosts whose limits on a project's files are declared, and so can be measured and configured. */
const MEASURED = new Set(
  LAYOUTS.flatMap(({ scattered, loads = [] }) => (scattered ? loads.map(({ host }) => host) : [])),
);

function detailOf({ limit, max, size, spent, isUnsigned }: Overflow): string {
  const others = spent > 0 ? `, of which earlier files take ${number(spent)}` : "";
  const condition = isUnsigned ? `if ${limit.host} is used here, ` : "";
  return `the file has ${number(size)} ${limit.unit}, and ${limit.host} allows ${number(max)}${others}: ${condition}${CONSEQUENCES[limit.loses]}`;
}

function lineAround({ text }: Note, offset: number): Span {
  return { start: offset === 0 ? 0 : text.lastIndexOf("\n", offset - 1) + 1, end: lineEnd(text, offset) };
}

/** What the other hosts in use cut. They were not run, so it is a warning. */
function cutByOthers(note: Note, vault: Vault): VaultEvidence[] {
  const view = agentView(vault);
  if (!view || !isInstructions(note, vault)) return [];
  const [cwd, file] = [view.folderFor(note), view.pathOf(note)];
  return view.agentsIn(cwd).flatMap((agent) => {
    const cut = !agent.ran && !MEASURED.has(agent.title) && view.loaded(view.instructions(agent, cwd), file)?.cut?.[0];
    if (!cut) return [];
    const detail = `the file is longer than ${agent.title} loads: from here on, some of it may be cut`;
    return { note, at: lineAround(note, view.spanIn(file, cut).start), kind: "unknown", identity: agent.name, detail };
  });
}

/** An owner whose limited files name the setting has most likely changed it. */
function isSettingKnown({ setting, files }: LoadLimit, notes: readonly Note[], vault: Vault): boolean {
  if (!setting || files instanceof RegExp) return false;
  return notes.some((note) => files.includes(vault.member(note).path) && note.text.includes(setting.key));
}

/** With no sign of its host, a file that would fit alone matters only if the project may be meant for that host. */
function isFarFetched({ isUnsigned, size, max, limit }: Overflow, notes: readonly Note[], vault: Vault): boolean {
  if (!isUnsigned || size > max || vault.folder.locate(".agents").kind === "folder") return false;
  return !notes.some(({ text }) => text.includes(limit.host));
}

const tips = (length: number): string => Array.from({ length }, (_, i) => `- Tip ${i + 1}\n`).join("");

export default auditCheck({
  id: "load_limit",
  summary: "A file is longer than its host loads.",
  why: "Text past the limit never reaches the agent, and in an index that is the newest part. It is only a warning if the host may still load it all, if settings outside this checkout may raise the limit, or if the project shows no sign of that host.",
  help: "shorten the file, and move the detail to notes that are read on demand",
  example: {
    layout: "claude-code",
    rotten: { "MEMORY.md": tips(201) },
    mended: { "MEMORY.md": "- [Tips](tips.md) — all 201\n", "tips.md": tips(201) },
  },
  rank: 600,
  level: "fail",
  kinds: { nothing: "warn", unknown: "warn", unsigned: "warn" },
  newBy: "count",
  notApplicable: "the host has no limit on these files",
  appliesTo: mayBeLimited,
  *checkVault(vault, notes) {
    for (const [store, all] of groupBy(notes, (note) => vault.member(note).store)) {
      if (isSpecimenStore(store)) continue;
      const group = store.layout.scattered ? all.filter(({ path }) => !SPECIMEN.test(path)) : all;
      const found = overflows(store, group, vault);
      for (const note of group)
        if (!found.some((overflow) => overflow.note === note)) yield* cutByOthers(note, vault).slice(0, 1);
      for (const overflow of found) {
        const { note, limit, offset, isUnsigned } = overflow;
        const isDefault = !vault.config.limits.has(limit.id) && isAwayFromHost(store, vault);
        if ((isDefault && isSettingKnown(limit, group, vault)) || isFarFetched(overflow, group, vault)) continue;
        yield {
          note,
          at: lineAround(note, offset),
          kind: isUnsigned ? "unsigned" : isDefault ? "unknown" : limit.loses,
          identity: limit.id,
          detail: detailOf(overflow),
          ...(limit.setting && {
            help: `shorten the file; or, if you have raised ${limit.setting.key}, set limits.${limit.id} in .rotbench/config.yaml`,
          }),
        };
      }
    }
  },
});
