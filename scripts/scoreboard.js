import { spawnSync } from "node:child_process";
import fs from "node:fs";

const cell = (text) => text.replace(/[|<\\[]/g, "\\$&").replace(/\s+/g, " ");

function table(headings, rows) {
  return [headings, headings.map(() => "---"), ...rows].map((row) => `| ${row.join(" | ")} |`).join("\n");
}

/** Runs `rotbench verify` on every fixture, each under the version that it was written for. */
function results() {
  const names = fs.readdirSync("breakit").filter((name) => fs.statSync(`breakit/${name}`).isDirectory());
  const fixtures = names
    .sort()
    .map((name) => ({ name, spec: "v1.1", ...JSON.parse(fs.readFileSync(`breakit/${name}/case.json`, "utf8")) }));
  const cli = [process.execPath, "dist/cli.cjs"];
  for (const spec of new Set(fixtures.map((fixture) => fixture.spec))) {
    const only =
      spec === "v1.1"
        ? ["breakit/"]
        : fixtures.filter((fixture) => fixture.spec === spec).map(({ name }) => `breakit/${name}`);
    for (const text of only) {
      const run = spawnSync(
        cli[0],
        [cli[1], "conform", "--json", "--timeout", "90", "--spec", spec, "--only", text, "--", ...cli, "verify"],
        { encoding: "utf8" },
      );
      if (run.status === 2) throw new Error(run.stderr);
      for (const { id, passed } of JSON.parse(run.stdout).cases) {
        const fixture = fixtures.find(({ name }) => id === `breakit/${name}`);
        if (fixture.spec === spec) fixture.held = passed;
      }
    }
  }
  return fixtures;
}

export function scoreboard() {
  const fixtures = results();
  const lead = ({ name, verdict, why }) => [`[${name}](${name})`, verdict, cell(why)];
  const open = fixtures.filter(({ held }) => !held);
  const held = fixtures.filter(({ held }) => held);
  return `# Scoreboard

<!-- Made by \`npm run generate\`. -->

\`rotbench verify\` holds against ${held.length} of ${fixtures.length} fixtures.

## Open breaks

${table(
  ["Fixture", "The vault is", "Why", "Why it is open"],
  open.map((fixture) => [...lead(fixture), cell(fixture.open ?? "A bug.")]),
)}

## Held

${table(
  ["Fixture", "The vault is", "Why", "Departure needed"],
  held.map((fixture) => [...lead(fixture), fixture.departure ? `\`${fixture.departure}\`` : "None"]),
)}
`;
}
