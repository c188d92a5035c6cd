// All that the checks of an audit may rest on besides the text of its notes.
import type { Inputs } from "../cache/answers.ts";
import type { Versions } from "../cache/versions.ts";
import { RotbenchError } from "../errors.ts";
import type { Once } from "../lazy.ts";
import { digest } from "../text/digest.ts";
import type { Folder } from "../vault/folder.ts";
import { LIMITS } from "../vault/limits.ts";
import { keptFactNames } from "../vault/note.ts";
import type { Memory } from "./memory.ts";
import { renamesOf, unreadCommits } from "./removals.ts";
import { surroundings } from "./surroundings.ts";

const [OWN_FILE, REPOSITORY_FILE, UNREAD_COMMIT] = ["file ", "repository file ", "unread commit "];

function shapeOf(folder: Folder): unknown {
  const { files, folders, symlinks, special, unentered, unreadable } = folder.listing;
  const targets = symlinks.map((link) => folder.locate(link));
  return [folder.root, files, folders, symlinks, targets, special, unentered, [...unreadable.keys()]];
}

function settingOf(memory: Memory): unknown {
  const { today, config, repository, folder, notes } = memory;
  const stores = [...new Set(notes.map((note) => memory.member(note).store))];
  const members = notes.map((note) => {
    const { store, role, path, importing, ignored } = memory.member(note);
    return [note.path, stores.indexOf(store), role, path === note.path || path, importing, ignored];
  });
  return [
    [keptFactNames(), today, repository?.root, repository?.named, shapeOf(folder)],
    Object.values(config).map((value) => (value instanceof Map ? [...value] : value)),
    stores.map(({ layout, root }) => [layout.name, root]),
    members,
  ];
}

/** This run may have no use for the file, so it is no fault yet that it cannot be read. */
function dataVersion(file: string, versions: Versions): string | undefined {
  try {
    return versions.of(file, LIMITS.dataFileBytes);
  } catch (error) {
    if (error instanceof RotbenchError) return "unreadable";
    throw error;
  }
}

/** `versions` has seen every read of the memory's own folder. What lies around it counts only once it is used. */
export function inputsOf(memory: Memory, versions: Versions): Inputs {
  const { repository } = memory;
  const folders: Record<string, Once<Folder> | undefined> = {
    repository: repository?.folder,
    surroundings: surroundings(memory).folder,
  };

  const isDataFile = (file: string): boolean => !memory.memberAt(file) && !repository?.texts.has(file);

  function stateOf(name: string): unknown {
    if (name === "setting") return settingOf(memory);
    if (name === "deletions") return [...(repository?.deletions() ?? [])];
    if (name.startsWith(OWN_FILE)) return dataVersion(name.slice(OWN_FILE.length), versions);
    if (name.startsWith(REPOSITORY_FILE)) return repository?.text(name.slice(REPOSITORY_FILE.length));
    if (name.startsWith(UNREAD_COMMIT)) return repository && !renamesOf(repository, name.slice(UNREAD_COMMIT.length));
    const folder = folders[name]?.();
    return folder && shapeOf(folder);
  }

  return {
    digestOf: (name) => digest(JSON.stringify([stateOf(name)])),
    used() {
      const listed = new Map<Folder, string>([[memory.folder, "setting"]]);
      for (const [name, folder] of Object.entries(folders))
        if (folder?.isMade() && !listed.has(folder())) listed.set(folder(), name);
      if ([...listed.keys()].some(({ lookedBehindSymlink }) => lookedBehindSymlink)) return undefined;
      return [
        ...listed.values(),
        ...[...versions.byFile.keys()].filter(isDataFile).map((file) => OWN_FILE + file),
        ...[...(repository?.texts.keys() ?? [])].map((file) => REPOSITORY_FILE + file),
        ...(repository?.deletions.isMade() ? ["deletions"] : []),
        ...(repository ? unreadCommits(repository) : []).map((commit) => UNREAD_COMMIT + commit),
      ];
    },
  };
}
