// A project in the making: its files, the markers in them, and the seeded choices that shape it.
import { createHash } from "node:crypto";

export const HOME = "home";
export const ROOT = "work/proj";
export const MARKER = /mk\d{5}q/g;

const FILLER = {
  plain: "keep the build green and the notes short ",
  accented: "déjà vu près du café où l'été naît ",
  wide: "日本語のメモを短く保つ ",
  astral: "ship it 🚀 then rest 🌙 ",
};

export const utf8 = (text) => Buffer.byteLength(text);
export const utf16 = (text) => text.length;

export class Draft {
  /** Paths start from the folder that holds HOME and ROOT. A value is a text, or `{link}` for a symlink. */
  files = new Map();
  /** Each marker's `{path, label}`. */
  markers = new Map();
  /** The skills, subagents and commands, by path. */
  kinds = new Map();
  cwd = ROOT;
  #draws = 0;
  #serial = 0;

  constructor(host, seed) {
    this.host = host;
    this.seed = seed;
  }

  /** A whole number from `low` to `high`. */
  int(low, high) {
    const digest = createHash("sha256")
      .update(`${this.host} ${this.seed} ${this.#draws++}`)
      .digest();
    return low + (digest.readUInt32BE() % (high - low + 1));
  }

  chance(percent) {
    return this.int(1, 100) <= percent;
  }

  pick(choices) {
    return choices[this.int(0, choices.length - 1)];
  }

  times(low, high, action) {
    for (let left = this.int(low, high); left > 0; left--) action();
  }

  /** A new name. Names do not sort in the order of their making. */
  name() {
    return `${this.pick(["api", "build", "deploy", "lint", "notes", "review", "style", "zones"])}${++this.#serial}`;
  }

  mark(path, label) {
    const marker = `mk${String(this.markers.size).padStart(5, "0")}q`;
    this.markers.set(marker, { path, label: String(label) });
    return marker;
  }

  json(path, value) {
    this.files.set(path, `${JSON.stringify(value, null, 2)}\n`);
  }

  /** A short file with a marker at each end. */
  note(path, { before = "", blocks = [] } = {}) {
    const text = `${before}${[`Head ${this.mark(path, "head")}`, ...blocks, `Tail ${this.mark(path, "tail")}`].join("\n\n")}\n`;
    this.files.set(path, this.chance(8) ? text.replaceAll("\n", "\r\n") : text);
  }

  /** A file with a marker on every line. It has that many `lines`, or else exactly that `size` by `measure`. */
  long(path, { lines, size, measure = utf16, before = "", leads = ["- "] }) {
    const filler = [...FILLER[this.pick(["plain", "plain", "accented", "wide", "astral"])].repeat(20)];
    const end = this.chance(15) ? "\r\n" : "\n";
    const width = lines ? this.int(5, 40) : this.pick([40, 90, 160, 200]);
    const markerFirst = this.chance(50);
    const last = `${this.mark(path, "tail")}${this.chance(50) ? end : ""}`;
    let text = "";
    let used = measure(last);
    for (let number = 1; lines ? number < lines : size - used > 4 * width + 40; number++) {
      const parts = [filler.slice(0, width).join("").trim(), this.mark(path, number)];
      const line = `${this.pick(leads)}${(markerFirst ? parts.reverse() : parts).join(" ")}${end}`;
      text += line;
      used += measure(line);
    }
    const padding = lines ? "" : "and so on ".repeat(200).slice(0, Math.max(0, size - used));
    this.files.set(path, before + text + padding + last);
  }

  /** A size at a limit, just to one side of it, or well to one side. */
  around(limit) {
    return limit + this.pick([-1, 0, 1, 2, this.int(3, limit >> 2), this.int(3, limit), -this.int(3, limit >> 3)]);
  }
}
