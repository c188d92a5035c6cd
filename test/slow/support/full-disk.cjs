// Preloaded into the CLI. No file can grow past ROOM bytes: a write is first cut short, and the next fails, as on a full disk.
const fs = require("node:fs");
const { constants } = require("node:os");

const room = Number(process.env.ROOM);
const { writeSync, writeFileSync } = fs;

fs.writeSync = (descriptor, data, ...rest) => {
  const stats = fs.fstatSync(descriptor);
  if (!stats.isFile()) return writeSync(descriptor, data, ...rest);
  const bytes = Buffer.from(data);
  const [offset = 0, length = bytes.length - offset, position] = typeof data === "string" ? [] : rest;
  const left = room - (position ?? stats.size);
  if (left > 0 || length === 0)
    return writeSync(descriptor, bytes, offset, Math.min(length, Math.max(left, 0)), position);
  throw Object.assign(new Error("ENOSPC"), { code: "ENOSPC", errno: -constants.errno.ENOSPC });
};
// Given a string, Node would not go through writeSync.
fs.writeFileSync = (file, data, options) => writeFileSync(file, Buffer.from(data), options);
