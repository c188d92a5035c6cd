// What each host's projects are made of. They also hold other hosts' files, which this one may or may not load.
import { HOME, ROOT, utf8 } from "./draft.js";
import { instructions, rules, someOf } from "./instructions.js";
import { namesakes, singleFiles, skills } from "./listed.js";

const inRoot = (...names) => names.map((name) => `${ROOT}/${name}`);
const atHome = (...names) => names.map((name) => `${HOME}/${name}`);

/** Fills the root, its subfolders and the folder above it with `names`, and picks where the host starts. */
function tree(draft, names, imports) {
  const below = inRoot("packages", "packages/app");
  draft.cwd = draft.chance(65) ? ROOT : draft.pick(below);
  someOf(draft, ROOT, names, imports);
  for (const folder of below) if (draft.chance(55)) someOf(draft, folder, names, Math.min(imports, 1));
  if (draft.chance(12)) someOf(draft, "work", names);
}

function allSkills(draft, folders, markedNamesakes) {
  const nested = draft.chance(25) ? [folders[0].replace(ROOT, `${ROOT}/packages`)] : [];
  skills(draft, [...folders, ...nested]);
  if (draft.chance(15)) namesakes(draft, folders, markedNamesakes);
}

/** The common way to keep one file for several hosts. */
function linkToAgentsFile(draft, name) {
  const possible = draft.files.has(`${ROOT}/AGENTS.md`) && !draft.files.has(`${ROOT}/${name}`);
  if (possible && draft.chance(25)) draft.files.set(`${ROOT}/${name}`, { link: "AGENTS.md" });
}

function autoMemory(draft) {
  let folder = `${HOME}/.claude/projects/{key}/memory`;
  if (draft.chance(15)) {
    draft.note(`${folder}/MEMORY.md`);
    folder = `${HOME}/moved-memory`;
    const settings = draft.pick([`${HOME}/.claude/settings.json`, `${ROOT}/.claude/settings.local.json`]);
    draft.json(settings, { autoMemoryDirectory: draft.pick(["~/moved-memory", `{base}/${folder}`]) });
  }
  const index = `${folder}/MEMORY.md`;
  const before = draft.pick(["", "", "", "---\nname: index\n---\n", "<!--\nA comment\nof some lines\n-->\n"]);
  if (draft.chance(20)) draft.note(index, { before });
  else
    draft.long(index, {
      before,
      ...(draft.chance(50) ? { lines: draft.around(200) } : { size: draft.around(25_000) }),
    });
  draft.note(`${folder}/topic.md`);
}

function claudeCode(draft) {
  const own = draft.chance(75) ? { "CLAUDE.md": 75, ".claude/CLAUDE.md": 25, "CLAUDE.local.md": 25 } : {};
  tree(draft, { ...own, "AGENTS.md": 55, ".claude/AGENTS.md": 12, "MEMORY.md": 8 }, 4);
  linkToAgentsFile(draft, "CLAUDE.md");
  someOf(draft, `${HOME}/.claude`, { "CLAUDE.md": 45 }, 2);
  if (draft.chance(60)) rules(draft, `${ROOT}/.claude/rules`, "paths", ".md", 4);
  if (draft.chance(15)) rules(draft, `${ROOT}/packages/.claude/rules`, "paths", ".md", 2);
  if (draft.chance(25)) rules(draft, `${HOME}/.claude/rules`, "paths", ".md", 2);
  if (draft.chance(60)) autoMemory(draft);
  allSkills(draft, [...inRoot(".claude/skills", ".claude/skills", ".agents/skills"), ...atHome(".claude/skills")]);
  singleFiles(draft, "subagent", [...inRoot(".claude/agents"), ...atHome(".claude/agents")]);
  singleFiles(draft, "command", [...inRoot(".claude/commands"), ...atHome(".claude/commands")]);
}

function codex(draft) {
  tree(draft, { "AGENTS.md": 75, "AGENTS.override.md": 18, "TEAM.md": 30, "CLAUDE.md": 20 }, 0);
  someOf(draft, `${HOME}/.codex`, { "AGENTS.md": 45, "AGENTS.override.md": 12 }, 1);
  if (draft.chance(15)) instructions(draft, `${ROOT}/packages/app/AGENTS.md`, 2);
  const settings = (limit) => [
    ...(draft.chance(60)
      ? [`project_doc_fallback_filenames = ${draft.pick(['["TEAM.md"]', '["CLAUDE.md", "TEAM.md"]'])}`]
      : []),
    ...(limit ? [`project_doc_max_bytes = ${limit}`] : []),
  ];
  const limits = [0, 0, 4096, 20_000, 50_000];
  const [userLimit, projectLimit] = [draft.chance(50) && draft.pick(limits), draft.pick(limits)];
  const user = draft.chance(50) || userLimit ? settings(userLimit) : [];
  if (draft.chance(30)) draft.files.set(`${ROOT}/.codex/config.toml`, `${settings(projectLimit).join("\n")}\n`);
  if (draft.chance(40)) user.push(`[projects."{base}/${ROOT}"]`, 'trust_level = "trusted"');
  if (user.length) draft.files.set(`${HOME}/.codex/config.toml`, `${user.join("\n")}\n`);
  const limit = userLimit || 32_768;
  const big = (path, size) => draft.long(path, { size: draft.around(size), measure: utf8 });
  if (draft.chance(35)) big(`${ROOT}/AGENTS.md`, limit);
  else for (const path of draft.chance(35) ? inRoot("AGENTS.md", "packages/AGENTS.md") : []) big(path, limit / 2);
  if (draft.chance(8)) big(`${HOME}/.codex/AGENTS.md`, limit);
  const folders = [".agents/skills", ".codex/skills"];
  allSkills(draft, [...inRoot(...folders, ".claude/skills"), ...atHome(...folders)], true);
}

function gemini(draft) {
  tree(draft, { "GEMINI.md": 80, "AGENTS.md": 35, "CONTEXT.md": 15, ".gemini/GEMINI.md": 8 }, 4);
  linkToAgentsFile(draft, "GEMINI.md");
  someOf(draft, `${HOME}/.gemini`, { "GEMINI.md": 45, "AGENTS.md": 12 }, 2);
  const names = () => ({
    fileName: draft.pick(["AGENTS.md", ["AGENTS.md", "GEMINI.md"], ["GEMINI.md", "CONTEXT.md"], ["CONTEXT.md"]]),
  });
  if (draft.chance(30)) draft.json(`${ROOT}/.gemini/settings.json`, { context: names() });
  draft.json(`${HOME}/.gemini/settings.json`, {
    security: { auth: { selectedType: "gemini-api-key" } },
    privacy: { usageStatisticsEnabled: false },
    // The tree of folders would show the markers in the names of skills that are not listed.
    context: { includeDirectoryTree: false, ...(draft.chance(15) ? names() : {}) },
  });
  if (draft.chance(25)) {
    draft.json(`${HOME}/.gemini/projects.json`, { projects: { [`{base}/${draft.cwd}`]: "proj" } });
    draft.files.set(`${HOME}/.gemini/tmp/proj/.project_root`, `{base}/${draft.cwd}`);
    draft.long(`${HOME}/.gemini/tmp/proj/memory/MEMORY.md`, { lines: draft.around(200) });
  }
  const folders = [".gemini/skills", ".agents/skills"];
  allSkills(draft, [...inRoot(...folders, ".claude/skills"), ...atHome(...folders)]);
  singleFiles(draft, "subagent", [...inRoot(".gemini/agents"), ...atHome(".gemini/agents")]);
}

function copilot(draft) {
  const names = { ".github/copilot-instructions.md": 50, "AGENTS.md": 55, "CLAUDE.md": 30, "GEMINI.md": 20 };
  tree(draft, { ...names, ".claude/CLAUDE.md": 10, "CLAUDE.local.md": 8 }, 3);
  linkToAgentsFile(draft, "CLAUDE.md");
  someOf(draft, HOME, { ".copilot/copilot-instructions.md": 40, ".claude/CLAUDE.md": 10 }, 1);
  if (draft.chance(55)) rules(draft, `${ROOT}/.github/instructions`, "applyTo", ".instructions.md");
  if (draft.chance(20)) rules(draft, `${HOME}/.copilot/instructions`, "applyTo", ".instructions.md", 2);
  if (draft.chance(25)) rules(draft, `${ROOT}/.claude/rules`, "paths", ".md");
  const shared = [".agents/skills", ".claude/skills"];
  allSkills(draft, [...inRoot(".github/skills", ...shared), ...atHome(".copilot/skills", ...shared)]);
  const agents = [...inRoot(".github/agents", ".claude/agents"), ...atHome(".copilot/agents")];
  singleFiles(draft, "subagent", agents, { extensions: [".md", ".agent.md"] });
  singleFiles(draft, "command", inRoot(".claude/commands"), { most: 1 });
}

function opencode(draft) {
  tree(draft, { "AGENTS.md": 55, "CLAUDE.md": 45, "CONTEXT.md": 15 }, 1);
  linkToAgentsFile(draft, "CLAUDE.md");
  someOf(draft, HOME, { ".config/opencode/AGENTS.md": 35, ".claude/CLAUDE.md": 35 });
  if (draft.chance(50)) {
    someOf(draft, ROOT, { "CONTRIBUTING.md": 80, "guides/a.md": 80, "guides/b.md": 50, "guides/deep/c.md": 50 });
    const patterns = ["CONTRIBUTING.md", "guides/*.md", "guides/**/*.md", "./guides/a.md", "missing.md", "AGENTS.md"];
    const settings = draft.pick(["opencode.json", "opencode.json", "opencode.jsonc", ".opencode/opencode.json"]);
    draft.json(`${ROOT}/${settings}`, { instructions: [draft.pick(patterns), draft.pick(patterns)] });
  }
  if (draft.chance(15)) {
    draft.note(`${HOME}/my-rules.md`);
    draft.json(`${HOME}/.config/opencode/opencode.json`, { instructions: ["~/my-rules.md"] });
  }
  const shared = [".claude/skills", ".agents/skills"];
  allSkills(draft, [...inRoot(".opencode/skills", ...shared), ...atHome(".config/opencode/skills", ...shared)]);
  singleFiles(draft, "subagent", inRoot(".opencode/agents", ".opencode/agent", ".claude/agents"));
  singleFiles(draft, "command", inRoot(".opencode/commands"), { most: 1 });
}

function openclaw(draft) {
  const limits = draft.chance(30)
    ? { bootstrapMaxChars: 8000, bootstrapTotalMaxChars: draft.pick([15_000, 60_000]) }
    : {};
  const model = { id: "model", name: "model", contextWindow: 200_000, maxTokens: 1000 };
  draft.json(`${HOME}/.openclaw/openclaw.json`, {
    agents: {
      defaults: { workspace: `{base}/${ROOT}`, model: { primary: "mock/model" }, skipBootstrap: true, ...limits },
    },
    models: {
      providers: { mock: { baseUrl: "{mock}/v1", apiKey: "dummy", api: "openai-completions", models: [model] } },
    },
  });
  for (const name of ["AGENTS", "SOUL", "IDENTITY", "USER", "MEMORY"]) {
    const path = `${ROOT}/${name}.md`;
    const size = draft.around(name === "USER" ? 4000 : (limits.bootstrapMaxChars ?? 20_000));
    if (draft.chance(50)) draft.long(path, { size, leads: ["", "", "", "", "- ", "Never "] });
    else if (draft.chance(85)) instructions(draft, path, 1);
  }
  someOf(draft, ROOT, { "BOOTSTRAP.md": 30, "TOOLS.md": 50, "HEARTBEAT.md": 40, "memory/2026-01-05.md": 50 });
  skills(draft, [...inRoot("skills", "skills", ".agents/skills"), ...atHome(".openclaw/skills")]);
}

export const PROFILES = { "claude-code": claudeCode, codex, gemini, copilot, opencode, openclaw };
