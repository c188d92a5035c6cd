import { byCodePoint } from "../../base/compare.ts";
import { type Table, tableAt } from "../../base/data.ts";
import { sha256Of } from "../../base/digest.ts";
import { folderOf, nameOf } from "../../base/paths.ts";
import { type Span, spanAt } from "../../base/span.ts";
import type { Agent, ContextFile, Session } from "./agent.ts";
import { inLoadOrder, wholeFile } from "./files.ts";
import { type Header, headerOf } from "./header.ts";
import { type ImportSyntax, withImports } from "./imports.ts";
import { below, foldersDown, isWithin, userFolder } from "./paths.ts";
import {
  confinedTo,
  inSubfolders,
  instructionsAt,
  passedOver,
  pathsIn,
  settingsAt,
  signedBy,
  stringsIn,
} from "./places.ts";
import { definitionsIn, firstOfEachName, type ListingRules, repeatedKey, skillsIn } from "./skills.ts";

/** The host pairs backticks across lines and paragraphs, and gives up some of a run to find a partner for the rest. */
function backticked(text: string): Span[] {
  const spans: Span[] = [];
  const opening = /`{1,32}/g;
  const unpaired = new Set<number>();
  for (let run = opening.exec(text); run; run = opening.exec(text)) {
    for (let length = run[0].length; length > 0; length--) {
      const closing = unpaired.has(length) ? -1 : text.indexOf("`".repeat(length), run.index + length);
      if (closing < 0) unpaired.add(length);
      else {
        opening.lastIndex = closing + length;
        spans.push({ start: run.index, end: opening.lastIndex });
        break;
      }
    }
  }
  return spans;
}

/** Any `@word` after white space is an import, and its path takes in the punctuation after it. */
export const GEMINI_IMPORTS: ImportSyntax = {
  find(text) {
    const code = text.includes("@") ? backticked(text) : [];
    return [...text.matchAll(/(?<![^ \t\r\n])@([A-Za-z./][^ \t\r\n]*)/g)]
      .filter(({ index }) => !spanAt(code, index))
      .map(({ 0: whole, 1: path = "", index }) => ({ at: { start: index, end: index + whole.length }, path }));
  },
  hops: 5,
  repeats: true,
  insideOnly: true,
  marksFailures: true,
};

/** Where YAML does not give both a name and a description, the host reads them line by line, in either case. */
function skillHeader(text: string): Header {
  const header = headerOf(text);
  if (header.bodyStart === 0 || (header.state === "valid" && header.text("name") && header.text("description")))
    return header;
  const fields = new Map<string, string>();
  let open = false;
  for (const line of text.slice(0, header.bodyStart).trim().split(/\r?\n/).slice(1, -1)) {
    const [, key, value = ""] = /^\s*(name|description)\s*:\s*(.*)/i.exec(line) ?? [];
    open = key ? key.toLowerCase() === "description" : open && !/^\s*(?:#|$)|^[\w-]+\s*:/.test(line);
    if (key) fields.set(key.toLowerCase(), value.trim().replace(/^[>|][-+]?$/, ""));
    else if (open) fields.set("description", `${fields.get("description")} ${line.trim()}`.trim());
  }
  return {
    ...header,
    keys: [...fields.keys()],
    text: (key) => (fields.get(key) ?? "").replace(/^(["'])(.*)\1$/, "$2"),
  };
}

const SKILLS: ListingRules = {
  header: skillHeader,
  skipsHidden: true,
  forgives: ["colon", "broken YAML", "byte order mark", "empty description"],
  bare: true,
  name: (header, folder) => header.text("name").replace(/[:\\/<>*?"|]/g, "-") || folder,
};

const SUBAGENT_KEYS = "kind name description display_name tools mcp_servers model temperature max_turns timeout_mins";

const SUBAGENTS: ListingRules = {
  forgives: ["byte order mark"],
  rejects(header) {
    if (!/^[a-z0-9_-]+$/.test(header.text("name"))) {
      const help = "use only lower-case letters, digits, - and _";
      return { detail: "its name is not a slug", help, at: header.spanOf("name") ?? header.at };
    }
    if (header.value("agent_card_url") || header.value("agent_card_json")) return undefined;
    const tools = header.value("tools");
    if (tools && tools.kind !== "list")
      return {
        detail: "its `tools` is not a list",
        help: "write the tools as a YAML list",
        at: header.spanOf("tools") ?? header.at,
      };
    // Its own tools are named in lower case, so this is one of another host's.
    if (tools?.items.some((tool) => tool.kind === "text" && /^[A-Z]/.test(tool.text)))
      return {
        detail: "it names a tool that the host does not have",
        help: "use names such as read_file",
        at: header.spanOf("tools") ?? header.at,
      };
    const unknown = header.keys.find((key) => !SUBAGENT_KEYS.split(" ").includes(key));
    if (unknown === undefined) return repeatedKey(header);
    const at = header.spanOf(unknown) ?? header.at;
    return { detail: "its frontmatter has a key that the host does not know", help: "remove the key", at };
  },
};

/** The names of instruction files. Those in `context.fileName` come before `usual`, and do not replace them. */
export function contextNames(settings: readonly Table[], ...usual: readonly string[]): string[] {
  const set = settings.map((table) => tableAt(table, "context").fileName).findLast((names) => names !== undefined);
  const names = stringsIn(set).map((name) => name.trim().replace(/^\.\//, ""));
  // A name that climbs would let a project choose a file in the user's folder.
  return [...new Set([...names.filter((name) => /^[^/\\]/.test(name) && !name.includes("..")), ...usual])];
}

const WELL_KNOWN = ["AGENTS.md", "CLAUDE.md", "CONTEXT.md", "GEMINI.md", "QWEN.md"];

/** The instruction files in the user's folder. It also holds credentials, so a project's settings cannot choose one. */
export function usersInstructions(session: Session, own: string, names: readonly string[]): ContextFile[] {
  const allowed = contextNames([settingsAt(session, below(own, "settings.json"))], ...WELL_KNOWN);
  return instructionsAt(session, pathsIn([own], ...names.filter((name) => allowed.includes(name))));
}

/** The index of the notes that the host keeps about this folder, which it knows by a short name. */
function memoryIndex(session: Session, own: string): ContextFile[] {
  const known = tableAt(settingsAt(session, below(own, "projects.json")), "projects")[session.cwd];
  const isOwner = (name: string): boolean =>
    session.text(below(own, `tmp/${name}/.project_root`), true)?.trim() === session.cwd;
  const slug = nameOf(session.cwd)
    .toLowerCase()
    .replace(/[^a-z0-9]+/g, "-")
    .replace(/^-|-$/g, "");
  const isFree = !session.kind(below(own, `tmp/${slug}/.project_root`));
  const name = stringsIn(known)[0] ?? session.names(below(own, "tmp")).find(isOwner) ?? (isFree ? slug : undefined);
  if (name === undefined) return [];
  return wholeFile(
    session,
    below(own, `tmp/${name}/memory/MEMORY.md`),
    "memory",
    "it is the host's memory of this folder",
  );
}

function skills(session: Session, own: string | undefined, settings: readonly Table[]): ContextFile[] {
  const off = settings
    .flatMap((table) => stringsIn(tableAt(table, "skills").disabled))
    .map((name) => name.toLowerCase());
  const folders = pathsIn(
    [own, userFolder(session, ".agents"), ...pathsIn([session.cwd], ".gemini", ".agents")],
    "skills",
  );
  const files = [...new Set(folders)].flatMap((folder) => skillsIn(session, folder, SKILLS).reverse());
  const names = files.map(({ name, when }) => (when === "never" ? undefined : name));
  // The host walks each folder backwards. The last of a name wins, and takes the place of the first.
  return firstOfEachName(session, files.toReversed())
    .reverse()
    .sort((a, b) => names.indexOf(a.name) - names.indexOf(b.name))
    .map((file) => (off.includes(file.name?.toLowerCase() ?? "") ? passedOver(file, "the settings disable it") : file));
}

function subagents(session: Session, own: string | undefined): ContextFile[] {
  const inFolder = (folder: string): ContextFile[] =>
    definitionsIn(session, folder, "subagent", SUBAGENTS).filter(({ path }) => !nameOf(path).startsWith("_"));
  const approved = own ? tableAt(settingsAt(session, below(own, "acknowledgments/agents.json")), session.cwd) : {};
  const projects = inFolder(below(session.cwd, ".gemini/agents")).map((file): ContextFile => {
    const hash = sha256Of(Buffer.from(session.text(file.path) ?? ""));
    if (file.when !== "listed" || approved[file.name ?? ""] === hash) return file;
    return { ...file, when: "on-demand", why: "the host lists it once the user has approved it", sent: "" };
  });
  return [...projects, ...firstOfEachName(session, pathsIn([own], "agents").flatMap(inFolder))];
}

/** Commands in TOML, which the model sees only when the user calls one. */
export function tomlCommands(session: Session, folders: readonly (string | undefined)[]): ContextFile[] {
  return pathsIn(folders, "commands").flatMap((folder) =>
    session
      .filesUnder(folder)
      .filter((path) => path.endsWith(".toml"))
      .map((path) => {
        const name = path.slice(folder.length + 1, -".toml".length).replaceAll("/", ":");
        return { path, kind: "command", when: "on-demand", why: "it is sent when the user calls it", sent: "", name };
      }),
  );
}

function load(session: Session): ContextFile[] {
  const own = userFolder(session, ".gemini");
  const local = below(session.cwd, ".gemini");
  const settings = pathsIn([own, local], "settings.json").map((path) => settingsAt(session, path));
  const names = contextNames(settings, "GEMINI.md");
  const users = own ? [...usersInstructions(session, own, names), ...memoryIndex(session, own)] : [];
  // Of two names for one file, the first in the order of the settings stays.
  const found = instructionsAt(session, pathsIn(foldersDown(session), ...names));
  const real = found.map(({ path }) => session.realPath(path));
  const projects = found
    .filter((_, i) => real.indexOf(real[i] as string) === i)
    .sort((a, b) => byCodePoint(a.path, b.path));
  // Outside a repository, an import may not leave the folder of the file that the host started from.
  const confined = (file: ContextFile): ImportSyntax => {
    const inRepository = isWithin(session.root, file.path) && session.kind(below(session.root, ".git"));
    return confinedTo(session, inRepository ? session.root : folderOf(file.path), GEMINI_IMPORTS);
  };
  return inLoadOrder([
    ...[...users, ...projects].flatMap((file) => withImports(session, file, confined(file))),
    ...subagents(session, own),
    ...skills(session, own, settings),
    ...inSubfolders(session, names, "all").flatMap((file) => withImports(session, file, confined(file))),
    ...tomlCommands(session, [own, local]),
  ]);
}

export const geminiAgent: Agent = {
  name: "gemini",
  title: "Gemini CLI",
  ran: "0.72.0",
  imports: GEMINI_IMPORTS,
  // The folder alone may hold only the settings of Google's code review.
  sign: signedBy(
    "GEMINI.md",
    ".gemini/settings.json",
    ".gemini/skills",
    ".gemini/agents",
    ".gemini/commands",
    ".geminiignore",
  ),
  load,
};
