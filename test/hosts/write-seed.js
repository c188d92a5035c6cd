// node test/hosts/write-seed.js HOST SEED DIR
// Writes a seed's project and home folder to DIR, and prints what the real host sent of them.
import fs from "node:fs";
import { PROFILES } from "./generate/profiles.js";
import { generate, writeProject } from "./generate/project.js";
import { condense, readRecording } from "./recording.js";

const [host, seed, folder] = process.argv.slice(2);
if (!Object.hasOwn(PROFILES, host) || !/^\d+$/.test(seed) || !folder || fs.existsSync(folder)) {
  console.error(`usage: node test/hosts/write-seed.js ${Object.keys(PROFILES).join("|")} SEED NEW_FOLDER`);
  process.exit(2);
}

fs.mkdirSync(folder, { recursive: true });
const { home, cwd } = writeProject(generate(host, Number(seed)), fs.realpathSync(folder));
const arrived = readRecording(host).get(Number(seed))?.arrived ?? [];
for (const file of new Set(arrived.map(({ path }) => path))) {
  const labels = arrived.filter(({ path }) => path === file).map(({ label }) => label);
  process.stdout.write(`${file}: ${condense(labels)}\n`);
}
process.stdout.write(`\nHOME=${home} rotbench context ${cwd} --host ${host}\n`);
