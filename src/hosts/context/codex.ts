import { byCodePoint } from "../../base/compare.ts";
import { parseData, type Table, tableAt } from "../../base/data.ts";
import { folderOf, nameOf } from "../../base/paths.ts";
import type { Agent, ContextFile, Session } from "./agent.ts";
import { inLoadOrder, settingsIn, shown, signAmong, subfoldersWith, textsIn, wholeFile } from "./files.ts";
import { type Header, headerWithRetry } from "./header.ts";
import { below, foldersDown, from, resolve, userFolder } from "./paths.ts";
import { faulty, type ListingRules, listed, skillsIn } from "./skills.ts";

export const PROJECT_BYTES = 32_768;
const NAMES = ["AGENTS.override.md", "AGENTS.md"];
const NAME_LENGTH = 64;

interface Config {
  readonly folder: string | undefined;
  readonly trust: unknown;
  /** The strongest first. */
  readonly layers: readonly Table[];
}

function configOf(session: Session): Config {
  const folder = userFolder(session, ".codex", "CODEX_HOME");
  const user = folder === undefined ? {} : settingsIn(session, below(folder, "config.toml"), "toml");
  const nearestFirst = foldersDown(session).reverse();
  // Without the user's settings, a project's own are taken to be meant.
  const trust =
    folder === undefined
      ? "trusted"
      : nearestFirst.map((one) => tableAt(user, "projects", one).trust_level).find(Boolean);
  const own = trust === "trusted" ? nearestFirst : [];
  return {
    folder,
    trust,
    layers: [...own.map((one) => settingsIn(session, below(one, ".codex/config.toml"), "toml")), user],
  };
}

const setting = ({ layers }: Config, key: string): unknown => layers.find((layer) => key in layer)?.[key];

/** The first of a folder's files, and the others as hidden by it. */
function firstOf(session: Session, files: readonly ContextFile[]): ContextFile[] {
  const [first, ...rest] = files;
  if (!first) return [];
  const why = `the host reads ${shown(session, first.path)} in its place`;
  const hidden = rest.filter(({ path }) => session.realPath(path) !== session.realPath(first.path));
  return [
    first,
    ...hidden.map((file): ContextFile => ({ ...file, when: "never", why, sent: "", hiddenBy: first.path })),
  ];
}

function usersInstructions(session: Session, folder: string): ContextFile[] {
  const why = "it holds the user's instructions for every project";
  const files = NAMES.flatMap((name) => wholeFile(session, below(folder, name), "instructions", why));
  // Here, unlike in a project, an empty override hides nothing.
  return firstOf(
    session,
    files.filter(({ sent }) => sent.trim() !== ""),
  );
}

function withinBudget(files: readonly ContextFile[], budget: number): ContextFile[] {
  let left = budget;
  return files.map((file) => {
    const { sent: text } = file;
    if (file.when !== "start" || text.trim() === "") return file;
    const room = Math.min(left, Buffer.byteLength(text));
    const { read } = new TextEncoder().encodeInto(text, new Uint8Array(room));
    left -= room;
    if (read === text.length) return { ...file, budget };
    const cut = { ...file, budget, sent: text.slice(0, read), cut: [{ start: read, end: text.length }] };
    return room > 0 ? cut : { ...cut, when: "never", why: "the files before it use up the host's budget" };
  });
}

function projectInstructions(session: Session, config: Config): ContextFile[] {
  const fallbacks = textsIn(setting(config, "project_doc_fallback_filenames")).filter((name) =>
    /^[^/\\\0]+$/.test(name),
  );
  const names = [...new Set([...NAMES, ...fallbacks])];
  const inFolder = (folder: string, why: string): ContextFile[] =>
    firstOf(
      session,
      names.flatMap((name) => wholeFile(session, below(folder, name), "instructions", why)),
    );
  const chain = foldersDown(session).flatMap((folder) =>
    inFolder(
      folder,
      `it lies in ${folder === session.root ? "the project's root" : "a folder on the way to the working folder"}`,
    ),
  );
  if (config.trust === "untrusted")
    return chain.map(({ path, kind }) => ({
      path,
      kind,
      when: "never",
      why: "the user marked the project untrusted",
      sent: "",
    }));
  const max = setting(config, "project_doc_max_bytes");
  const nested = subfoldersWith(session, /\/AGENTS(?:\.override)?\.md$/).flatMap((folder) =>
    inFolder(folder, `the model is told to read it before it works in ${shown(session, folder)}`),
  );
  return [
    ...withinBudget(chain, typeof max === "number" && max >= 0 ? Math.floor(max) : PROJECT_BYTES),
    ...nested.map((file): ContextFile => (file.when === "start" ? { ...file, when: "on-demand", sent: "" } : file)),
  ];
}

function codexHeader(text: string): Header {
  const header = headerWithRetry(
    text,
    (value) => /^[^"'|>].*:(?:\s|$)/.test(value) || (/^[[{@`]/.test(value) && parseData(value, "yaml") === undefined),
  );
  return header.repeated ? { ...header, state: "broken", at: header.repeated } : header;
}

const SKILLS: ListingRules = {
  forgives: ["no name", "colon"],
  nesting: 5,
  header: codexHeader,
  rejects: (header) =>
    [...header.text("name")].length > NAME_LENGTH
      ? {
          detail: `its name is longer than ${NAME_LENGTH} characters`,
          help: "shorten it",
          at: header.spanOf("name") ?? header.at,
        }
      : undefined,
  // The list holds names and paths only.
  describe: () => "",
};

function skillsAt(session: Session, folder: string): ContextFile[] {
  const top = below(folder, "SKILL.md");
  const files = skillsIn(session, folder, SKILLS).filter(({ path }) => !/(?:^|\/)\./.test(from(folder, path)));
  return files.map((file) => {
    const { path, kind } = file;
    if (session.realPath(path) !== below(session.realPath(folderOf(path)), nameOf(path)))
      return faulty(file, { detail: "it is a symlink", help: "link to the skill's folder, and not to its SKILL.md" });
    const why = `it is a skill in ${shown(session, folder)}`;
    return path === top ? listed(session, { path, kind, why }, nameOf(folder), SKILLS) : file;
  });
}

function skills(session: Session, config: Config): ContextFile[] {
  const project = foldersDown(session).flatMap((folder) => [below(folder, ".codex"), below(folder, ".agents")]);
  const user = [config.folder ?? [], userFolder(session, ".agents") ?? []].flat();
  const byName = (folders: readonly string[]): ContextFile[] =>
    folders
      .flatMap((folder) => skillsAt(session, below(folder, "skills")))
      .sort((a, b) => byCodePoint(a.name ?? "", b.name ?? "") || byCodePoint(a.path, b.path));
  const switches = Object.values(tableAt(config.layers.at(-1), "skills", "config")).map((entry) => tableAt(entry));
  const isOff = (file: ContextFile): boolean =>
    switches.findLast(({ path, name }) =>
      typeof path === "string"
        ? session.realPath(resolve(session.cwd, path)) === session.realPath(file.path)
        : name === file.name,
    )?.enabled === false;
  const seen = new Set<string>();
  return [...byName(project), ...byName(user)].flatMap((file): ContextFile | [] => {
    if (file.when !== "listed") return file;
    if (seen.has(session.realPath(file.path))) return [];
    seen.add(session.realPath(file.path));
    if (isOff(file)) return { ...file, when: "never", why: "the user's settings switch it off", sent: "" };
    const { policy } = settingsIn(session, below(folderOf(file.path), "agents/openai.yaml"), "yaml");
    const isCalled = tableAt(policy).allow_implicit_invocation === false;
    return isCalled ? { ...file, when: "on-demand", why: "only the user may call it", sent: "" } : file;
  });
}

function subagents(session: Session, { folder, trust }: Config): ContextFile[] {
  const project = trust === "trusted" ? foldersDown(session).map((one) => below(one, ".codex")) : [];
  const paths = [...project, folder ?? []].flat().flatMap((one) => session.filesUnder(below(one, "agents")));
  return paths.flatMap((path) => {
    const { name, description, developer_instructions } = path.endsWith(".toml")
      ? settingsIn(session, path, "toml")
      : ({} as Table);
    if (typeof name !== "string" || typeof description !== "string" || !developer_instructions) return [];
    const why = `it is a subagent in ${shown(session, folderOf(path))}`;
    return { path, kind: "subagent", when: "listed", why, sent: `${name}: ${description}`, name };
  });
}

export const codexAgent: Agent = {
  name: "codex",
  title: "Codex",
  ran: "0.177.4",
  // Many hosts read AGENTS.md and .agents/, so neither is a sign.
  sign: (session) => signAmong(session, [".codex", "AGENTS.override.md"]),
  load(session) {
    const config = configOf(session);
    return inLoadOrder([
      ...(config.folder === undefined ? [] : usersInstructions(session, config.folder)),
      ...projectInstructions(session, config),
      ...skills(session, config),
      ...subagents(session, config),
    ]);
  },
};
