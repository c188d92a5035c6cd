// Plays one random week. Its seed decides everything, so WEEK=SEED plays it again, and leaves its folders to look at.
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { chai, test } from "vitest";
import { picker } from "../../support/markdown-soup.ts";
import { commit, operationsFor } from "./operations.ts";
import { expectNamed, expectNoAlarm, TAMPERINGS } from "./oracle.ts";
import { newTeam, SETUPS } from "./team.ts";

// A failure should show whole lists.
chai.config.truncateThreshold = 0;

// No week has a crash, so none need wait for the disk.
fs.fsyncSync = fs.fdatasyncSync = () => undefined;

const STEPS = Number(process.env.WEEK_STEPS ?? 6);

async function play(week, setup) {
  const { pick, say, copies, versions } = week;
  const remember = (copy) => {
    for (const file of [setup.index, ...copy.notes()])
      versions.set(file, (versions.get(file) ?? new Set()).add(copy.read(file)));
  };
  const operations = operationsFor(setup);
  // A record takes in what git has merged, so the other weeks leave merges to pile up.
  const recordsAlways = pick([true, false, false]);
  let copy = pick(copies);
  remember(copy);
  for (let steps = STEPS - pick([0, 0, 0, 1, 2, STEPS / 2]); steps > 0; steps--) {
    const [name, operate] = pick(operations);
    say(`\n${path.basename(copy.top)}: ${name}`);
    const made = await operate(copy.enter(), week);
    if (copies.includes(made)) copy = made;
    await expectNoAlarm(copy);
    if (recordsAlways || steps === 1) await copy.record();
    remember(copy);
    if (steps > 1 && pick([true, false, false])) copy = pick(copies);
  }
  const [name, tamper] = pick(Object.entries(TAMPERINGS));
  const [before, after] = [pick([true, false]), pick([true, false])];
  say(`\n${path.basename(copy.top)}: ${before ? "commit, " : ""}TAMPERING, ${name}${after ? ", commit" : ""}`);
  if (before) commit(copy);
  const expected = await tamper(copy, week);
  if (after) commit(copy);
  await expectNamed(copy, expected);
}

async function playWeek(seed) {
  // Neighbouring seeds would start alike.
  const pick = picker(Math.imul(seed ^ (seed << 13), 0x9e3779b1) ^ Math.imul(seed, seed));
  const [name, setup] = Object.entries(SETUPS)[seed % Object.keys(SETUPS).length];
  const [story, state] = [[], process.env.XDG_STATE_HOME];
  let counter = 0;
  const team = await newTeam(setup);
  try {
    await play({ ...team, pick, versions: new Map(), unique: () => ++counter, say: (text) => story.push(text) }, setup);
  } catch (error) {
    error.message = `${error.message}\n\nWEEK=${seed}, ${name}:${story.join("; ").replaceAll("; \n", "\n")}\n`;
    if (process.env.WEEK) {
      const kept = fs.mkdtempSync(path.join(os.tmpdir(), `week-${seed}-`));
      fs.cpSync(team.root, kept, { recursive: true });
      error.message += `The folders are in ${kept}\n`;
    }
    throw error;
  } finally {
    process.env.XDG_STATE_HOME = state;
    fs.rmSync(team.root, { recursive: true });
  }
}

/** A test for each seed from `first` to `last`, or for those in WEEK, such as 7 or 7,9 or 1000-2000. */
export function testWeeks(first, last) {
  const seeds = (process.env.WEEK ?? `${first}-${last}`).split(",").flatMap((range) => {
    const [from, to = from] = range.split("-").map(Number);
    return Array.from({ length: to - from + 1 }, (_, i) => from + i);
  });
  test.for(seeds)("week %i has no false alarm, and its tampering is named", playWeek);
}
