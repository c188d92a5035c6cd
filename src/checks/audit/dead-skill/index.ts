import { groupBy } from "../../../base/group.ts";
import { memoize } from "../../../base/lazy.ts";
import { quoteName } from "../../../notes/masking/quote.ts";
import type { Note } from "../../../notes/note.ts";
import type { Repository } from "../../../repo/repository.ts";
import { agentView, isInstructions } from "../../../vault/agent-view.ts";
import { describesRepository, isAboutRepository, whyNotApplicable } from "../../../vault/project.ts";
import type { Vault } from "../../../vault/vault.ts";
import { alsoAt, auditCheck, sample } from "../../define.ts";
import { SPECIMEN } from "../../support/hosts.ts";
import { type SkillMention, skillMentions } from "./skill-mentions.ts";

const SKILL_FILE = /(?:^|\/)([^/]+)\/skill\.md$/i;
const ONE_FILE = /(?:^|\/)(?:skills?|agents?|commands?|prompts|workflows|chatmodes)\/(.+?)(?:\.\w+)?\.(?:md|toml)$/;
const IN_HOST_FOLDER = /^\.[^/]+\/(?:skills\/[^/]+\/SKILL\.md|(?:agents?|commands?|prompts)\/.+)$/;
/** Commands and subagents that the hosts bring themselves. */
const BUILT_IN = new Set(
  `add-dir agents batch bug build clear code-review commit compact config context cost debug diff doctor exit explore export
  general general-purpose help hooks init login loop mcp memory model new permissions plan plugin pr-comments resume review
  rewind run schedule security-review simplify skill-creator skills status tasks usage verify`.split(/\s+/),
);

const keyOf = (name: string): string => name.toLowerCase().replace(/[:/_.]/g, "-");

/** What a file may be called as: a command in a subfolder goes with or without that folder's name. */
function namesOf(file: string): string[] {
  const name = SKILL_FILE.exec(file)?.[1] ?? ONE_FILE.exec(file)?.[1];
  return name === undefined ? [] : [name, name.slice(name.lastIndexOf("/") + 1)].map(keyOf);
}

/** Wherever it lies, since a project may ship a plugin, or link its skills into place at set-up. */
const present = memoize((vault: Vault): ReadonlySet<string> => {
  const { files = [], listing } = vault.repository?.folder() ?? {};
  const linked = (listing?.symlinks ?? []).map((link) => `${link}/SKILL.md`);
  const view = agentView(vault);
  const loaded = view?.agentsIn(view.session.cwd).flatMap((agent) => view.everything(agent).files) ?? [];
  return new Set([
    ...[...files, ...linked].flatMap(namesOf),
    ...loaded.flatMap(({ name }) => (name ? keyOf(name) : [])),
  ]);
});

/** A product may have skills of its own, some of them in code. Only those in the hosts' folders say what a list is of. */
const installed = memoize(({ repository }: Vault): ReadonlySet<string> => {
  const { files = [], listing } = repository?.folder() ?? {};
  const linked = (listing?.symlinks ?? []).map((link) => `${link}/SKILL.md`);
  return new Set([...files, ...linked].filter((file) => IN_HOST_FOLDER.test(file)).flatMap(namesOf));
});

const removed = memoize((repository: Repository): ReadonlyMap<string, { file: string; commit: string }> => {
  const gone = [...repository.deletions()].filter(([file]) => IN_HOST_FOLDER.test(file) && !repository.isIgnored(file));
  return new Map(gone.toReversed().flatMap(([file, commit]) => namesOf(file).map((name) => [name, { file, commit }])));
});

/** Whether the list that it stands in is one of the project's own skills, going by its other entries. */
function isAmongOwn(mention: SkillMention, all: readonly SkillMention[], known: ReadonlySet<string>): boolean {
  if (mention.list === undefined) return mention.isOwn;
  const entries = all.filter(({ list }) => list === mention.list);
  const found = entries.filter(({ name }) => known.has(keyOf(name))).length;
  return mention.isOwn ? found > 0 : found >= 2 && found >= 0.66 * entries.length;
}

const speaksOfProject = (note: Note, vault: Vault): boolean =>
  isAboutRepository(note, vault) && isInstructions(note, vault) && !SPECIMEN.test(note.path);

export default auditCheck({
  id: "dead_skill",
  summary: "Instructions name a skill, subagent or command as this project's, and it is gone.",
  why: "The agent is told to use something that it cannot find, and goes on without it. It is a fail where the note calls it the project's own and git shows its removal.",
  help: "name the one that took its place, or remove the mention",
  example: {
    rotten: {
      ".git/HEAD": "ref: refs/heads/main\n",
      "CLAUDE.md": "Before a release, use this project's `release-notes` skill.\n",
      ".claude/skills/changelog/SKILL.md": sample(
        "name: changelog\ndescription: Writes the changelog.",
        "List each change.",
      ),
    },
    mended: { "CLAUDE.md": "Before a release, use this project's `changelog` skill.\n" },
  },
  reads: (layout, vault) => (layout.scattered && describesRepository(layout, vault) ? [skillMentions] : []),
  rank: 613,
  level: "warn",
  kinds: { proven: "fail" },
  on: "live",
  notApplicable: whyNotApplicable,
  appliesTo: speaksOfProject,
  *checkNote(note, vault) {
    const { repository } = vault;
    const mentions = skillMentions(note);
    if (!repository || mentions.length === 0) return;
    const known = present(vault);
    for (const [name, places] of groupBy(mentions, (mention) => keyOf(mention.name))) {
      const [first, ...others] = places;
      if (!first || known.has(name) || BUILT_IN.has(name)) continue;
      // With a colon it is a plugin's, unless git knows it.
      const isOwn = !first.name.includes(":") && places.some((place) => isAmongOwn(place, mentions, installed(vault)));
      const removal = removed(repository).get(name);
      if (!removal && (!isOwn || repository.isIgnored(`.claude/skills/${first.name}/SKILL.md`))) continue;
      const history = removal ? `; commit ${removal.commit} removed ${removal.file}` : "";
      yield {
        detail: `the project has no skill, subagent or command named ${quoteName(first.name)}${history}`,
        at: { start: first.start, end: first.end },
        identity: name,
        related: alsoAt(others, "named here too"),
        ...(removal && isOwn && { kind: "proven" }),
      };
    }
  },
});
