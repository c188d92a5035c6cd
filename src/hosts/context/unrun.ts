// For hosts that we know only from their documentation, and whose tolerance of faults we therefore do not know.
import type { ContextFile, Session } from "./agent.ts";
import { definitionsIn, type ListingRules, skillsIn } from "./skills.ts";

const LENIENT: ListingRules = {
  forgives: ["no frontmatter", "no description", "no name", "colon", "broken YAML", "byte order mark"],
  nesting: Number.POSITIVE_INFINITY,
  unlisted: (header) =>
    header.text("disable-model-invocation") === "true" ? "its frontmatter lets only the user call it" : undefined,
};

export function anySkills(session: Session, folders: readonly string[]): ContextFile[] {
  return folders.flatMap((folder) => skillsIn(session, folder, LENIENT)).filter(({ fault }) => !fault);
}

export function anySubagents(session: Session, folders: readonly string[]): ContextFile[] {
  return folders.flatMap((folder) => definitionsIn(session, folder, "subagent", LENIENT));
}

export function anyCommands(session: Session, folders: readonly string[]): ContextFile[] {
  const rules = { ...LENIENT, unlisted: () => "it is sent when the user calls it" };
  return folders.flatMap((folder) => definitionsIn(session, folder, "command", rules));
}
