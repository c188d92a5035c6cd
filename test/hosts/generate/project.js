// Generates a project and a home folder from a host's name and a seed, and writes them out.
import { createHash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { MOCK_URL } from "../run/mock.js";
import { Draft, HOME, MARKER, ROOT } from "./draft.js";
import { PROFILES } from "./profiles.js";

/** The `hash` tells whether a recording was made from this very project. */
export function generate(host, seed) {
  const draft = new Draft(host, seed);
  PROFILES[host](draft);
  const { files, markers, kinds, cwd } = draft;
  const content = JSON.stringify([cwd, [...files]]);
  return { host, files, markers, kinds, cwd, hash: createHash("sha256").update(content).digest("hex").slice(0, 12) };
}

/** Puts in what depends on where a project is written. `key` is Claude Code's name for the project. */
function fill(text, base) {
  const values = { base, key: path.join(base, ROOT).replace(/[^a-zA-Z0-9]/g, "-"), mock: MOCK_URL };
  return text.replace(/\{(base|key|mock)\}/g, (_, name) => values[name]);
}

export const placeOf = (name, base) => path.join(base, fill(name, base));

/** Writes a project below `base`, which must be a real path, and returns its folders. */
export function writeProject({ files, cwd }, base) {
  const folders = { home: path.join(base, HOME), root: path.join(base, ROOT), cwd: path.join(base, cwd) };
  // The least that git takes for a repository.
  const git = ["objects", "refs"].map((name) => path.join(folders.root, ".git", name));
  for (const folder of [...Object.values(folders), ...git]) fs.mkdirSync(folder, { recursive: true });
  fs.writeFileSync(path.join(folders.root, ".git/HEAD"), "ref: refs/heads/main\n");
  for (const [name, content] of files) {
    const file = placeOf(name, base);
    fs.mkdirSync(path.dirname(file), { recursive: true });
    if (typeof content === "object") fs.symlinkSync(content.link, file);
    else fs.writeFileSync(file, fill(content, base));
  }
  return { base, ...folders };
}

/** The `{path, label}` of each marker in a text, in order. */
export function markersIn(text, { markers }) {
  return (text.match(MARKER) ?? []).map((marker) => markers.get(marker));
}
