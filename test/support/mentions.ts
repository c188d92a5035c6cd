// A vault in which one person has a note, and is mentioned in another.
import fs from "node:fs";
import path from "node:path";
import { note } from "./vault.ts";

export const read = (...parts) => fs.readFileSync(path.resolve(...parts), "utf8");

export const holding = (pattern, dir) =>
  fs
    .readdirSync(dir, { recursive: true })
    .filter((file) => fs.statSync(path.join(dir, file)).isFile() && pattern.test(read(dir, file)));

export const INES = note(
  "# Ines Duarte\n\nWrite to ines@acme.example, or phone +351 912 345 678.\nShe keeps bees behind the old lighthouse at Foz.\nPrefers contact by email.",
  "aliases: [Nini]",
);
export const HERS = [
  "- Call with Ines Duarte.",
  "- Sent the quote to INES@acme.example.",
  "- 09:30 912-345-678 rang twice.",
  "- Nini's parcel left.",
  "- Heard she keeps bees behind the old lighthouse.",
];
export const OTHERS = ["- Wrote to martines@acme.example.", "- +44 912 345 678 rang.", "- Deployed."];
export const LOG = "daily/2026-05-01.md";
export const FILES = {
  "ines.md": INES,
  "bob.md": "# Bob\n\nPrefers contact by email.\n",
  [LOG]: [...HERS, ...OTHERS, ""].join("\r\n"),
};
export const REDACTED = [...HERS.map(() => "- (redacted)"), ...OTHERS, ""].join("\r\n");
export const HER_DATA = /ines duarte|\bines@|912-345|nini\b|lighthouse/i;
