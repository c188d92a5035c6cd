// Claude Code's subagents, skills and commands.
import { byEnglishOrder } from "../../../base/compare.ts";
import { folderOf, nameOf } from "../../../base/paths.ts";
import type { YamlValue } from "../../../notes/frontmatter/yaml-value.ts";
import type { ContextFile, Session } from "../agent.ts";
import { shown } from "../files.ts";
import type { Header } from "../header.ts";
import { below, foldersAbove, foldersDown, isWithin } from "../paths.ts";
import { definitionsIn, firstOfEachName, type ListingRules, skillsIn } from "../skills.ts";
import { claudeHeader } from "./markdown.ts";
import { memoryIn } from "./memory.ts";
import { claudeFolder } from "./settings.ts";
import { mainWorkTree } from "./work-tree.ts";

const ANY_DEPTH = Number.POSITIVE_INFINITY;
/** The room that the host's own skills leave in the list, with the default model. A smaller context window has less. */
const LISTING_CHARACTERS = 23_700;
const MEMORY_FOLDERS = new Map([
  ["project", ".claude/agent-memory"],
  ["local", ".claude/agent-memory-local"],
]);

function patternsIn(value: YamlValue | undefined): string[] {
  if (value?.kind === "list") return value.items.flatMap(patternsIn);
  // A number or a truth value is not text to the host. A comma within braces parts nothing.
  if (value?.kind !== "text" || /^(?:true|false|\d+)$/.test(value.text)) return [];
  return (value.text.match(/(?:\{[^{}]*\}|[^,])+/g) ?? []).map((pattern) => pattern.trim());
}

/** The patterns under `paths`; none if they leave no file out. The host reads them as git reads .gitignore. */
export function scopeOf(header: Header): string[] {
  const patterns = patternsIn(header.value("paths")).filter((pattern) => pattern !== "" && pattern !== "/**");
  return patterns.every((pattern) => pattern === "**" || pattern === "**/**") ? [] : patterns;
}

function describe(header: Header, text: string): string {
  const firstLine =
    /\S.*/
      .exec(text.slice(header.bodyStart))?.[0]
      .replace(/^#+\s+/, "")
      .trim() ?? "";
  const description =
    header.text("description") || (firstLine.length > 100 ? `${firstLine.slice(0, 97)}...` : firstLine);
  return header.text("when_to_use") ? `${description} - ${header.text("when_to_use")}` : description;
}

const COMMANDS = {
  forgives: ["no frontmatter", "no description", "no name", "colon", "broken YAML", "byte order mark"],
  nesting: ANY_DEPTH,
  description: { max: 1_536, past: "cut" },
  header: claudeHeader,
  name: (_, fromPath) => fromPath.replace(/\/SKILL$/i, "").replaceAll("/", ":"),
  describe,
  unlisted: (header) =>
    /^(?:true|yes|on|1)$/i.test(header.text("disable-model-invocation")) ? "only the user may call it" : undefined,
} satisfies ListingRules;

const SKILLS: ListingRules = {
  ...COMMANDS,
  nesting: 0,
  unlisted: (header) =>
    COMMANDS.unlisted(header) ??
    (scopeOf(header).length > 0 ? "it is listed once a file in its `paths` is touched" : undefined),
};

const SUBAGENTS: ListingRules = {
  forgives: ["colon", "byte order mark"],
  nesting: ANY_DEPTH,
  header: claudeHeader,
  rejects: (header) =>
    /^-|:/.test(header.text("name"))
      ? {
          detail: "its name has a colon or starts with a hyphen",
          help: "rename it",
          at: header.spanOf("name") ?? header.at,
        }
      : undefined,
};

/** A folder of commands that holds a SKILL.md is one command. */
function commandsIn(session: Session, folder: string): ContextFile[] {
  const files = definitionsIn(session, folder, "command", COMMANDS);
  const isSkill = ({ path }: ContextFile): boolean => nameOf(path).toLowerCase() === "skill.md";
  const skills = new Set(files.filter(isSkill).map(({ path }) => folderOf(path)));
  return files.filter((file) => isSkill(file) || !skills.has(folderOf(file.path)));
}

const byName = (files: readonly ContextFile[]): ContextFile[] =>
  files.toSorted((a, b) => byEnglishOrder(a.name, b.name));

function onceEach(session: Session, files: readonly ContextFile[]): ContextFile[] {
  const owners = new Map(files.toReversed().map((file) => [session.realPath(file.path), file]));
  return files.filter((file) => owners.get(session.realPath(file.path)) === file);
}

function subagentMemory(session: Session, { path, name = "", when }: ContextFile): ContextFile[] {
  const scope = claudeHeader(session.text(path, true) ?? "").text("memory");
  const [own, inProject] = [claudeFolder(session), MEMORY_FOLDERS.get(scope)];
  const parent = inProject ? below(session.cwd, inProject) : scope === "user" && own && below(own, "agent-memory");
  if (when === "never" || !parent || !session.names(parent).includes(name)) return [];
  const files = memoryIn(session, below(parent, name), `the subagent ${name} is given it when it starts`);
  return files.map((file) => ({ ...file, when: "on-demand", sent: "" }));
}

/** The nearest first. Outside a repository the host looks up to the home folder. A linked work tree may borrow the main one's. */
function projectFolders(session: Session, name: string): string[] {
  const { root, home = root } = session;
  const within = (folder: string): string => below(folder, `.claude/${name}`);
  const above = session.kind(below(root, ".git"))
    ? []
    : foldersAbove(session).filter((folder) => !isWithin(folder, home));
  const borrowed = session.kind(within(root)) ? [] : [mainWorkTree(session)];
  return [...borrowed, ...above, ...foldersDown(session)].map(within).reverse();
}

/** Every name is listed, and then each description for which there is room. */
function withinRoom(files: readonly ContextFile[]): ContextFile[] {
  const names = files.map(({ when, name }) => (when === "listed" ? `- ${name}\n` : ""));
  let left = LISTING_CHARACTERS - names.join("").length;
  return files.map((file) => {
    const { when, name = "", sent } = file;
    if (when !== "listed" || sent === "") return file;
    const size = sent.length - name.length;
    if (size > left) return { ...file, sent: name, why: "the list is full, so only its name is in it" };
    left -= size;
    return file;
  });
}

/** The nearest subagent of a name wins, but the user's own skill or command wins over the project's. */
export function listings(session: Session, subfolders: readonly string[]): ContextFile[] {
  const own = claudeFolder(session);
  const user = (name: string): string[] => (own === undefined ? [] : [below(own, name)]);
  const usersFirst = (name: string): string[] => [...user(name), ...projectFolders(session, name)];
  const definitions = [...projectFolders(session, "agents"), ...user("agents")].flatMap((folder) =>
    definitionsIn(session, folder, "subagent", SUBAGENTS),
  );
  const subagents = firstOfEachName(session, onceEach(session, definitions));
  const called = [
    ...usersFirst("skills").flatMap((folder) => byName(skillsIn(session, folder, SKILLS))),
    ...byName(usersFirst("commands").flatMap((folder) => commandsIn(session, folder))),
  ];
  const nested = subfolders.flatMap((folder) =>
    skillsIn(session, below(folder, ".claude/skills"), SKILLS).map((file): ContextFile => {
      const why = `it is listed once a file in ${shown(session, folder)} is touched`;
      return file.when === "listed" ? { ...file, when: "on-demand", why, sent: "" } : file;
    }),
  );
  return [
    ...byName(subagents),
    ...withinRoom(firstOfEachName(session, onceEach(session, called))),
    ...nested,
    ...subagents.flatMap((file) => subagentMemory(session, file)),
  ];
}
