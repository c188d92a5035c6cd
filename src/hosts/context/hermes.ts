import { parseData, valuesOfKey } from "../../base/data.ts";
import type { Agent, ContextFile, Session } from "./agent.ts";
import { inLoadOrder, wholeFile } from "./files.ts";
import { below, foldersDown, userFolder } from "./paths.ts";
import { firstGroup, inSubfolders, instructionsAt, pathsIn, signedBy } from "./places.ts";
import { rulesIn } from "./rules.ts";
import { anySkills } from "./unrun.ts";

const OWN_NAMES = [".hermes.md", "HERMES.md"];
const AGENTS_NAMES = ["AGENTS.override.md", "AGENTS.md"];
/** The cap grows with the model's window, so only what lies past the largest is sure to be lost. */
const LARGEST_CAP = 500_000;

function capped(file: ContextFile, cap: number): ContextFile {
  const characters = file.sent.length > cap ? [...file.sent] : [];
  if (characters.length <= cap) return file;
  const head = characters.slice(0, Math.floor(cap * 0.7)).join("");
  const tail = characters.slice(characters.length - Math.floor(cap * 0.2)).join("");
  return { ...file, sent: head + tail, cut: [{ start: head.length, end: file.sent.length - tail.length }] };
}

function load(session: Session): ContextFile[] {
  const own = userFolder(session, ".hermes", "HERMES_HOME");
  const settings = own && session.text(below(own, "config.yaml"), true);
  const [set] = valuesOfKey(settings && parseData(settings, "yaml"), "context_file_max_chars");
  const cap = typeof set === "number" && set > 0 ? set : LARGEST_CAP;
  const at = (...paths: string[]): ContextFile[] => instructionsAt(session, paths);
  const firstOf = (paths: readonly string[]): ContextFile[] => firstGroup(session, ...paths.map((path) => at(path)));
  const project = firstGroup(
    session,
    at(...pathsIn(foldersDown(session).reverse(), ...OWN_NAMES)).slice(0, 1),
    foldersDown(session).flatMap((folder) => firstOf(pathsIn([folder], ...AGENTS_NAMES))),
    at(below(session.cwd, "CLAUDE.md")),
    [
      ...at(below(session.cwd, ".cursorrules")),
      ...rulesIn(session, below(session.cwd, ".cursor/rules"), session.cwd, {
        endings: [".mdc"],
        keepsFrontmatter: true,
        except: /\//,
      }),
    ],
  );
  const memories = pathsIn([own], "memories/MEMORY.md", "memories/USER.md");
  return inLoadOrder([
    ...[...at(...pathsIn([own], "SOUL.md")), ...project].map((file) => capped(file, cap)),
    ...memories.flatMap((path) => wholeFile(session, path, "memory", "it is the host's own memory")),
    ...anySkills(session, pathsIn([own], "skills")),
    ...inSubfolders(session, [...OWN_NAMES, ...AGENTS_NAMES, "CLAUDE.md", ".cursorrules"], "first"),
  ]);
}

export const hermesAgent: Agent = { name: "hermes", title: "Hermes", sign: signedBy(...OWN_NAMES), load };
