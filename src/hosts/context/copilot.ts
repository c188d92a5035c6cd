import { byCodePoint } from "../../base/compare.ts";
import { number } from "../../base/numbers.ts";
import { nameOf } from "../../base/paths.ts";
import { type Span, spanAt } from "../../base/span.ts";
import type { Agent, ContextFile, Session } from "./agent.ts";
import { inLoadOrder, shown } from "./files.ts";
import type { Header } from "./header.ts";
import { type ImportSyntax, type WrittenImport, withImports } from "./imports.ts";
import { below, foldersDown, from, isWithin, userFolder } from "./paths.ts";
import {
  confinedTo,
  foldersUp,
  hidden,
  inSubfolders,
  instructionsAt,
  passedOver,
  pathsIn,
  signedBy,
} from "./places.ts";
import { globsAt, type RuleFormat, rulesIn, type Trigger } from "./rules.ts";
import { definitionsIn, firstOfEachName, type ListingRules, repeatedKey, skillsIn } from "./skills.ts";

/** The code spans of a line. One that is never closed runs to the line's end. */
function codeSpans(line: string): Span[] {
  const spans: Span[] = [];
  let open: RegExpExecArray | undefined;
  for (const run of line.matchAll(/`+/g)) {
    if (!open) open = run;
    else if (run[0] === open[0]) {
      spans.push({ start: open.index, end: run.index });
      open = undefined;
    }
  }
  return open ? [...spans, { start: open.index, end: line.length }] : spans;
}

function importsInLine(line: string, offset: number): WrittenImport[] {
  const code = codeSpans(line);
  return [...line.matchAll(/(?<![\w.+-])@(?=([^\s"'`<>]{1,500}))/g)].flatMap(({ 1: run = "", index }) => {
    const path = run.replace(/[.,;:!?)\]}]+$/, "");
    if (spanAt(code, index) || !/[./]/.test(path) || /^[/~]/.test(path)) return [];
    return { at: { start: offset + index, end: offset + index + 1 + path.length }, path };
  });
}

/** A relative path with a dot or a slash in it, anywhere but in code or an e-mail address. */
const COPILOT_IMPORTS: ImportSyntax = {
  find(text) {
    let fence: string | undefined;
    return [...text.matchAll(/.+/g)].flatMap(({ 0: line, index }) => {
      const mark = /^\s*(```|~~~)/.exec(line)?.[1];
      if (mark && (fence ?? mark) === mark) fence = fence ? undefined : mark;
      else if (!fence && line.includes("@")) return importsInLine(line, index);
      return [];
    });
  },
  hops: 8,
  most: 64,
  fromRealPath: "imported",
  insideOnly: true,
};

const SKILL_LIST_CHARACTERS = 15_000;
/** The tags around each entry of that list. */
const SKILL_ENTRY_MARKUP = 94;

function trigger(header: Header, path: string): Trigger {
  if (globsAt(header, "excludeAgent").includes("coding-agent"))
    return { on: "nothing", why: "its frontmatter excludes the coding agent" };
  const globs = globsAt(header, header.value("applyTo") || header.text("applyTo") ? "applyTo" : "paths");
  if (["", "*", "**", "**/*"].includes(globs.join())) return { on: "always" };
  return { on: "files", globs, listing: `${globs.join(", ")} | ${nameOf(path)} | ${header.text("description")}` };
}

const CLAUDE_RULES: RuleFormat = {
  endings: [".md"],
  keepsFrontmatter: true,
  walksStrictly: true,
  except: /(?:^|\/)\./,
  trigger,
};
const RULES: RuleFormat = { ...CLAUDE_RULES, endings: [".instructions.md"], strictEnding: true };

/** The host checks frontmatter against a schema, and drops the file where it does not fit. */
function misfit(header: Header, textKeys: readonly string[]): ContextFile["fault"] {
  const key = textKeys.find(
    (name) => (header.value(name)?.kind ?? "text") !== "text" || (header.isNull(name) && name !== "argument-hint"),
  );
  const at = (key && header.spanOf(key)) || header.at;
  return key ? { detail: `its \`${key}\` is not text`, help: "put the value in quotes", at } : repeatedKey(header);
}

const onlyForUser = (header: Header): string | undefined =>
  header.text("disable-model-invocation") === "true" || header.text("infer") === "false"
    ? "its frontmatter lets only the user call it"
    : undefined;

/** What stands in for a missing description. */
function opening(body: string): string {
  const lines = body.split("\n").map((line) => line.trim());
  return lines
    .filter((line) => /^[^#]/.test(line))
    .slice(0, 3)
    .join(" ");
}

const byName = (a: ContextFile, b: ContextFile): number => byCodePoint(a.name ?? "", b.name ?? "");

const SKILLS: ListingRules = {
  forgives: ["no description", "no name", "byte order mark"],
  nesting: Number.POSITIVE_INFINITY,
  bare: true,
  outermostOnly: true,
  skipsHidden: true,
  description: { max: 1024, past: "skipped" },
  name: (header, fromPath) => (header.text("name") || fromPath).replaceAll(" ", "-"),
  describe: (header, text) =>
    header.value("description") ? header.text("description") : opening(text.slice(header.bodyStart)),
  unlisted: onlyForUser,
  rejects(header) {
    const fault = misfit(header, ["name", "description", "argument-hint"]);
    if (fault || /^(?:[a-z\d][\w .:-]{0,63})?$/i.test(header.text("name"))) return fault;
    const help = "use up to 64 letters, digits and hyphens";
    return {
      detail: "its name is too long or has a character that the host refuses",
      help,
      at: header.spanOf("name") ?? header.at,
    };
  },
};

const COMMANDS: ListingRules = {
  ...SKILLS,
  forgives: [...SKILLS.forgives, "no frontmatter"],
  nesting: 0,
  rejects: (header) =>
    header.state === "late" || header.state === "unclosed"
      ? {
          detail: "its frontmatter is not at the top, or is never closed",
          help: "put it between two lines of `---`, at the top",
          at: header.at,
        }
      : SKILLS.rejects?.(header),
};

const SUBAGENTS: ListingRules = {
  forgives: ["no name", "empty description", "byte order mark"],
  nesting: Number.POSITIVE_INFINITY,
  name: (header, fromPath) => header.text("name") || nameOf(fromPath).replace(/\.agent$/, ""),
  unlisted: onlyForUser,
  rejects: (header) => misfit(header, ["name", "description"]),
};

/** A file whose text has been sent already is left out. */
function withoutCopies(session: Session, files: readonly ContextFile[]): ContextFile[] {
  return files.map((file) => {
    const first = file.sent ? files.find(({ sent }) => sent === file.sent) : undefined;
    return first && first !== file ? passedOver(file, `${shown(session, first.path)} has the same text`) : file;
  });
}

function instructions(session: Session, own: string | undefined): ContextFile[] {
  const ends = [...new Set([session.root, session.cwd])];
  const between = foldersDown(session).slice(1, -1).reverse();
  const paths = [
    ...pathsIn([own], "copilot-instructions.md"),
    ...pathsIn(ends, ".github/copilot-instructions.md"),
    ...pathsIn(ends, "AGENTS.md", "CLAUDE.md", "GEMINI.md"),
    ...pathsIn(between, ".github/copilot-instructions.md", "AGENTS.md", "CLAUDE.md", ".claude/CLAUDE.md", "GEMINI.md"),
  ];
  const files = [
    ...withoutCopies(session, instructionsAt(session, paths)),
    ...inSubfolders(session, ["AGENTS.md", "CLAUDE.md", "GEMINI.md"], "all"),
  ];
  const syntaxOf = ({ path }: ContextFile): ImportSyntax =>
    own && isWithin(own, path) ? confinedTo(session, own, COPILOT_IMPORTS) : COPILOT_IMPORTS;
  return [
    ...files.flatMap((file) =>
      file.when === "never" || nameOf(file.path) === "GEMINI.md" ? file : withImports(session, file, syntaxOf(file)),
    ),
    ...pathsIn([own], "instructions").flatMap((folder) => rulesIn(session, folder, session.root, RULES)),
    ...ends.flatMap((base) => [
      ...rulesIn(session, below(base, ".github/instructions"), base, RULES),
      ...rulesIn(session, below(base, ".claude/rules"), base, CLAUDE_RULES),
    ]),
  ];
}

/** Once the list is full, the remaining skills are only named. */
function withinListBudget(files: readonly ContextFile[]): ContextFile[] {
  let spent = 0;
  return files.map((file) => {
    spent += file.sent.length + SKILL_ENTRY_MARKUP;
    if (spent <= SKILL_LIST_CHARACTERS) return file;
    const why = `${file.why}; only its name is sent, as the list is past ${number(SKILL_LIST_CHARACTERS)} characters`;
    return { ...file, why, sent: file.name ?? "" };
  });
}

/** The home folder's own `.claude` is not taken for a project's. */
function belowHome(session: Session): string[] {
  return foldersUp(session).filter((folder) => !session.home || !isWithin(folder, session.home));
}

function skills(session: Session, own: string | undefined): ContextFile[] {
  const upwards = belowHome(session);
  const hosts = [".github", ".agents", ".claude"];
  const inFolders = (folders: readonly string[]) => folders.flatMap((folder) => skillsIn(session, folder, SKILLS));
  const files = firstOfEachName(session, [
    ...hosts.flatMap((host) => inFolders(pathsIn(upwards, `${host}/skills`))),
    ...inFolders(pathsIn([own, userFolder(session, ".agents")], "skills")),
    ...pathsIn(upwards, ".claude/commands").flatMap((folder) => definitionsIn(session, folder, "command", COMMANDS)),
  ]);
  // Neighbours from the same source are sorted by name.
  const sourceOf = ({ kind, path }: ContextFile): string => {
    if (own && isWithin(own, path)) return "user";
    if (hosts.some((host) => isWithin(below(session.cwd, host), path))) return `${kind} here`;
    return isWithin(session.root, path) ? `${kind} above` : "shared";
  };
  const runs: ContextFile[][] = [];
  for (const file of files.filter(({ when }) => when === "listed")) {
    const run = runs.at(-1);
    if (run?.[0] && sourceOf(run[0]) === sourceOf(file)) run.push(file);
    else runs.push([file]);
  }
  const list = withinListBudget(runs.flatMap((run) => run.sort(byName)));
  return [...list, ...files.filter(({ when }) => when !== "listed")];
}

/** A subagent is known by its path in its folder, and not by its name. */
function subagents(session: Session, own: string | undefined): ContextFile[] {
  const folders = [...pathsIn([own], "agents"), ...pathsIn(belowHome(session), ".github/agents", ".claude/agents")];
  const owners = new Map<string, ContextFile>();
  return folders.flatMap((folder) =>
    definitionsIn(session, folder, "subagent", SUBAGENTS).flatMap((file) => {
      const id = from(folder, file.path).replace(/(?:\.agent)?\.md$/, "");
      if (/(?:^|\/)\./.test(id)) return [];
      if (file.when === "never") return file;
      const owner = owners.get(id);
      if (!owner) owners.set(id, file);
      return owner ? hidden(session, file, owner) : file;
    }),
  );
}

export const copilotAgent: Agent = {
  name: "copilot",
  title: "Copilot CLI",
  ran: "1.0.102",
  imports: COPILOT_IMPORTS,
  sign: signedBy(
    ".github/copilot-instructions.md",
    ...pathsIn([".github"], "instructions", "agents", "skills", "prompts", "copilot"),
  ),
  load(session) {
    const own = userFolder(session, ".copilot", "COPILOT_HOME");
    return inLoadOrder([
      ...instructions(session, own),
      ...skills(session, own),
      ...subagents(session, own).sort(byName),
    ]);
  },
};
