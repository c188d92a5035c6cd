import { type Table, tableAt } from "../../../base/data.ts";
import { memoize } from "../../../base/lazy.ts";
import type { Session } from "../agent.ts";
import { settingsIn } from "../files.ts";
import { below, userFolder } from "../paths.ts";
import { mainWorkTree } from "./work-tree.ts";

export interface Settings {
  readonly path: string;
  readonly owner: "local" | "project" | "user";
  readonly values: Table;
}

export const claudeFolder = (session: Session): string | undefined =>
  userFolder(session, ".claude", "CLAUDE_CONFIG_DIR");

/** The strongest first. The project's shared settings count only in the working folder itself. */
export const settingsOf: (session: Session) => readonly Settings[] = memoize((session: Session) => {
  const read = (owner: Settings["owner"], folder: string | undefined, name: string): Settings[] =>
    folder === undefined
      ? []
      : [{ owner, path: below(folder, name), values: settingsIn(session, below(folder, name), "json") }];
  const user = read("user", claudeFolder(session), "settings.json");
  return [
    ...[...new Set([mainWorkTree(session), session.root, session.cwd])].flatMap((folder) =>
      read("local", folder, ".claude/settings.local.json"),
    ),
    ...read("project", session.cwd, ".claude/settings.json").filter(({ path }) => path !== user[0]?.path),
    ...user,
  ];
});

/** Whether the user has agreed that this project's files may import what lies outside the working folder. */
export const mayImportOutside: (session: Session) => boolean = memoize((session: Session) => {
  const folder = userFolder(session, "", "CLAUDE_CONFIG_DIR");
  const projects =
    folder === undefined ? {} : tableAt(settingsIn(session, below(folder, ".claude.json"), "json").projects);
  return tableAt(projects[session.root]).hasClaudeMdExternalIncludesApproved === true;
});
