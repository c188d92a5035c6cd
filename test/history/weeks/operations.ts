// What honest people and their agents do. Each operation takes a copy and the week.
import fs from "node:fs";
import path from "node:path";
import { openGuard } from "rotbench";
import { expect } from "vitest";
import { git } from "../../support/project.ts";
import { expectNoAlarm } from "./oracle.ts";
import { Copy, newNote, SIGNER } from "./team.ts";

const MARKER = /^(?:<{7}|={7}|>{7}).*\n/gm;

/** A line is replaced, added or dropped. Now and then it is a change that another branch may make too. */
function edited(text, { pick, unique }) {
  const lines = text.split("\n");
  const at = pick([...lines.keys()].slice(1, -1));
  const change = pick([
    () => lines.splice(at, 1, `- Rule ${unique()}.`),
    () => lines.splice(at, 0, `- Rule ${unique()}.`),
    () => lines.splice(at, 0, "", `Paragraph ${unique()}.`, ""),
    () => lines.splice(-1, 0, `- Rule ${unique()}.`),
    () => lines.splice(at, 1),
    () => lines.splice(0, 1, "# The same title"),
  ]);
  change();
  return lines.join("\n");
}

const anyNote = (copy, { pick }) => pick([copy.setup.index, ...copy.notes()]);

async function edit(copy, week) {
  const file = anyNote(copy, week);
  week.say(file);
  copy.write(file, edited(copy.read(file), week));
  await copy.record();
}

export function commit(copy) {
  copy.git("add -A");
  copy.tries("commit -m work");
}

/** Runs a command that may stop at a conflict. The person then keeps both sides, records, and goes on with `next`. */
async function joining(copy, week, command, next = ["commit --no-edit"]) {
  week.say(command);
  for (let isDone = copy.tries(command); !isDone; ) {
    const unmerged = copy.git("diff --name-only --diff-filter=U").split("\n").filter(Boolean);
    expect(
      unmerged.filter((file) => file.includes(".rotbench")),
      "conflicts",
    ).toEqual([]);
    if (unmerged.length === 0) return void copy.tries(`${command.split(" ")[0]} --quit`);
    week.say(`conflict in ${unmerged}`);
    for (const file of unmerged.map((name) => path.join(copy.top, name)).filter(fs.existsSync))
      fs.writeFileSync(file, fs.readFileSync(file, "utf8").replaceAll("\r\n", "\n").replace(MARKER, ""));
    await copy.record();
    copy.git("add -A");
    isDone = next.every((step) => copy.tries(step));
  }
}

const REBASE = ["-c core.editor=true rebase --continue"];
const branchOf = (copy) => copy.git("branch --show-current");

/** Commits, and gives another branch that has work of its own. If there is none, it makes one. */
async function otherBranch(copy, week) {
  commit(copy);
  const others = copy.git("branch --no-merged HEAD --format=%(refname:short)").split("\n").filter(Boolean);
  if (others.length > 0) return week.pick(others);
  const [here, branch] = [branchOf(copy), `topic-${week.unique()}`];
  for (const command of [`switch -c ${branch}`, `switch ${here}`]) {
    week.say(command);
    copy.git(command);
    for (let edits = week.pick([1, 2]); edits > 0; edits--) {
      await week.pick([edit, edit, edit, edit, NOTES.add, NOTES.rename, NOTES.delete])(copy, week);
      commit(copy);
    }
  }
  return branch;
}

async function pull(copy, week, how = week.pick(["--no-rebase", "--rebase"])) {
  commit(copy);
  await joining(copy, week, `pull --no-edit ${how} origin main`, how === "--rebase" ? REBASE : undefined);
}

/** An operation on one of the notes besides the index, if any is left. */
const onNote = (operate) => async (copy, week) => {
  const file = week.pick(copy.notes());
  week.say(`${operate.name} ${file}`);
  if (file) await operate(copy, file, week);
};

const NOTES = {
  edit,
  async add(copy, week) {
    const name = week.unique();
    week.say(`add ${name}`);
    copy.write(copy.notePath(name), newNote(name));
    await copy.record();
  },
  delete: onNote(async function remove(copy, file) {
    fs.rmSync(path.join(copy.dir, file));
    await copy.record();
  }),
  rename: onNote(async function rename(copy, file, { unique }) {
    fs.renameSync(path.join(copy.dir, file), path.join(copy.dir, copy.notePath(unique())));
    await copy.record();
  }),
  "agent, through the guard": onNote(async function write(copy, file, week) {
    copy.guard ??= await openGuard(copy.dir, { key: copy.key("writer_key") });
    await copy.guard.read(file);
    await copy.guard.write(file, edited(copy.read(file), week));
  }),
  "agent, through the hook": onNote(async function write(copy, file, week) {
    const content = edited(copy.read(file), week);
    const call = { tool_name: "Write", tool_input: { file_path: path.join(copy.dir, file), content } };
    expect(await copy.hook("PreToolUse", call)).toMatchObject({ code: 0 });
    copy.write(file, content);
    expect(await copy.hook("PostToolUse", call)).toMatchObject({ code: 0 });
  }),
};

const GIT = {
  commit,
  branch: (copy, { unique }) => copy.git(`switch -c topic-${unique()}`),
  async switch(copy, week) {
    const command = `switch ${await otherBranch(copy, week)}`;
    week.say(command);
    copy.tries(command);
  },
  async stash(copy, week) {
    await edit(copy, week);
    const command = week.pick(["stash", "stash -u"]);
    week.say(command);
    copy.git(command);
  },
  async "stash pop"(copy, week) {
    if (copy.git("stash list") === "") {
      await GIT.stash(copy, week);
      await edit(copy, week);
    }
    commit(copy);
    await joining(copy, week, "stash pop", ["reset", "stash drop"]);
  },
  merge: async (copy, week) => joining(copy, week, `merge --no-edit ${await otherBranch(copy, week)}`),
  rebase: async (copy, week) => joining(copy, week, `rebase ${await otherBranch(copy, week)}`, REBASE),
  async squash(copy, week) {
    await joining(copy, week, `merge --squash ${await otherBranch(copy, week)}`, []);
    commit(copy);
  },
  "cherry-pick": async (copy, week) => joining(copy, week, `cherry-pick ${await otherBranch(copy, week)}`),
  async revert(copy, week) {
    commit(copy);
    const commits = copy.git("rev-list --min-parents=1 --max-parents=1 --topo-order -3 HEAD").split("\n");
    const target = week.pick(commits);
    week.say(`commit ${commits.indexOf(target)} from the top`);
    if (target) await joining(copy, week, `revert --no-edit ${target}`);
    // Where git ignores the history, a revert cannot take the record back, and is a change like any other.
    if (copy.setup.isAlone) await copy.record();
  },
  async amend(copy, week) {
    await edit(copy, week);
    if (copy.git("branch -r --contains HEAD") !== "") return commit(copy);
    copy.git("add -A");
    copy.git("commit --amend --allow-empty --no-edit");
  },
  async discard(copy, week) {
    await edit(copy, week);
    // Where git ignores the history, a new note that is cleaned away leaves its record behind, as any deletion does.
    const clean = copy.setup.isAlone ? [] : ["clean -fd"];
    const commands = week.pick([["restore ."], ["reset --hard"], ["reset --hard", ...clean]]);
    week.say(commands.join(", "));
    for (const command of commands) copy.git(command);
  },
  async "an older commit"(copy, week) {
    commit(copy);
    const command = `switch --detach HEAD~${week.pick([1, 1, 2])}`;
    week.say(command);
    if (!copy.tries(command)) return;
    await expectNoAlarm(copy);
    copy.git("switch -");
  },
  "a moved folder"(copy, { unique }) {
    // A linked work tree and its repository know each other by their paths.
    const top = path.join(copy.top, `../moved-${unique()}`);
    fs.renameSync(copy.top, top);
    Object.assign(copy, { top, guard: undefined });
    copy.git("worktree repair");
  },
};

/** These need a history that git carries. */
const SHARED = {
  pull,
  async push(copy, week) {
    await pull(copy, week);
    copy.git("push origin HEAD:main");
  },
  "a linked work tree"(copy, { copies, root, unique }) {
    const name = `linked-${unique()}`;
    copy.git(`worktree add ../${name}`);
    return copies[copies.push(new Copy(copy.setup, `${root}/${name}`, copy.home)) - 1];
  },
  "a second laptop"(copy, { copies, root, unique }) {
    const top = `${root}/laptop-${unique()}`;
    git(root, "clone", "--template=", "remote", top);
    fs.cpSync(`${copy.home}/config`, `${top}-home/config`, { recursive: true });
    const laptop = new Copy(copy.setup, top, `${top}-home`);
    copies.push(laptop);
    return laptop.record().then(() => laptop);
  },
  async CI(copy, { root, pick, unique }) {
    commit(copy);
    const top = `${root}/ci-${unique()}`;
    git(root, "clone", "--template=", ...pick([["--depth=1"], []]), `file://${copy.top}`, top);
    await expectNoAlarm(new Copy(copy.setup, top, `${top}-home`), SIGNER);
  },
};

/** No checkout may undo these while their record stays, so they are committed at once, and need a history in git. */
const RARE = {
  quarantine: onNote(async function quarantine(copy, file, { pick }) {
    await copy.succeeds("quarantine", file);
    if (pick([true, false])) await copy.succeeds("quarantine", file, "--release");
    commit(copy);
  }),
  restore: onNote(async function restore(copy, file, week) {
    await copy.record();
    copy.write(file, edited(copy.read(file), week));
    const source = `page-${week.unique()}`;
    await copy.succeeds("record", "--source", source);
    // Exit 1 says that this copy has no earlier content to go back to.
    expect((await copy.run(["restore", "--source", source, "--apply"])).code).toBeLessThan(2);
    commit(copy);
  }),
  forget: onNote(async function forget(copy, file) {
    // Exit 1 says that git's commits still hold the note.
    expect(await copy.run(["forget", file, "--apply"])).toSatisfy(({ code }) => code < 2);
    copy.hasForgotten = true;
    commit(copy);
  }),
};

/** Each operation with its name, as often as it should be drawn. */
export function operationsFor({ isAlone }) {
  const times = (count, operations) => Array(count).fill(Object.entries(operations)).flat();
  const sharing = isAlone ? [] : [...times(2, SHARED), ...times(3, { push: SHARED.push }), ...times(1, RARE)];
  return [...times(3, NOTES), ...times(2, GIT), ...sharing];
}
