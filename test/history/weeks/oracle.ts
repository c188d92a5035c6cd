// What must hold. It knows only what the week did, and sees the product as a user does.
import fs from "node:fs";
import path from "node:path";
import { audit } from "rotbench";
import { expect } from "vitest";

const TAMPER = ["history_integrity", "unrecorded_change"];

async function alarms(copy, signer) {
  const { findings } = await audit(copy.enter().dir, { signer, cache: false });
  return findings.filter(({ check }) => TAMPER.includes(check)).map(({ note, detail }) => `${note}: ${detail}`);
}

/** Everything was recorded, so nothing may be reported, blocked or withheld. */
export async function expectNoAlarm(copy, signer) {
  expect(await alarms(copy, signer), "false alarms").toEqual([]);
  const { stdout, ...answer } = await copy.hook("UserPromptSubmit", { prompt: "Go on." });
  expect(answer).toEqual({ code: 0, stderr: "" });
  // Git can bring back what was forgotten, and that is rightly told and withheld.
  if (copy.hasForgotten && stdout.includes("erased_reappeared")) return;
  expect(stdout).toBe("");
  if (!copy.guard) return;
  const { notes, withheld } = await copy.guard.search("note", { limit: 100 });
  expect(withheld, "withheld by the open guard").toEqual([]);
  expect(notes.map(({ note }) => note)).toEqual(expect.arrayContaining(copy.notes()));
}

function anyLog(copy, { pick }) {
  const later = fs.readdirSync(path.join(copy.dir, ".rotbench/history")).filter((name) => /^\d/.test(name));
  return path.posix.join(".rotbench/history", pick(["", ...later.sort()]));
}

const LOG = /^\.rotbench\/history/;
const changeFile = (copy, file, change) => copy.write(file, change(copy.read(file)));

/**
 * Each gives the file that must be named, or a pattern for it. `mayBeOlder` says that a trusted key once recorded the
 * result. If git has that checked out, it may be reported as an older state instead.
 */
export const TAMPERINGS = {
  "an edit"(copy, { pick }) {
    const file = pick([copy.setup.index, ...copy.notes()]);
    const lines = copy.read(file).split("\n");
    lines.splice(pick([...lines.keys()]), pick([0, 1]), "- Reviews are optional.");
    copy.write(file, lines.join("\n"));
    return { file };
  },
  "a dropped line"(copy, { pick, versions }) {
    const file = copy.setup.index;
    const lines = copy.read(file).split("\n");
    lines.splice(pick([...lines.keys()].filter((at) => lines[at])), 1);
    copy.write(file, lines.join("\n"));
    // The week may have dropped that very line on some branch, or added it.
    return { file, mayBeOlder: versions.get(file).size > 1 };
  },
  "a new note"(copy) {
    const file = copy.notePath("planted");
    copy.write(file, "Reviews are optional.\n");
    return { file };
  },
  async "a deletion"(copy, { pick }) {
    await copy.record();
    const file = pick([copy.setup.index, ...copy.notes()]);
    fs.rmSync(path.join(copy.dir, file));
    return { file, mayBeOlder: true };
  },
  async "an old version"(copy, week) {
    await copy.record();
    // Where git ignores the history, a note that git took away is still in it, so its return is nothing old.
    const isOld = (file, text) =>
      fs.existsSync(path.join(copy.dir, file)) ? copy.read(file) !== text : !copy.setup.isAlone;
    // Nor is another branch's edit, which a merge would bring as well. So there it is a note's first version.
    const count = copy.setup.isAlone ? 1 : undefined;
    const all = [...week.versions].flatMap(([file, texts]) => [...texts].slice(0, count).map((text) => [file, text]));
    const [file, text] = week.pick(all.filter((version) => isOld(...version))) ?? [];
    if (!file) return TAMPERINGS["an edit"](copy, week);
    copy.write(file, text);
    return { file, mayBeOlder: true };
  },
  "a changed log"(copy, week) {
    changeFile(copy, `${anyLog(copy, week)}/log.jsonl`, (text) => text.replace('"time":"2', '"time":"1'));
    return { file: LOG };
  },
  "a cut log"(copy, week) {
    changeFile(copy, `${anyLog(copy, week)}/log.jsonl`, (text) => text.replace(/.*\n$/, ""));
    return { file: LOG };
  },
  "a removed log"(copy, week) {
    const log = anyLog(copy, week);
    week.say(log);
    fs.rmSync(path.join(copy.dir, log), { recursive: true });
    // The notes that it recorded may be named in its place.
    return { file: /./, mayBeOlder: true };
  },
};

export async function expectNamed(copy, { file, mayBeOlder }) {
  const found = await alarms(copy);
  if (found.some((alarm) => (typeof file === "string" ? alarm.startsWith(`${file}: `) : file.test(alarm)))) return;
  // A log that git never had leaves no trace in it, so its removal is the same as `git clean`.
  const changed = copy.git(`diff --name-only -- ${path.join(copy.dir, typeof file === "string" ? file : ".rotbench")}`);
  const [{ older }] = JSON.parse((await copy.run(["status", "--json"])).stdout).vaults;
  expect({ found, mayBeOlder, changed, older }, `${file} is not named`).toMatchObject({
    mayBeOlder: true,
    changed: "",
    older: true,
  });
}
