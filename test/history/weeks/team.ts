// The people of a week, their copies of one repository, and the set-ups that they may have.
import fs from "node:fs";
import path from "node:path";
import { openHistory } from "rotbench";
import { expect } from "vitest";
import { runInProcess } from "../../support/in-process.ts";
import { OWNER, STRANGER } from "../../support/keys.ts";
import { git } from "../../support/project.ts";
import { PROJECT, tempFolder, writeFiles } from "../../support/vault.ts";

export const SIGNER = OWNER.publicKey;
const RULES = { vault: "", notes: ".claude/rules", index: "CLAUDE.md" };

/** `vault` is a path from the top of the repository, and `notes` and `index` are paths from the vault. */
export const SETUPS = {
  "a project": RULES,
  "a vault in a subfolder": { vault: "docs/memory", notes: "", index: "MEMORY.md" },
  "a teammate with CRLF": { ...RULES, crlf: true },
  "a history of version 1": { vault: "", notes: "", index: "MEMORY.md", sample: "history-v1" },
  "a history that git ignores": { ...RULES, isAlone: true },
};

export function newNote(name) {
  const section = (title) => `## ${title}\n\n${[1, 2, 3].map((n) => `- ${title} of ${name}, rule ${n}.\n`).join("")}`;
  return `# ${name}\n\n${["Build", "Review", "Release"].map(section).join("\n")}`;
}

/** One work tree, on the machine whose home folder is `home`. */
export class Copy {
  /** A guard that stays open for as long as the folder stays where it is. */
  guard;
  hasForgotten = false;

  constructor(setup, top, home) {
    Object.assign(this, { setup, top, home });
  }

  get dir() {
    return path.join(this.top, this.setup.vault);
  }

  get env() {
    const [XDG_STATE_HOME, XDG_CONFIG_HOME] = ["state", "config"].map((name) => path.join(this.home, name));
    return { PATH: process.env.PATH, XDG_STATE_HOME, XDG_CONFIG_HOME };
  }

  key(name) {
    return path.join(this.home, "config/rotbench", name);
  }

  /** Calls of the library are made on this machine from now on. */
  enter() {
    process.env.XDG_STATE_HOME = this.env.XDG_STATE_HOME;
    return this;
  }

  git(command) {
    return git(this.top, ...command.split(" "));
  }

  /** Whether git did it. */
  tries(command) {
    try {
      this.git(command);
      return true;
    } catch {
      return false;
    }
  }

  run(args, input) {
    return runInProcess(args, { cwd: this.dir, env: this.env, input });
  }

  async succeeds(...args) {
    expect(await this.run(args), args.join(" ")).toMatchObject({ code: 0 });
  }

  hook(hook_event_name, more) {
    const event = { session_id: "s-1", cwd: this.top, hook_event_name, ...more };
    return this.run(["hook", ...(this.setup.notes ? [] : [this.dir])], JSON.stringify(event));
  }

  async record() {
    await (await openHistory(this.enter().dir, { key: this.key("ed25519_key") })).record();
  }

  /** The notes besides the index. */
  notes() {
    const folder = path.join(this.dir, this.setup.notes);
    const names = fs.existsSync(folder) ? fs.readdirSync(folder).filter((name) => /^note-.*\.md$/.test(name)) : [];
    return names.sort().map((name) => path.posix.join(this.setup.notes, name));
  }

  notePath(name) {
    return path.posix.join(this.setup.notes, `note-${name}.md`);
  }

  read(file) {
    return fs.readFileSync(path.join(this.dir, file), "utf8").replaceAll("\r\n", "\n");
  }

  write(file, text) {
    writeFiles(this.dir, { [file]: text });
  }
}

async function prepare(setup) {
  const root = tempFolder();
  const [ana, ben] = ["ana", "ben"].map((name) => new Copy(setup, `${root}/${name}`, `${root}/${name}-home`));
  const seed = () => crypto.getRandomValues(new Uint8Array(32));
  writeFiles("/", { [ana.key("ed25519_key")]: OWNER.seed, [ana.key("writer_key")]: STRANGER.seed });
  writeFiles("/", { [ben.key("ed25519_key")]: seed(), [ben.key("writer_key")]: seed() });
  if (setup.sample) {
    fs.cpSync(path.join(PROJECT, "test/samples", setup.sample, "vault"), ana.dir, { recursive: true });
    fs.renameSync(path.join(ana.dir, "rotbench"), path.join(ana.dir, ".rotbench"));
    writeFiles(ana.dir, { ".rotbench/.gitattributes": "history/* -text\n", ".rotbench/payloads/.gitignore": "*\n" });
  }
  writeFiles(ana.top, { "main.js": "", ".gitignore": setup.isAlone ? ".rotbench/\n" : "" });
  for (const file of [setup.index, ana.notePath("a"), ana.notePath("b")]) ana.write(file, newNote(file));
  git(root, "init", "--bare", "--template=", "-b", "main", "remote");
  ana.git("init --template= -b main");
  await ana.record();
  await ana.succeeds("enrol");
  await ana.succeeds("enrol", "--owner", ben.key("ed25519_key"), "--writer", ben.key("writer_key"));
  for (const command of ["add -A", "commit -m start", "remote add origin ../remote", "push -u origin main"])
    ana.git(command);
  git(root, "clone", "--template=", "-c", `core.autocrlf=${setup.crlf ?? false}`, "remote", "ben");
  ben.git("remote set-url origin ../remote");
  // Pins name a path, so each week makes its own.
  fs.rmSync(ana.env.XDG_STATE_HOME, { recursive: true });
  return root;
}

const prepared = new Map();

/** A remote, and the copies of Ana, who owns the history, and Ben. Each has an agent with a writer's key. */
export async function newTeam(setup) {
  if (!prepared.has(setup)) prepared.set(setup, await prepare(setup));
  const root = tempFolder();
  fs.cpSync(prepared.get(setup), root, { recursive: true });
  const names = setup.isAlone ? ["ana"] : ["ana", "ben"];
  const copies = names.map((name) => new Copy(setup, `${root}/${name}`, `${root}/${name}-home`));
  for (const copy of copies) {
    copy.git("update-index --refresh");
    await copy.record();
  }
  return { root, copies };
}
