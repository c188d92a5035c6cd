import { groupBy } from "../../base/group.ts";
import { folderOf, nameOf } from "../../base/paths.ts";
import type { Agent, ContextFile } from "../../hosts/context/agent.ts";
import { AGENTS } from "../../hosts/context/agents.ts";
import { hasDatedName } from "../../notes/records.ts";
import { type AgentView, agentView, type Loading, whyNoAgents } from "../../vault/agent-view.ts";
import type { Vault } from "../../vault/vault.ts";
import { auditCheck, sample } from "../define.ts";
import { SPECIMEN, titles } from "../support/hosts.ts";

interface Entry {
  readonly agent: Agent;
  readonly file: ContextFile;
}

const FOR_PEOPLE = /^(?:readme|index|changelog|contributing|licen[cs]e|template|_)/i;
/** Taking away its frontmatter is one way to switch a skill off. */
const RETIRED = /^\s*#.*\b(?:deprecated|retired|obsolete|disabled|archived)\W*(?:\n|$)/i;
const PUT_ASIDE = /(?:^|\/)_[^/]*\/SKILL\.md$/;
/** A report says at its head when it was made. */
const DATED = /^\W{0,4}date\W{1,6}20\d\d-/im;
const MAX_TITLE_LENGTH = 200;

const isClaude = ({ name }: Agent): boolean => name === "claude-code";

function byFile(loadings: readonly Loading[], { session }: AgentView): Map<string, Entry[]> {
  const entries = loadings.flatMap(({ agent, files }) => files.map((file) => ({ agent, file })));
  return groupBy(entries, ({ file }) => session.realPath(file.path));
}

/** For each file, the hosts that skip it for a fault. */
function* skipped(view: AgentView, vault: Vault): Generator<Entry[]> {
  const inUse = view.agentsIn(view.session.cwd).map((agent) => view.everything(agent));
  const seen = byFile([...inUse, ...view.inEachFolder()], view);
  for (const entries of seen.values()) {
    const loading = entries.filter(({ file }) => file.when !== "never").map(({ agent }) => agent);
    // Other hosts look into Claude Code's folder too, but what lies there was written for that one.
    const suitsClaude = loading.some(isClaude) || !entries.some(({ agent, file }) => isClaude(agent) && file.fault);
    const isClaudes = ({ path }: ContextFile): boolean => suitsClaude && path.includes("/.claude/");
    yield entries.filter(({ agent, file }) => file.fault && !loading.includes(agent) && !isClaudes(file));
  }
  // A folder that hosts share is a sign of none of them. A skill there is lost if they all skip it.
  if (vault.notes.every((note) => note.role !== "skill" || seen.has(view.pathOf(note)))) return;
  for (const [path, entries] of byFile(
    AGENTS.map((agent) => view.everything(agent)),
    view,
  ))
    if (!seen.has(path) && entries.every(({ file }) => file.fault && file.kind === "skill")) yield entries;
}

/** A file that other instructions, a skill or a workflow send the agent to is read from there. */
function isPointedAt({ path, kind }: ContextFile, view: AgentView, vault: Vault): boolean {
  const { session } = view;
  const name = kind === "skill" ? `${nameOf(folderOf(path))}/${nameOf(path)}` : nameOf(path);
  const orders = vault.notes.filter(({ role }) => role === "instructions" || role === "skill");
  const readers = [
    ...orders.map((note) => view.pathOf(note)),
    ...session.filesUnder(`${session.root}/.github/workflows`),
  ];
  return readers.some((reader) => reader !== path && session.text(reader)?.includes(name));
}

/** A report, or what lies in the folder of one rule, was never meant as a rule itself. */
function isMaterial({ path, kind }: ContextFile, { session }: AgentView): boolean {
  const head = session.text(path)?.slice(0, MAX_TITLE_LENGTH) ?? "";
  if (kind !== "rule" || head.startsWith("---") || nameOf(path).startsWith("RULE.")) return false;
  const isBesideRule = ["md", "mdc"].some((ending) => session.text(`${folderOf(path)}/RULE.${ending}`) !== undefined);
  return isBesideRule || hasDatedName(nameOf(path)) || DATED.test(head);
}

const RULE = sample("globs: src/**\nalwaysApply: false", "Amounts are whole cents.");

export default auditCheck({
  id: "never_loaded",
  summary: "A host that the project uses skips a rule, skill or subagent because of its name, place or frontmatter.",
  why: "The host gives no error, so the file looks as if it were in force while the agent never sees it.",
  help: "give the file the name, place and frontmatter that its host expects",
  example: {
    rotten: { "AGENTS.md": "Keep each change to one topic.\n", ".cursor/rules/money.md": RULE },
    mended: { ".cursor/rules/money.md": null, ".cursor/rules/money.mdc": RULE },
  },
  rank: 610,
  level: "warn",
  notApplicable: whyNoAgents,
  *checkVault(vault) {
    const view = agentView(vault);
    if (!view) return;
    for (const entries of skipped(view, vault)) {
      const file = entries[0]?.file;
      const note = file && view.noteAt(file.path);
      // dead_import tells of an import, at the line that makes it.
      if (!file?.fault || !note || file.kind === "import") continue;
      if (FOR_PEOPLE.test(nameOf(note.path)) || SPECIMEN.test(note.path) || PUT_ASIDE.test(note.path)) continue;
      if (RETIRED.test(view.session.text(file.path)?.slice(0, MAX_TITLE_LENGTH) ?? "")) continue;
      if (isMaterial(file, view)) continue;
      const { detail, help, at } = file.fault;
      if ((!at || file.kind === "rule") && isPointedAt(file, view, vault)) continue;
      const agents = entries.filter((entry) => entry.file.fault?.detail === detail).map(({ agent }) => agent);
      yield {
        note,
        detail: `${titles(agents)} will never load this ${file.kind === "instructions" ? "file" : file.kind}: ${detail}`,
        help,
        identity: detail,
        ...(at && { at: view.spanIn(file.path, at) }),
      };
    }
  },
});
