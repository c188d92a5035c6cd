// The measure of accuracy on public repositories. docs/reference/accuracy.md gives the method.
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { mineBreaking } from "./changes/breaking.js";
import { mineInnocent } from "./changes/innocent.js";
import { measureChange } from "./changes/measure.js";
import { changeTargets, mistakesOf, renderChanges } from "./changes/report.js";
import { cloneCommand, findClone } from "./clones.js";
import { jsonLines, readChanges, readData, statesOf } from "./data.js";
import { measure } from "./measure.js";
import { mine } from "./mine.js";
import { render, targetsOf, unlabelled } from "./report.js";

const USAGE = `Usage: npm run accuracy -- [mine | changes | mine-changes] --clones DIR [options]

Audits the listed repositories and holds the findings against labelled lines.
With "mine", prints the cases that their history gives, as rows of mined.jsonl.
With "changes", replays the commits of changes.jsonl under "audit --since" and "fix --apply".
With "mine-changes", prints such commits, as rows of changes.jsonl.

  --clones DIR       the folder that holds each clone, as OWNER+NAME or OWNER+NAME/repo
  --only TEXT        only the repositories whose name contains TEXT
  --set NAME         only the rows of one set, such as "unseen"
  --unlabelled FILE  write the findings that have no label, to be read
  --verbose          list each false alarm and each miss
  --data DIR         another folder of rows than accuracy/data
  --cli FILE         another build of rotbench than dist/cli.cjs

For changes:
  --kind KIND        only the "breaking" commits, or only the "innocent"
  --rows FILE        another file of rows than changes.jsonl
  --work DIR         keep the checkouts here, and use them again in the next run

Exits 1 if a target is missed, and 2 if something could not be measured.
`;

/** npm runs a script in the package's folder, but a path is meant from the user's. */
const fromUser = (file) => path.resolve(process.env.INIT_CWD ?? ".", file);

function readOptions() {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: {
      clones: { type: "string" },
      only: { type: "string", default: "" },
      set: { type: "string" },
      unlabelled: { type: "string" },
      verbose: { type: "boolean" },
      data: { type: "string", default: fileURLToPath(new URL("data", import.meta.url)) },
      cli: { type: "string", default: fileURLToPath(new URL("../dist/cli.cjs", import.meta.url)) },
      kind: { type: "string" },
      rows: { type: "string" },
      work: { type: "string" },
      help: { type: "boolean" },
    },
  });
  const verb = positionals.join(" ");
  const isKnown = Object.hasOwn(VERBS, verb) && [undefined, ...Object.keys(MINERS)].includes(values.kind);
  if (!values.help && (!values.clones || !isKnown)) throw new Error(USAGE.trimEnd());
  return { ...values, verb };
}

function measureAll(states, clones, options) {
  const results = states.map((state, index) => {
    console.error(`${index + 1}/${states.length} ${state.repo}`);
    return measure(findClone(clones, state.repo), state, fromUser(options.cli));
  });
  process.stdout.write(render(results, options));
  if (options.unlabelled) fs.writeFileSync(fromUser(options.unlabelled), jsonLines(unlabelled(results)));
  if (results.some(({ error }) => error)) return 2;
  return targetsOf(results).some(({ met }) => met === false) ? 1 : 0;
}

function measureChanges(rows, clones, options) {
  const work = options.work ? fromUser(options.work) : fs.mkdtempSync(path.join(os.tmpdir(), "rotbench-accuracy-"));
  const results = rows.map((row, index) => {
    console.error(`${index + 1}/${rows.length} ${row.repo}`);
    const result = measureChange(findClone(clones, row.repo), row, { cli: fromUser(options.cli), work });
    if (!options.work && rows[index + 1]?.repo !== row.repo)
      fs.rmSync(work, { recursive: true, force: true, maxRetries: 5 });
    process.stdout.write(mistakesOf(result));
    return result;
  });
  process.stdout.write(renderChanges(results));
  if (results.some(({ error }) => error)) return 2;
  return changeTargets(results).every(({ met }) => met) ? 0 : 1;
}

const MINERS = { breaking: mineBreaking, innocent: mineInnocent };

const mineChanges = (clone, { repo, commit, set }, { kind }) =>
  (kind ? [MINERS[kind]] : Object.values(MINERS))
    .flatMap((miner) => miner(clone, commit))
    .map((row) => ({ repo, ...row, set }));

function mineAll(miner, repositories, clones, options) {
  let code = 0;
  for (const row of repositories) {
    try {
      process.stdout.write(jsonLines(miner(findClone(clones, row.repo), row, options)));
    } catch (error) {
      console.error(`not mined: ${row.repo}: ${error.message}`);
      code = 2;
    }
  }
  return code;
}

const dataOf = (options) => readData(fromUser(options.data), options);
const changesOf = (options) => readChanges(fromUser(options.rows ?? path.join(options.data, "changes.jsonl")), options);
const mining = (miner) => ({
  jobsOf: (options) => dataOf(options).repositories,
  run: (...args) => mineAll(miner, ...args),
});

const VERBS = {
  "": { jobsOf: (options) => statesOf(dataOf(options)), run: measureAll },
  mine: mining(mine),
  changes: { jobsOf: changesOf, run: measureChanges },
  "mine-changes": mining(mineChanges),
};

function main() {
  const options = readOptions();
  if (options.help) {
    process.stdout.write(USAGE);
    return 0;
  }
  const clones = fromUser(options.clones);
  const { jobsOf, run } = VERBS[options.verb];
  const jobs = jobsOf(options);
  if (jobs.length === 0) throw new Error("No repository matches.");
  const missing = [...new Set(jobs.map(({ repo }) => repo))].filter((repo) => !findClone(clones, repo));
  if (missing.length > 0) {
    process.stdout.write(missing.map((repo) => `${cloneCommand(clones, repo)}\n`).join(""));
    throw new Error("Clones are missing. Run the commands above, or narrow the run with --only.");
  }
  return run(jobs, clones, options);
}

try {
  process.exitCode = main();
} catch (error) {
  console.error(error.message);
  process.exitCode = 2;
}
