import { tableAt } from "../../base/data.ts";
import { folderOf, isAbsolutePath, isUrl, nameOf } from "../../base/paths.ts";
import type { Agent, ContextFile, Session } from "./agent.ts";
import { inLoadOrder, shown, wholeFile } from "./files.ts";
import { filesMatching } from "./globs.ts";
import { below, foldersAbove, foldersDown, isWithin, resolve, userFolder } from "./paths.ts";
import { firstGroup, inSubfolders, instructionsAt, pathsIn, settingsAt, signedBy, stringsIn } from "./places.ts";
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
  rejects: repeatedKey,
  unlisted(header) {
    if (header.text("disable") === "true") return "its frontmatter disables it";
    return header.text("mode") === "primary" ? "it is sent when the user switches to it" : undefined;
  },
};

const COMMANDS: ListingRules = { ...SUBAGENTS, unlisted: () => "it is sent when the user calls it" };

/** From the working folder upwards. Outside a repository, the host goes on to the top of the disk. */
function foldersUp(session: Session): string[] {
  const above = session.kind(below(session.root, ".git")) ? [] : foldersAbove(session);
  return [...above, ...foldersDown(session)].reverse();
}

/** The files that one settings file lists under `instructions`. A relative pattern is tried in every folder upwards. */
function listedIn(session: Session, settings: string): ContextFile[] {
  const trusted = !isWithin(session.root, settings);
  const why = `${shown(session, settings)} names it`;
  return stringsIn(settingsAt(session, settings).instructions).flatMap((written) => {
    if (isUrl(written) || (written.startsWith("~/") && session.home === undefined)) return [];
    const pattern = written.replace(/^~(?=\/)/, () => session.home ?? "");
    const paths = isAbsolutePath(pattern)
      ? filesMatching(session, resolve(session.cwd, folderOf(pattern)), nameOf(pattern), trusted)
      : foldersUp(session).flatMap((folder) => filesMatching(session, folder, pattern, trusted));
    return paths.flatMap((path) => wholeFile(session, path, "instructions", why));
  });
}

function skills(session: Session, own: readonly string[], settings: readonly string[]): ContextFile[] {
  const added = settings.flatMap((path) =>
    stringsIn(tableAt(settingsAt(session, path), "skills").paths)
      .map((folder) =>
        resolve(
          session.cwd,
          folder.replace(/^~(?=\/)/, () => session.home ?? "~"),
        ),
      )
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
  return firstOfEachName(session, files.toReversed()).sort((a, b) => (a.name ?? "").localeCompare(b.name ?? "", "en"));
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
  return inLoadOrder([
    // A CONTEXT.md that is passed over is most often an ordinary document.
    ...instructions.filter(({ path, hiddenBy }) => !hiddenBy || nameOf(path) !== "CONTEXT.md"),
    ...byName(session, skills(session, own, settings)),
    ...defined("subagent", "agent", SUBAGENTS),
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
