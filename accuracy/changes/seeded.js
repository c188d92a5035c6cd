import { createHash } from "node:crypto";

const hash = (text) => createHash("sha256").update(text).digest("hex");

/** The items in an order that looks random, and is the same on every run. */
export const shuffled = (items, keyOf) =>
  items
    .map((item) => ({ item, rank: hash(keyOf(item)) }))
    .sort((a, b) => (a.rank < b.rank ? -1 : 1))
    .map(({ item }) => item);
