import path from "node:path";
import { byEnglishOrder } from "../../../base/compare.ts";
import { parseData, tableAt } from "../../../base/data.ts";
import { folderOf, nameOf } from "../../../base/paths.ts";
import type { ContextFile, Session } from "../agent.ts";
import { textsIn } from "../files.ts";
import { headerOf } from "../header.ts";
import { below, from, userFolder } from "../paths.ts";
import { firstOfEachName, type ListingRules, skillsIn } from "../skills.ts";
import { settingsOf, stateFolder } from "./settings.ts";

const SKILLS: ListingRules = {
  forgives: ["no name", "colon", "byte order mark"],
  nesting: 5,
  unlisted: (header) =>
    /^(?:true|yes|on|1)$/i.test(header.text("disable-model-invocation")) ? "only the user may call it" : undefined,
};

/** What a skill requires and this machine lacks, as a `why`. It is asked only where the user's own files count. */
function unmet(session: Session, file: ContextFile): string | undefined {
  const settings = settingsOf(session);
  const entry = tableAt(settings, "skills", "entries", file.name ?? "");
  if (entry.enabled === false) return "the user's settings switch it off";
  const text = session.text(file.path, true) ?? "";
  const at = headerOf(text).spanOf("metadata");
  if (!at || session.home === undefined) return undefined;
  const indent = " ".repeat(at.start - text.lastIndexOf("\n", at.start) - 1);
  const metadata = tableAt(parseData(indent + text.slice(at.start, at.end), "yaml"));
  const gate = tableAt(metadata.openclaw ?? metadata.clawdbot);
  if (textsIn(gate.os).length > 0 && !textsIn(gate.os).includes(process.platform)) return "it is for another system";
  if (gate.always === true) return undefined;

  const { bins, anyBins, env } = tableAt(gate, "requires");
  const isInstalled = (name: string): boolean =>
    (session.env.PATH ?? "")
      .split(path.delimiter)
      .some((folder) => ["", ".exe", ".cmd"].some((end) => session.kind(below(folder, nameOf(name) + end))));
  const isSet = (name: string): boolean =>
    Boolean(session.env[name] || tableAt(entry, "env")[name] || (name === gate.primaryEnv && entry.apiKey));
  const lacksProgram =
    !textsIn(bins).every(isInstalled) || (textsIn(anyBins).length > 0 && !textsIn(anyBins).some(isInstalled));
  if (lacksProgram) return "it requires a program that is not installed";
  return textsIn(env).every(isSet) ? undefined : "it requires an environment variable that is not set";
}

function skillsAt(session: Session, folder: string): ContextFile[] {
  const found = skillsIn(session, folder, SKILLS).filter((file) => !/(?:^|\/)\./.test(from(folder, file.path)));
  // The host looks no further below a folder that is a skill.
  const homes = found.filter((file) => nameOf(file.path) === "SKILL.md").map((file) => folderOf(file.path));
  return found.filter((file) => !homes.some((home) => home !== folder && folderOf(file.path).startsWith(`${home}/`)));
}

export function skills(session: Session, workspace: string): ContextFile[] {
  const places = [
    workspace,
    below(workspace, ".agents"),
    userFolder(session, ".agents") ?? [],
    stateFolder(session) ?? [],
  ];
  const found = places.flat().flatMap((place) => skillsAt(session, below(place, "skills")));
  return firstOfEachName(session, found)
    .map((file): ContextFile => {
      const why = file.when === "listed" ? unmet(session, file) : undefined;
      return why ? { ...file, when: "never", why, sent: "" } : file;
    })
    .sort((a, b) => byEnglishOrder(a.name, b.name));
}
