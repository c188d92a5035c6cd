import { groupBy } from "../../../base/group.ts";
import { quoteName } from "../../../notes/masking/quote.ts";
import type { Note } from "../../../notes/note.ts";
import { isInstructions } from "../../../vault/agent-view.ts";
import { describesRepository, isAboutRepository } from "../../../vault/project.ts";
import type { Vault } from "../../../vault/vault.ts";
import { sample } from "../../define.ts";
import { breaker, type Claim, claimCheck } from "../../support/claims.ts";
import { SPECIMEN } from "../../support/hosts.ts";
import { isCurrentAt } from "../../support/link-claims.ts";
import { installed, isDefined, keyOf, newName } from "./definitions.ts";
import { enabledPlugin, hasOutsideSkills } from "./plugins.ts";
import { type SkillMention, skillMentions } from "./skill-mentions.ts";

interface SkillClaim extends Claim {
  readonly name: string;
  /** Whether the note gives it, here or elsewhere, as one of the project's own. */
  isOwn(): boolean;
}

/** Commands and subagents that the hosts bring themselves. */
const BUILT_IN = new Set(
  `add-dir agents batch bug build clear code-review commit compact config context cost debug diff doctor exit explore export
  general general-purpose help hooks init login loop mcp memory model new permissions plan plugin pr-comments resume review
  rewind run schedule security-review simplify skill-creator skills status tasks usage verify`.split(/\s+/),
);

/** Whether the list that it stands in is one of the project's own skills, going by its other entries. */
function isAmongOwn(mention: SkillMention, all: readonly SkillMention[], known: ReadonlySet<string>): boolean {
  if (mention.list === undefined) return mention.isOwn;
  const entries = all.filter(({ list }) => list === mention.list);
  const found = entries.filter(({ name }) => known.has(keyOf(name))).length;
  return mention.isOwn ? found > 0 : found >= 2 && found >= 0.66 * entries.length;
}

const speaksOfProject = (note: Note, vault: Vault): boolean =>
  isAboutRepository(note, vault) && isInstructions(note, vault) && !SPECIMEN.test(note.path);

export default claimCheck<SkillClaim>({
  id: "dead_skill",
  summary: "Instructions name one of the project's skills, subagents or commands, and it is gone.",
  why: "The agent is told to use something that it cannot find, and goes on without it. It is a fail if the project had it when the line was written, unless a plugin or an installer may now provide it.",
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
  on: "live",
  appliesTo: speaksOfProject,
  *claims(note, vault, repository) {
    const mentions = skillMentions(note);
    for (const [key, places] of groupBy(mentions, ({ name }) => keyOf(name))) {
      const name = places[0]?.name ?? key;
      if (BUILT_IN.has(key)) continue;
      const isUnseen = (): boolean => repository.isIgnored(`.claude/skills/${name}/SKILL.md`);
      // With a colon it is a plugin's, unless git knows it.
      const isOwn = (): boolean =>
        !name.includes(":") && places.some((place) => isAmongOwn(place, mentions, installed(vault)));
      for (const { start, end } of places)
        yield {
          start,
          end,
          key,
          name,
          isOwn,
          holds: (tree) => isDefined(name, tree, vault) || (tree === repository && isUnseen() ? undefined : false),
          replacement: (change) => newName(name, change, repository),
        };
    }
  },
  report({ name, isOwn, start, end }, proof, { note, repository }) {
    const lack = `the project has no skill, subagent or command named ${quoteName(name)}`;
    if (proof.kind !== "broken" && proof.kind !== "reworded") return isOwn() ? { detail: lack } : undefined;
    if (!isCurrentAt(note, { start, end })) return isOwn() ? { detail: lack, kind: "likely" } : undefined;
    const { replacement } = proof;
    const change = replacement === undefined ? "removed it" : `replaced it with ${quoteName(replacement)}`;
    const mayLieOutside = replacement === undefined && !isOwn() && hasOutsideSkills(repository);
    if (mayLieOutside && !proof.inChange && enabledPlugin(proof.commit, repository)) return undefined;
    return { detail: `${lack}; ${breaker(proof)} ${change}`, ...(mayLieOutside && { kind: "likely" }) };
  },
});
