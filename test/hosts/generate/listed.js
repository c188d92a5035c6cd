// Skills, subagents and commands: the files of which a host lists only the name and description.

const fenced = (...lines) => `---\n${lines.join("\n")}\n---\n`;
const sound = (name, about) => fenced(`name: ${name}`, `description: ${about}`);

const ODD_FRONTMATTER = [
  () => "",
  (name, about) => `\n${sound(name, about)}`,
  (name, about) => `\uFEFF${sound(name, about)}`,
  (name) => fenced(`name: ${name}`),
  (name) => fenced(`name: ${name}`, 'description: ""'),
  (_, about) => fenced(`description: ${about}`),
  (name, about) => sound(name, `Use when: ${about}`),
  (name, about) => sound(name, `"${about}"`),
  (name, about) => sound(name, `>\n  ${about}\n  and more`),
  (name, about) => sound(name, `|\n  ${about}\n  and more`),
  (name, about) => sound(name, `${about}\ntags: [unclosed`),
  (name, about) => sound(name, `${about}\ndisable-model-invocation: true`),
  (name, about) => sound(name, about.replace(" for ", ` ${"many more words ".repeat(70)}`)),
  (name, about) => sound(name, about.replace(" for ", ` ${"many more words ".repeat(190)}`)),
  (name, about) => sound(`other-${name}`, about),
  (name, about) => sound(`My ${name}`, about),
  (name, about) => `---\nname: ${name}\ndescription: ${about}\n`,
];

/** `place` turns a name into a path. The name holds a marker, since a host may list nothing else. */
function listed(draft, kind, place, { name, marked = true, odd = 35 } = {}) {
  const marker = draft.mark("", "name");
  const own = marked ? `${draft.name()}-${marker}` : name;
  const path = place(own);
  if (draft.files.has(path)) return path;
  draft.markers.get(marker).path = path;
  const about = `Use ${draft.mark(path, "description")} for chores ${draft.mark(path, "description-end")}`;
  draft.note(path, { before: (draft.chance(odd) ? draft.pick(ODD_FRONTMATTER) : sound)(name ?? own, about) });
  draft.kinds.set(path, kind);
  return path;
}

/** Up to `most` skills, spread over the folders. */
export function skills(draft, folders, most = 5) {
  draft.times(0, most, () => {
    const folder = draft.pick(folders);
    const shape = draft.chance(85) ? "%/SKILL.md" : draft.pick(["%/skill.md", "group/%/SKILL.md", "%.md"]);
    const path = listed(draft, "skill", (name) => `${folder}/${shape.replace("%", name)}`);
    if (shape === "%/SKILL.md" && draft.chance(15)) draft.note(path.replace("SKILL.md", "references/more.md"));
  });
}

/** Two skills of one name. With `marked`, their folders still differ in name. */
export function namesakes(draft, folders, marked = false) {
  const name = draft.name();
  draft.times(2, 2, () => {
    const folder = draft.pick(folders);
    listed(draft, "skill", (own) => `${folder}/${own}/SKILL.md`, { name, marked, odd: 0 });
  });
}

/** Up to `most` subagents or commands, spread over the folders. */
export function singleFiles(draft, kind, folders, { most = 2, extensions = [".md"] } = {}) {
  draft.times(0, most, () => {
    const folder = `${draft.pick(folders)}${draft.chance(15) ? "/team" : ""}`;
    const extension = draft.pick(extensions);
    listed(draft, kind, (name) => `${folder}/${name}${extension}`);
  });
}
