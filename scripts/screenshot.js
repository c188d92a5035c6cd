// Makes docs/report.png from an invented vault: npm run build && node scripts/screenshot.js
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { launchChromium } from "./chromium.js";

const TOPICS = {
  runbooks: "deploy rollback backups failover on-call certificates restore paging migrations dns queues alerts",
  services: "billing bookings tides berths invoices weather gateway search mail reports payments maps fuel locks",
  decisions: "postgres monorepo retries tracing caching versioning pricing regions flags licences",
  projects: "checkout mobile-app harbour-map loyalty self-service",
  customers: "eastport northquay saltmarsh westhaven oldmole reedbank fairlight",
  tools: "linter profiler dashboards staging seeds",
  people: "amara bjorn chen dalia emeka freya goran hana",
  sources: "kickoff retro incident-review survey audit-call roadmap",
  glossary:
    "draught mooring pontoon slipway tender wake keel beam fender cleat tiller bilge boom hull jib knot leeward mast port reef",
};
const BODIES = {
  "runbooks/deploy":
    "Follow [the checklist](release-checklist.md) first.\nIf it fails, see [[rollback]] and tell [[amara]].",
  "runbooks/rollback":
    "Undoes a [[deploy]]. Tell [[on-call]].\n\n<<<<<<< HEAD\nKeep three releases.\n=======\nKeep five.\n>>>>>>> main",
  "runbooks/failover": "Page [[on-call]], then follow [[promote-replica]].",
  "services/billing": "Ships with every [[deploy]]. Refunds go through [[refund-desk]].",
  "services/tides": "Reads the [[tide-tables]] each night.",
  "people/dalia": "",
};
const FIELDS = {
  "runbooks/deploy": "source: sources/incident-review.md",
  "runbooks/rollback": "source: sources/retro.md",
  "decisions/pricing": "expires: 2026-03-31",
  "decisions/regions": "source: sources/raodmap.md",
};

const scratch = fs.mkdtempSync(path.join(os.tmpdir(), "rotbench-screenshot-"));
for (const [folder, names] of Object.entries(TOPICS)) {
  fs.mkdirSync(path.join(scratch, "memory", folder), { recursive: true });
  for (const name of names.split(" ")) {
    const id = `${folder}/${name}`;
    const fields = [`name: ${name}`, FIELDS[id] ?? []].flat().join("\n");
    fs.writeFileSync(
      path.join(scratch, "memory", `${id}.md`),
      `---\n${fields}\n---\n${BODIES[id] ?? `About ${name}.`}\n`,
    );
  }
}

const browser = await launchChromium();
try {
  const call = [
    path.resolve("dist/cli.cjs"),
    "audit",
    "memory",
    "--format",
    "html",
    "--today",
    "2026-06-01",
    "--no-cache",
  ];
  const { status, stdout, stderr } = spawnSync(process.execPath, call, { cwd: scratch, encoding: "utf8" });
  if (status !== 1 || stdout === "") throw new Error(`the audit found no rot: ${stderr}`);
  const page = await browser.newPage({ viewport: { width: 1120, height: 900 } });
  await page.setContent(stdout);
  await page.screenshot({ path: "docs/report.png" });
} finally {
  await browser.close();
  fs.rmSync(scratch, { recursive: true });
}
