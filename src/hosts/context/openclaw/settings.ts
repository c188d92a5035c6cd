import type { Table } from "../../../base/data.ts";
import { memoize } from "../../../base/lazy.ts";
import type { Session } from "../agent.ts";
import { settingsIn } from "../files.ts";
import { below, userFolder } from "../paths.ts";

export const stateFolder = (session: Session): string | undefined =>
  userFolder(session, ".openclaw", "OPENCLAW_STATE_DIR");

export const settingsOf: (session: Session) => Table = memoize((session: Session) => {
  const state = stateFolder(session);
  return state === undefined ? {} : settingsIn(session, below(state, "openclaw.json"), "json5");
});
