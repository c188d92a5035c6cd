// A host's recording: for each seed, the project's hash and the markers that reached the model, in order.
import fs from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";

export const RECORDINGS = fileURLToPath(new URL("recordings", import.meta.url));

/** Labels as words, with consecutive line numbers as a range. */
export function condense(labels) {
  const runs = [];
  for (const label of labels) {
    const run = runs.at(-1);
    if (run && Number(label) === Number(run.at(-1)) + 1) run.push(label);
    else runs.push([label]);
  }
  return runs.map((run) => (run.length > 1 ? `${run[0]}..${run.at(-1)}` : run[0])).join(" ");
}

function expand(word) {
  const [first, last] = word.split("..").map(Number);
  return last ? Array.from({ length: last - first + 1 }, (_, i) => String(first + i)) : [word];
}

function formatSeed([seed, { version, hash, arrived }]) {
  const runs = [];
  for (const { path, label } of arrived) {
    if (runs.at(-1)?.path !== path) runs.push({ path, labels: [] });
    runs.at(-1).labels.push(label);
  }
  const lines = runs.map(({ path, labels }) => `  ${path}: ${condense(labels)}\n`);
  return `seed ${seed} project ${hash} version ${version}\n${lines.join("")}`;
}

function parseSeed(section) {
  const [heading, ...lines] = section.trimEnd().split("\n");
  const [, seed, , hash, , version] = heading.split(" ");
  const arrived = lines.flatMap((line) => {
    const [path, words] = line.trim().split(": ");
    return words
      .split(" ")
      .flatMap(expand)
      .map((label) => ({ path, label }));
  });
  return [Number(seed), { version, hash, arrived }];
}

/** A map of seeds to `{version, hash, arrived}`. */
export function readRecording(host, folder = RECORDINGS) {
  const file = path.join(folder, `${host}.txt`);
  const sections = fs.existsSync(file) ? fs.readFileSync(file, "utf8").split(/^(?=seed )/m) : [];
  return new Map(sections.filter(Boolean).map(parseSeed));
}

export function writeRecording(host, seeds, folder = RECORDINGS) {
  fs.mkdirSync(folder, { recursive: true });
  const sorted = [...seeds].sort(([a], [b]) => a - b);
  fs.writeFileSync(path.join(folder, `${host}.txt`), sorted.map(formatSeed).join(""));
}
