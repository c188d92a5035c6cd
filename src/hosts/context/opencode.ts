import { byEnglishOrder } from "../../base/compare.ts";
import { type Table, tableAt } from "../../base/data.ts";
import { pathMatcher } from "../../base/fs/ignore.ts";
import { folderOf, isAbsolutePath, isUrl, nameOf } from "../../base/paths.ts";
import type { Agent, ContextFile, Session } from "./agent.ts";
import { inLoadOrder, shown, wholeFile } from "./files.ts";
import { filesMatching } from "./globs.ts";
import { isWithin, resolve, userFolder } from "./paths.ts";
import {
  firstGroup,
  foldersUp,
  inSubfolders,
  instructionsAt,
  passedOver,
  pathsIn,
  settingsAt,
  signedBy,
  stringsIn,
} from "./places.ts";
import { definitionsIn, firstOfEachName, type ListingRules, repeatedKey, skillsIn } from "./skills.ts";

const NAMES = ["AGENTS.md", "CLAUDE.md", "CONTEXT.md"];
const SETTINGS = ["opencode.json", "opencode.jsonc"];

const SKILLS: ListingRules = {
  forgives: ["colon", "byte order mark", "empty description"],
  nesting: Number.POSITIVE_INFINITY,
  bare: true,
  rejects: repeatedKey,
};

const SUBAGENTS: ListingRules = {
  forgives: ["no frontmatter", "no description", "no name", "colon", "byte order mark"],
  nesting: Number.POSITIVE_INFINITY,
  name: (header, fromPath) => header.text("name") || fromPath,
  rejects(header) {
    const at = header.spanOf("tools");
    if (!at || header.value("tools")?.kind === "map") return repeatedKey(header);
    return {
      detail: "its `tools` is not a mapping, so the host refuses to start",
      help: "write one line for each tool, such as `bash: false`",
      at,
    };
  },
  unlisted(header) {
    if (header.text("disable") === "true") return "its frontmatter disables it";
    return header.text("mode") === "primary" ? "it is sent when the user switches to it" : undefined;
  },
};

const COMMANDS: ListingRules = {
  ...SUBAGENTS,
  rejects: repeatedKey,
  unlisted: () => "it is sent when the user calls it",
};

function withHome({ home }: Session, path: string): string {
  return home !== undefined && path.startsWith("~/") ? home + path.slice(1) : path;
}

/** The files that one settings file lists under `instructions`. A relative pattern is tried in every folder upwards. */
function listedIn(session: Session, settings: string): ContextFile[] {
  const trusted = !isWithin(session.root, settings);
  const why = `${shown(session, settings)} names it`;
  return stringsIn(settingsAt(session, settings).instructions).flatMap((written) => {
    if (isUrl(written) || (written.startsWith("~/") && session.home === undefined)) return [];
    const pattern = withHome(session, written);
    const paths = isAbsolutePath(pattern)
      ? filesMatching(session, resolve(session.cwd, folderOf(pattern)), nameOf(pattern), trusted)
      : foldersUp(session).flatMap((folder) => filesMatching(session, folder, pattern, trusted));
    return paths.flatMap((path) => wholeFile(session, path, "instructions", why));
  });
}

function skills(session: Session, own: readonly string[], settings: readonly string[]): ContextFile[] {
  const added = settings.flatMap((path) =>
    stringsIn(tableAt(settingsAt(session, path), "skills").paths)
      .map((folder) => resolve(session.cwd, withHome(session, folder)))
      .filter((folder) => !isWithin(session.root, path) || isWithin(session.root, session.realPath(folder))),
  );
  const shared = pathsIn([session.home, ...foldersUp(session)], ".claude/skills", ".agents/skills");
  const folders = new Set([...shared, ...pathsIn(own, "skill", "skills"), ...added]);
  return [...folders].flatMap((folder) =>
    skillsIn(session, folder, { ...SKILLS, skipsHidden: !shared.includes(folder) }),
  );
}

/** The last of a name wins, and the list is in the order of the names. */
function byName(session: Session, files: readonly ContextFile[]): ContextFile[] {
  return firstOfEachName(session, files.toReversed()).sort((a, b) => byEnglishOrder(a.name, b.name));
}

/** The host reads all skills at once, so chance decides which of a name comes last. */
function byChance(file: ContextFile): ContextFile {
  return file.hiddenBy ? { ...file, why: `${file.why}, and the host keeps either one, by chance` } : file;
}

/** Of the permissions whose pattern matches a skill's name, the last counts. */
function isSwitchedOff({ kind, name = "" }: ContextFile, settings: readonly Table[]): boolean {
  if (kind === "subagent") return settings.some((table) => tableAt(table, "agent", name).disable === true);
  const permissions = settings.flatMap((table) => {
    const { skill } = tableAt(table, "permission");
    return Object.entries(typeof skill === "string" ? { "*": skill } : tableAt(skill));
  });
  return permissions.findLast(([pattern]) => pathMatcher([pattern])(name))?.[1] === "deny";
}

function load(session: Session): ContextFile[] {
  const [user] = pathsIn([userFolder(session, ".config", "XDG_CONFIG_HOME")], "opencode");
  const upwards = foldersUp(session);
  const dotted = [...new Set(pathsIn([...upwards, session.home], ".opencode"))];
  const own = user ? [user, ...dotted] : dotted;
  const settings = [
    ...pathsIn([user], "config.json", ...SETTINGS),
    ...pathsIn([...upwards.toReversed(), ...dotted], ...SETTINGS),
  ];
  const users = [...pathsIn([user], "AGENTS.md"), ...pathsIn([session.home], ".claude/CLAUDE.md")];
  const defined = (kind: "subagent" | "command", name: string, rules: ListingRules): ContextFile[] =>
    byName(
      session,
      pathsIn(own, name, `${name}s`).flatMap((folder) => definitionsIn(session, folder, kind, rules)),
    );
  const instructions = [
    ...firstGroup(session, ...users.map((path) => instructionsAt(session, [path]))),
    ...firstGroup(session, ...NAMES.map((name) => instructionsAt(session, pathsIn(upwards, name)))),
    ...settings.flatMap((path) => listedIn(session, path)),
    ...inSubfolders(session, NAMES, "first"),
  ];
  const tables = settings.map((path) => settingsAt(session, path));
  const offered = [
    ...byName(session, skills(session, own, settings)).map(byChance),
    ...defined("subagent", "agent", SUBAGENTS),
  ];
  return inLoadOrder([
    // A CONTEXT.md that is passed over is most often an ordinary document.
    ...instructions.filter(({ path, hiddenBy }) => !hiddenBy || nameOf(path) !== "CONTEXT.md"),
    ...offered.map((file) => (isSwitchedOff(file, tables) ? passedOver(file, "the settings switch it off") : file)),
    ...defined("command", "command", COMMANDS),
  ]);
}

export const opencodeAgent: Agent = {
  name: "opencode",
  title: "OpenCode",
  ran: "1.19.5",
  sign: signedBy(...SETTINGS, ".opencode"),
  load,
};
