import { type Cases, note } from "../support/cases.ts";

const two = (layout, [a, aFields], [b, bFields]) => ({
  layout,
  files: { [a]: note(aFields, "The ferry leaves at nine."), [b]: note(bFields, "Rope is kept in the shed.") },
});

export default {
  "one permalink in two folders": two("basic-memory", ["a/x.md", "permalink: «x»"], ["b/y.md", "permalink: ‹x›"]),
  "one title in two spellings": two("basic-memory", ["a.md", "title: «Boat Plan»"], ["b.md", "title: ‹boat-plan›"]),
  "both at once": two("basic-memory", ["a.md", "title: X\npermalink: «x»"], ["b.md", "title: X\npermalink: ‹x›"]),
  "one id in Dendron": two("dendron", ["a.md", "id: «k3»"], ["b.md", "id: ‹k3›"]),
  "the roots of two Dendron vaults": two("dendron", ["a/root.md", "id: root"], ["b/root.md", "id: root"]),
  "one title in two folders": two("basic-memory", ["a/x.md", "title: Plan"], ["b/x.md", "title: Plan"]),
  "a retired note": two("basic-memory", ["a.md", "title: Plan"], ["b.md", "title: Plan\nstatus: archived"]),
  "a host that goes by file name": two("obsidian", ["a.md", "permalink: x"], ["b.md", "permalink: x"]),
} satisfies Cases;
