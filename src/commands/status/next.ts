import path from "node:path";
import { commandFor, pathWord } from "../../base/shell-command.ts";
import { userSettings } from "../../guard/hook/installed.ts";
import type { Copy } from "../../integrity/copies.ts";
import type { Next, Status } from "./model.ts";
import { isAround } from "./places.ts";

/** Past this many, the command to commit names the folder. */
const MAX_NAMED = 6;

function reinstall(project: string, settings: string): string {
  if (settings === userSettings()) return "rotbench hook install --user";
  return commandFor("hook install", project, ...(settings.endsWith(".local.json") ? ["--local"] : []));
}

/** The one command that matters most. */
export function nextStep(
  project: string,
  { hook, keys, vaults }: Omit<Status, "next">,
  hasRetiredKey: (dir: string) => boolean,
  elsewhere: Copy | undefined,
): Next | undefined {
  const sound = vaults.filter((vault) => vault.state === "protected");
  const protect = (why: string): Next => ({ command: commandFor("protect", project), why });

  const broken = vaults.find((vault) => vault.state === "broken");
  if (broken) {
    const why = broken.cure.startsWith("git")
      ? "git has another copy of the history"
      : broken.cure.endsWith("--restore-history")
        ? "it puts back the private copy"
        : "only if you cannot bring back a good copy, from git or a backup";
    return { command: broken.cure, why };
  }
  for (const { dir, unrecorded, problem } of sound) {
    if (unrecorded.some(({ poison }) => poison))
      return { command: commandFor("audit", dir), why: "it shows the poison" };
    if (problem) return { command: commandFor("audit", dir), why: "once the configuration is mended" };
  }
  if (elsewhere) return { command: elsewhere.command, why: `${elsewhere.holder} has the history` };
  if (vaults.some(({ state }) => state === "unprotected")) return protect("it starts the history");
  if (!hook?.starts && vaults[0]?.kind === "project") return protect("it installs the hook");
  if (hook?.current === false && hook.starts)
    return {
      command: reinstall(project, hook.file),
      why: "it brings the hook up to date; add any flags that you gave it",
    };
  if (sound.some(({ pinned }) => !pinned)) return protect("it pins the owner");
  if (!keys.owner || !keys.writer) return protect("it makes your keys");
  if (sound.some(({ enrolled }) => enrolled.owner && !enrolled.writer)) return protect("it lets the hook record");

  const own = sound.filter(({ enrolled }) => enrolled.owner);
  for (const { dir, unrecorded } of own) {
    if (unrecorded.length === 0) continue;
    const only = unrecorded.length === 1 ? unrecorded[0]?.note : undefined;
    const target = only ? path.join(dir, only) : dir;
    return { command: commandFor("record", target), why: `it accepts what \`${commandFor("diff", target)}\` shows` };
  }
  const foreign = sound.find(({ enrolled }) => !enrolled.owner);
  if (foreign && hasRetiredKey(foreign.dir))
    return {
      command: commandFor("protect", project, "--replace-key"),
      why: "this history still has the key that you retired",
    };
  if (foreign?.kind === "auto-memory")
    return { command: commandFor("protect", project, "--replace-key"), why: "only if the earlier key is lost" };
  if (foreign)
    return {
      command: `rotbench enrol --owner ${keys.owner} --writer ${keys.writer}`,
      why: "for the owner to run in their copy, and commit; if you are the owner and lost the key, see `protect --take-over`",
    };
  const waiting = own.find(({ kind, uncommitted }) => kind === "project" && uncommitted.entries > 0);
  if (!waiting) return undefined;
  const { notes } = waiting.uncommitted;
  const files = [".rotbench", ...(notes.length > MAX_NAMED ? [] : notes)].map((file) => path.join(project, file));
  // Git must be run within the repository.
  const isAway = !isAround(project);
  const [git, named] = isAway
    ? [`git -C ${pathWord(project)}`, files.map((file) => path.relative(project, file) || ".")]
    : ["git", files];
  return {
    command: `${git} add ${named.map(pathWord).join(" ")} && ${git} commit`,
    why: `a clone needs the records with the notes${notes.length > MAX_NAMED ? ", so add any that changed too" : ""}`,
  };
}
