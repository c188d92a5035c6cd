import { HOSTS } from "../registry.ts";
import type { Agent, Session } from "./agent.ts";

/** Those that the tests ran come first. */
export const AGENTS: readonly Agent[] = HOSTS.flatMap((host) => host.agent ?? []).sort(
  (a, b) => Number(!a.ran) - Number(!b.ran),
);

/** The agents of which the project shows a sign. */
export function agentsInUse(session: Session): Agent[] {
  return AGENTS.filter((agent) => agent.sign(session) !== undefined);
}
