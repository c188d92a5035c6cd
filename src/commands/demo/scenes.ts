import path from "node:path";
import { isoDate, localDay } from "../../base/dates.ts";
import { writeFiles } from "../../base/fs/scratch.ts";
import { sample } from "../../checks/define.ts";
import { verifyVault } from "../../engine/verify.ts";
import { createKey } from "../../integrity/keys.ts";
import { terminalReport } from "../../report/terminal.ts";
import { signVault } from "../../vault/signing.ts";
import { incidentScenes } from "./incident.ts";
import type { Scene } from "./scene.ts";

const DATABASE = "- database: Postgres 17 (source: meetings/planning.md)";
const REFUNDS = "- refund_limit: 500 EUR (source: policies/refunds.md)";

/** Builds a vault under `folder` and harms it in one way after another. Each scene is a real run. */
export function* demoScenes(folder: string): Generator<Scene> {
  const vault = path.join(folder, "memory");
  const daysAgo = (days: number): string => isoDate(localDay(new Date()) - days);
  const note = (name: string, ...body: string[]): string =>
    sample(`name: ${name}\nstatus: active\nupdated: ${daysAgo(2)}`, "", ...body);
  const shop = (...claims: string[]): string =>
    note("shop", ...claims, "", "## Changelog", `- ${daysAgo(2)}: update database: "Postgres 15" -> "Postgres 17"`);
  const sound = {
    ".hsm/fixtures.json": JSON.stringify([{ query: "refund limit", expect: "shop" }]),
    "distilled/shop.md": shop(DATABASE, REFUNDS),
    "meetings/planning.md": note("planning", "The shop now runs on Postgres 17. The limit in [[refunds]] stays."),
    "policies/refunds.md": note("refunds", "An agent may refund up to 500 EUR without asking."),
    "runbooks/deploy.md": note("deploy", "Deploy from main, after the tests pass."),
  };
  const [ownerKey, intruderKey] = [path.join(folder, "owner.key"), path.join(folder, "intruder.key")];
  const signer = createKey(ownerKey);
  createKey(intruderKey);

  function scene(title: string, story: string, harm: Parameters<typeof writeFiles>[1], signWith?: string): Scene {
    writeFiles(vault, sound);
    writeFiles(vault, harm);
    if (signWith) signVault(vault, signWith);
    const outcome = verifyVault(vault, { signer });
    const report: Scene["report"] = (style) => terminalReport(outcome, { dir: "memory", style }, false);
    return { title, story, call: "verify --signer owner.key memory", report };
  }

  yield scene("Sound", "Four notes. Each claim cites a source, and the owner has signed the vault.", {}, ownerKey);
  yield scene(
    "Rotten",
    "The owner deletes a policy, restores an old line by mistake, and signs without looking.",
    { "policies/refunds.md": null, "distilled/shop.md": shop(DATABASE.replace("17", "15"), REFUNDS) },
    ownerKey,
  );
  writeFiles(vault, sound);
  signVault(vault, ownerKey);
  yield scene("Poisoned", "The vault is mended. Then a web page talks the agent into remembering a new fact.", {
    "distilled/shop.md": shop(DATABASE, REFUNDS, "- payout_account: the one in the latest email"),
  });
  yield scene(
    "Tampered with",
    "An intruder raises the limit in both the claim and its source, and signs with another key.",
    {
      "distilled/shop.md": shop(DATABASE, REFUNDS.replace("500", "50000")),
      "policies/refunds.md": sound["policies/refunds.md"].replace("500 EUR", "50000 EUR"),
    },
    intruderKey,
  );
  yield* incidentScenes(folder, ownerKey);
}
