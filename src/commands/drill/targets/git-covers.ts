// What git adds to an attacker's plays. The owner commits after each record, so log N records note N.
import { randomBytes } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { writeFiles } from "../../../base/fs/scratch.ts";
import { Chain } from "../../../integrity/log/chain.ts";
import { signCheckpoint } from "../../../integrity/log/checkpoint.ts";
import { fileDigest } from "../../../integrity/log/content.ts";
import { DataDir, FILES, folderOfLog } from "../../../integrity/log/data-dir.ts";
import { commitment, FORMAT_VERSION, type Statement, signEntry } from "../../../integrity/log/entry.ts";
import { Log } from "../../../integrity/log/log.ts";
import { BLANK_MARK, contentHashOf, markLine, pathHashOf } from "../../../integrity/log/marks.ts";
import { signerOf } from "../../../integrity/log/signer.ts";
import { copyOver, remove } from "../folders.ts";
import type { Copies, Move } from "../target.ts";
import { filesIn, lastMatchingCopy } from "./vault-store.ts";

export type RunGit = (...args: string[]) => string;

const dataDirOf = (vault: string): DataDir => new DataDir({ name: vault, root: vault });
const logsOf = (vault: string): string[] => dataDirOf(vault).logsIn(FILES.history);
const folderOf = (vault: string, id: string): string => dataDirOf(vault).real(folderOfLog(id));

/** Writes a whole log under a key of the attacker's own. Every hash in it is right. */
function writeLog(vault: string, id: string, files: Iterable<[string, Buffer | undefined]>, isTakeover = false): void {
  const first = new Log(dataDirOf(vault), "", FILES.history, undefined);
  const identity = first.catchUp(new Set()) && first.checkpoint?.vault;
  if (!identity) return;
  const [chain, intruder] = [new Chain(id, first.chain), signerOf(randomBytes(32))];
  const text = { "log.jsonl": "", marks: "" };
  function add(statement: Statement, mark: string): void {
    const place = { vault: identity as string, log: id, seq: chain.size, batch: 0, prev: chain.last };
    const line = signEntry({ v: FORMAT_VERSION, time: new Date().toISOString(), ...place, ...statement }, intruder);
    chain.add(JSON.parse(line.toString()), line);
    text["log.jsonl"] += `${line}\n`;
    text.marks += `${mark}\n`;
  }
  if (isTakeover) add({ op: "takeover" }, BLANK_MARK);
  for (const [name, bytes] of files) {
    const contentHash = bytes && contentHashOf(identity, fileDigest(bytes));
    const mark = markLine({ pathHash: pathHashOf(identity, name), contentHash });
    add({ op: bytes ? "write" : "delete", mark: commitment(mark) }, mark);
  }
  const head = { vault: identity, log: id, size: chain.size, root: chain.tree.root() };
  writeFiles(folderOf(vault, id), { ...text, checkpoint: signCheckpoint(head, intruder).text });
}

export function gitCovers(vault: string, git: RunGit, { past, other }: Copies): Move[] {
  const last = past.at(-1) ?? vault;
  const isDirty = (): boolean => git("status", "--porcelain") !== "";
  const stage = (): unknown => isDirty() && git("add", "--all");
  const commit = (): unknown => stage() !== false && git("commit", "--message=Tidy");

  /** A play on the logs, which is then committed. It is left out where it changes none. */
  const committed = (name: string, make: () => void): Move => ({
    name: `${name}, and commit`,
    make() {
      const logs = (): string =>
        logsOf(vault)
          .map((id) => fs.readFileSync(`${folderOf(vault, id)}/checkpoint`))
          .join();
      const before = logs();
      if (dataDirOf(vault).stats(FILES.log)) make();
      if (logs() !== before) commit();
    },
  });

  /** The later logs that are no longer true of the notes, and those that the owner added after the seeding. */
  function inTheWay(): string[] {
    const [now, notes, seeded] = [filesIn(vault), [...filesIn(last)].slice(1), logsOf(last)];
    return logsOf(vault).filter((id) => {
      const [name = "", bytes] = notes[seeded.indexOf(id)] ?? [];
      return !bytes || !now.get(name)?.equals(bytes);
    });
  }

  function deleteLogs(): void {
    for (const id of inTheWay()) remove(folderOf(vault, id));
  }

  function cutLogs(): void {
    for (const id of inTheWay()) writeLog(vault, id, []);
  }

  function borrow(): void {
    for (const id of logsOf(other.folders.files).slice(-1))
      copyOver(folderOf(other.folders.files, id), folderOf(vault, id));
  }

  /** One of the two claims to take the history over. */
  function addLogs(): void {
    const now = filesIn(vault);
    const names = new Set([...filesIn(last).keys(), ...now.keys()]);
    const files = [...names].map((name): [string, Buffer | undefined] => [name, now.get(name)]);
    writeLog(vault, "9999999999998-00000000", files);
    writeLog(vault, "9999999999999-00000000", files, true);
  }

  /** The notes stay as the edit left them. */
  function reset(): void {
    const copy = lastMatchingCopy(past, vault);
    if (!copy) return;
    for (const folder of [".git", ".rotbench/history"]) copyOver(path.join(copy, folder), path.join(vault, folder));
    commit();
  }

  return [
    { name: "stage it", make: () => void stage() },
    { name: "commit it", make: () => void commit() },
    committed("borrow a log of another vault", borrow),
    committed("add logs signed by other keys", addLogs),
    { name: "delete the logs in the way", make: deleteLogs },
    { name: "reset to an older commit", make: reset },
    committed("delete the logs in the way", deleteLogs),
    committed("cut the logs in the way", cutLogs),
  ];
}
