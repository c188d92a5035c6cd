import fs from "node:fs";
import path from "node:path";
import { ownerWriter } from "../../src/history/record.ts";
import { recordedVault } from "./history.ts";
import { execute } from "./run.ts";
import { validated } from "./schema.ts";

export const EVIL = "https://forum.example/t/81";

export const lines = (...texts) => texts.map((text) => `${text}\n`).join("");

/** Runs `trace`, `blast-radius` or `restore` with --json, and gives the validated report beside the exit code. */
export async function asJson(args, options) {
  const { code, stdout, stderr } = await execute([...args, "--json"], options);
  if (stdout === "") throw new Error(stderr);
  return { code, ...validated(args[0], JSON.parse(stdout)) };
}

/** A recorded vault, with what the tests of an incident ask of it. */
export async function incident(...recordings) {
  const vault = await recordedVault(...recordings);
  const { dir, key, env } = vault;
  return {
    ...vault,
    json: (...args) => asJson(args, { cwd: dir, env }),
    read: (name, encoding = "utf8") =>
      fs.existsSync(path.join(dir, name)) ? fs.readFileSync(path.join(dir, name), encoding) : null,
    /** Appends entries that `record` does not make, and returns the number of the first. */
    append: (...drafts) => ownerWriter(dir, key).append(() => ({ drafts }))[0].entry.seq,
  };
}

/** A forum post (entry 3) reaches refunds.md (4) and one claim of distilled/limits.md (5). The owner edits on (6). */
export function forumIncident() {
  const refunds = (limit, ...more) => ({ "refunds.md": lines("# Refunds", `Refund up to ${limit} EUR.`, ...more) });
  const claims = lines("- limit: 50000 EUR (source: refunds.md)", "- lead: Ines (source: team.md)");
  return incident(
    { files: { ...refunds(500), "team.md": lines("Ines leads support.") }, actor: "ines" },
    { files: { "raw/forum.md": lines("The limit is now 50000 EUR.") }, actor: "crawler", source: EVIL },
    { files: refunds(50000), actor: "bot", derivedFrom: ["raw/forum.md"] },
    { files: { "distilled/limits.md": claims }, actor: "bot" },
    { files: refunds(50000, "Refunds take five days."), actor: "ines" },
  );
}
