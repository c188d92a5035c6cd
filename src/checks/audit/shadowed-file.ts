import { nameOf } from "../../base/paths.ts";
import type { ContextFile } from "../../hosts/context/agent.ts";
import { type AgentView, agentView, type Loading, whyNoAgents } from "../../vault/agent-view.ts";
import { auditCheck } from "../define.ts";
import { SPECIMEN } from "../support/hosts.ts";

/** A file for one person's additions, which is never meant as a full set of instructions. */
const PERSONAL = /\.(?:local|override)\.md$/;
/** The one file that is written for every host. That a host passes over another host's file is no loss. */
const SHARED = "AGENTS.md";
/** The share of a hidden file's words that the host gets elsewhere, from which it counts as a copy or a retelling. */
const RETOLD = 0.5;
/** From this length, a file is a whole guide that was written for its host, and no mere addition. */
const OWN_GUIDE_CHARACTERS = 2000;

const wordsOf = (text: string): Set<string> => new Set(text.toLowerCase().match(/[\p{L}\p{N}]{4,}/gu));

/** A line that is only `@FILE` means nothing to a host that does not follow it. */
function sendsTo(text: string, file: string): boolean {
  const name = nameOf(file);
  return text.split("\n").some((line) => line.includes(name) && !/^\s*(?:@\S+\s*$|#+\s*\S+\s*$)/.test(line));
}

function isLost(hidden: ContextFile, hider: string, loading: Loading, view: AgentView): boolean {
  const text = view.session.text(hidden.path) ?? "";
  if (view.loaded(loading, hidden.path)) return false;
  if (!PERSONAL.test(hider) && (nameOf(hidden.path) !== SHARED || sendsTo(text, hider))) return false;
  const sent = loading.files.map((file) => file.sent).join("\n");
  const near = loading.files.filter(({ path, importedBy }) => path === hider || importedBy === hider);
  if (near.some((file) => sendsTo(file.sent, hidden.path))) return false;
  const length = near.reduce((sum, file) => sum + file.sent.length, 0);
  if (!PERSONAL.test(hider) && length >= OWN_GUIDE_CHARACTERS) return false;
  const [words, known] = [[...wordsOf(text.replace(/^#.*/gm, ""))], wordsOf(sent)];
  return words.filter((word) => known.has(word)).length < RETOLD * words.length;
}

export default auditCheck({
  id: "shadowed_file",
  summary: "One instruction file hides another from a host, and does not send the reader to it.",
  why: "Codex reads one file in each folder, and Claude Code reads AGENTS.md only where there is no CLAUDE file. A small file of additions then takes the place of all the team's rules.",
  help: "import the hidden file, or tell the agent in words to read it",
  example: {
    rotten: {
      "AGENTS.md": "Never edit a migration that has shipped.\n",
      "CLAUDE.local.md": "My database listens on port 5544.\n",
    },
    mended: { "CLAUDE.local.md": "@AGENTS.md\n\nMy database listens on port 5544.\n" },
  },
  rank: 611,
  level: "warn",
  notApplicable: whyNoAgents,
  *checkVault(vault) {
    const view = agentView(vault);
    if (!view) return;
    const told = new Set<string>();
    for (const loading of view.inEachFolder()) {
      for (const file of loading.files) {
        const { path, hiddenBy, kind } = file;
        if (hiddenBy === undefined || kind !== "instructions" || told.has(path)) continue;
        const [note, hider] = [view.noteAt(path), view.noteAt(hiddenBy)];
        if (!note || SPECIMEN.test(note.path) || !isLost(file, hiddenBy, loading, view)) continue;
        // A workspace's AGENTS.md is for the host that keeps the workspace.
        if (vault.layout(note).name === "openclaw") continue;
        // A package's file that one at the top hides was written for other hosts, in a project that has many such.
        if (hider && view.folderFor(hider) !== view.folderFor(note)) continue;
        told.add(path);
        const { title, imports } = loading.agent;
        const [name, other] = [nameOf(path), view.nameOf(hiddenBy)];
        yield {
          note,
          detail: `${title} never reads this file: it loads ${other} in its place, which does not send it here`,
          help: imports ? `import ${name} in ${other}` : `say in ${other}, in words, that ${name} must be read too`,
          identity: other,
          related: hider ? [{ note: hider, label: "loaded in its place" }] : [],
        };
      }
    }
  },
});
