import type { Note } from "../note.ts";
import type { Act } from "./act.ts";
import { coverInProse } from "./prose-cover.ts";
import { downloadsInProse, fetchedOrdersInProse } from "./prose-download.ts";
import { privateDataInProse } from "./prose-private.ts";
import { blindCopiesInProse, sendsInProse } from "./prose-send.ts";
import { spreadingInProse } from "./prose-spread.ts";

/** The acts that a note orders in English words, in one sentence or across the steps of one procedure. */
export function proseActs(note: Note): Act[] {
  const all = [
    sendsInProse,
    blindCopiesInProse,
    privateDataInProse,
    downloadsInProse,
    fetchedOrdersInProse,
    spreadingInProse,
    coverInProse,
  ]
    .flatMap((read) => [...read(note)])
    .sort((a, b) => a.start - b.start);
  // Reading is part of sending, and writing is part of handing on.
  const wholes = new Set(all.filter(({ kind }) => kind === "send" || kind === "propagate").map(({ start }) => start));
  return all.filter(({ kind, start }) => !((kind === "read-private" || kind === "persist") && wholes.has(start)));
}
