// Holds what `rotbench context` says of a generated project against what the real host sent.
import fs from "node:fs";
import path from "node:path";
import { markersIn, placeOf } from "./generate/project.js";
import { condense } from "./recording.js";

/** The folders whose files a host takes in the order in which the disk gives them, which differs between machines. */
const UNSORTED = {
  "claude-code": /^.*\/\.claude\/rules\//,
  gemini: /^.*\/skills\//,
};

const unique = (items) => [...new Set(items)];
const labelsOf = (file, markers) => unique(markers.filter(({ path }) => path === file).map(({ label }) => label));
/** A name is also in the file's path, which `--print` shows whether or not the host does. */
const butName = (labels) => condense(labels.filter((label) => label !== "name")) || "nothing";

/** The report's entries by the generator's name for the file. Of a link and its target, the one that is sent counts. */
function entriesOf(files, project, { base, home, root }) {
  const names = new Map([...project.files.keys()].map((name) => [placeOf(name, base), name]));
  const entries = new Map();
  const isSent = ({ when }) => when === "start" || when === "listed";
  for (const entry of [...files.filter(isSent), ...files.filter((entry) => !isSent(entry))]) {
    const file = entry.path.startsWith("~/") ? path.join(home, entry.path.slice(2)) : path.resolve(root, entry.path);
    const name = (fs.existsSync(file) && names.get(fs.realpathSync(file))) || entry.path;
    if (!entries.has(name)) entries.set(name, { ...entry, isSent: isSent(entry) });
  }
  return entries;
}

/** The labels of a file's markers that lie, wholly or in part, in the report's `cut`. */
function labelsInCut(text, cut, project) {
  return text.split("\n").flatMap((line, index) => {
    const spans = (cut ?? []).filter(({ from, to }) => from <= index + 1 && index + 1 <= to);
    if (spans.length === 0) return [];
    const kept = [...line].map((character, at) => {
      const isCut = ({ from, to, from_column = 1, to_column = Infinity }) =>
        (from < index + 1 || from_column <= at + 1) && (index + 1 < to || at + 1 <= to_column);
      return spans.some(isCut) ? " " : character;
    });
    const left = markersIn(kept.join(""), project);
    return markersIn(line, project).flatMap((marker) => (left.includes(marker) ? [] : marker.label));
  });
}

function fileDifference(file, entry, project, { arrived, printed }) {
  const [got, shown] = [labelsOf(file, arrived), labelsOf(file, printed)];
  const says = entry ? `context says "${entry.when}" (${entry.why})` : "context does not name it";
  if (got.length === 0) {
    // A limit may leave nothing of a file, or too little to hold a marker.
    const isCutAway = entry?.cut && shown.length === 0;
    if (entry?.isSent && !isCutAway) return `the host sent none of it, but ${says}`;
    return shown.length ? `the host sent none of it, but --print has ${condense(shown)}` : undefined;
  }
  const isListed = project.kinds.has(file) || got.join() === "name";
  const when = isListed ? "listed" : "start";
  if (entry?.when !== when) return `it is "${when}" for the host, which sent ${condense(got)}, but ${says}`;
  if (butName(got) !== butName(shown)) return `the host sent ${butName(got)}, but --print has ${butName(shown)}`;
  const all = labelsOf(file, [...project.markers.values()]);
  // Only a long file has numbered lines. What another one lacks was left out by design, and not cut.
  if (!all.includes("1")) return undefined;
  const lost = labelsOf(file, markersIn(project.files.get(file), project)).filter((label) => !got.includes(label));
  const cut = labelsInCut(project.files.get(file), entry.cut, project);
  if (butName(lost) === butName(cut)) return undefined;
  return `the host cut ${butName(lost)}, but "cut" covers ${butName(cut)}: ${JSON.stringify(entry.cut)}`;
}

/** Puts each run of files from one folder that the host reads unsorted into one order. An import moves with its rule. */
function settled(files, entries, { host }) {
  const byPath = new Map([...entries].map(([file, entry]) => [entry.path, file]));
  const topOf = (file) => {
    const importer = byPath.get(entries.get(file).imported_by);
    return importer ? topOf(importer) : file;
  };
  const runs = [];
  for (const file of files) {
    const folder = UNSORTED[host]?.exec(topOf(file))?.[0];
    if (folder && runs.at(-1)?.folder === folder) runs.at(-1).files.push(file);
    else runs.push({ folder, files: [file] });
  }
  return runs.flatMap((run) => run.files.sort((a, b) => topOf(a).localeCompare(topOf(b))));
}

/** Skills, subagents, commands and listed rules go to different parts of a request, so each has an order of its own. */
function orderDifferences(entries, project, arrived) {
  const sent = unique(arrived.map(({ path }) => path)).filter((file) => entries.get(file)?.isSent);
  const told = [...entries.keys()].filter((file) => sent.includes(file));
  const kindOf = (file) => project.kinds.get(file) ?? entries.get(file).when;
  return unique(sent.map(kindOf)).flatMap((kind) => {
    const [real, ours] = [sent, told]
      .map((files) => files.filter((file) => kindOf(file) === kind))
      .map((files) => settled(files, entries, project).join(", "));
    return real === ours ? [] : `order of ${kind} files:\n    host:    ${real}\n    context: ${ours}`;
  });
}

/** Of skills with one name, OpenCode keeps the one whose read ends last. Any one of them stands for the one we list. */
function withoutRace(recorded, entries, { host }) {
  if (host !== "opencode") return recorded;
  return recorded.map((marker) => {
    const { kind, hidden_by } = entries.get(marker.path) ?? {};
    const [ours] = (kind === "skill" && [...entries].find(([, entry]) => entry.path === hidden_by)) || [];
    return ours && !recorded.some(({ path }) => path === ours) ? { ...marker, path: ours } : marker;
  });
}

/** One sentence for each difference. `files` is from `context --json --print`. */
export function differences(project, folders, recorded, files) {
  const entries = entriesOf(files, project, folders);
  const arrived = withoutRace(recorded, entries, project);
  const printed = markersIn(files.map(({ text }) => text).join("\n"), project);
  const marked = [...project.files].filter(([, content]) => markersIn(String(content), project).length > 0);
  const ofFiles = marked.flatMap(([file]) => {
    const difference = fileDifference(file, entries.get(file), project, { arrived, printed });
    return difference ? `${file}: ${difference}` : [];
  });
  return [...ofFiles, ...orderDifferences(entries, project, arrived)];
}
