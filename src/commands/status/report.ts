import { count, number } from "../../base/numbers.ts";
import { shorten } from "../../notes/masking/quote.ts";
import { shownPath } from "../../report/printable.ts";
import type { Style } from "../../report/style.ts";
import { homeLabel } from "../../vault/home.ts";
import { OLDER_STATE } from "../../vault/older.ts";
import type { Protected, Status, UnrecordedChange, VaultStatus } from "./model.ts";
import { isAround } from "./places.ts";

const MAX_LISTED = 8;
const LABEL_WIDTH = 13;

const shortKey = (key: string): string => `${key.slice(0, 12)}…`;
const nameOf = (note: string | null): string => note ?? "a file that was recorded elsewhere";

function unrecordedLine({ note, change, poison, commit }: UnrecordedChange): string {
  const who = commit ? `; git names ${shorten(commit.author, 60)} in ${commit.id.slice(0, 7)} (unsigned)` : "";
  return `${nameOf(note)}: ${change}, and nobody recorded it${who}${poison ? "; it holds poison" : ""}`;
}

function warnings({ unrecorded, older, pinned, strangers, problem }: Protected): string[] {
  const rest = unrecorded.length - MAX_LISTED;
  return [
    ...unrecorded
      .toSorted((a, b) => Number(b.poison) - Number(a.poison))
      .slice(0, MAX_LISTED)
      .map(unrecordedLine),
    ...(rest > 0 ? [`… and ${number(rest)} more`] : []),
    ...(older ? [OLDER_STATE] : []),
    ...(pinned ? [] : ["the owner is not pinned, so anyone could have written this history"]),
    ...strangers.map((key) => `the records of ${shortKey(key)} do not count, since that key is not enrolled`),
    ...(problem ? [problem] : []),
  ];
}

function vaultLines(vault: VaultStatus, hasRecent: boolean, style: Style): string[] {
  const dir = shownPath(vault.kind === "project" ? vault.dir : homeLabel(vault.dir));
  const head = (text: string): string =>
    `${(vault.kind === "project" ? "Project" : "Auto memory").padEnd(LABEL_WIDTH)}${isAround(dir) ? "" : `${dir}: `}${text}`;
  const under = (text: string): string => " ".repeat(LABEL_WIDTH) + shownPath(text);
  if (vault.state === "broken") return [head(style.red("the history cannot be trusted")), under(vault.fault)];
  if (vault.state !== "protected")
    return [head(vault.state === "no-memory" ? "no memory yet, such as CLAUDE.md" : style.yellow("not protected"))];
  const { files, enrolled, owner, recent, uncommitted } = vault;
  const mine = enrolled.owner ? "" : `; it belongs to ${shortKey(owner)}, and your key is not enrolled`;
  return [
    head(`${count(files, "file")} protected${mine}`),
    ...warnings(vault).map((text) => style.yellow(under(text))),
    ...(uncommitted.entries > 0 ? [under(`${count(uncommitted.entries, "record")} not yet committed`)] : []),
    ...(hasRecent ? recent : []).map(({ note, change, actor, key, time }) =>
      style.dim(
        under(
          `${nameOf(note)}: ${change} by ${shorten(actor ?? `the key ${shortKey(key)}`, 60)}, ${time.slice(0, 16).replace("T", " ")} UTC`,
        ),
      ),
    ),
  ];
}

export function statusLines({ hook, vaults }: Status, style: Style, hasRecent = true): string[] {
  const where = hook && shownPath(hook.file.startsWith("/") ? homeLabel(hook.file) : hook.file);
  const fault = hook?.starts ? "an earlier release set it up, for fewer events" : "what it runs is not on this machine";
  const state = hook ? `in ${where}, but ${fault}` : "not installed";
  return [
    ...vaults.flatMap((vault) => vaultLines(vault, hasRecent, style)),
    "Hook".padEnd(LABEL_WIDTH) + (hook?.starts && hook.current ? `in ${where}` : style.yellow(state)),
  ];
}

export function nextLines({ next }: Status, style: Style): string[] {
  return next
    ? [`Next: ${style.bold(shownPath(next.command))}`, `      ${style.dim(`(${shownPath(next.why)})`)}`]
    : ["Nothing to do."];
}
