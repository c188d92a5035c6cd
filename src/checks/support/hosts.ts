import type { Agent } from "../../hosts/context/agent.ts";

/** Folders whose instructions and skills are shown, tested or handed out, and are not meant for work on this project. */
export const SPECIMEN =
  /(?:^|\/)[._]{0,2}(?:[\w.]+[-_])?(?:assets|examples?|samples?|demos?|templates?|fixtures?|testdata|snapshots?|vendor(?:ed)?|third[-_]party|archived?|disabled|deprecated|backups?|drafts?)_{0,2}\//i;

/** "Codex", or "Codex and Gemini CLI". */
export function titles(agents: readonly Agent[]): string {
  const all = [...new Set(agents.map(({ title }) => title))];
  return all.length < 2 ? all.join("") : `${all.slice(0, -1).join(", ")} and ${all.at(-1)}`;
}
