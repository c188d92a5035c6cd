// Appends through the library, and prints each entry as it is acknowledged. Arguments: DIR KEY NAME COUNT BYTES.
import fs from "node:fs";
import { openHistory } from "../../../dist/index.js";

const [dir, key, name, count, bytes = "0"] = process.argv.slice(2);
// Whoever starts it can keep it waiting, loaded, until its turn.
fs.readFileSync(0);
const history = await openHistory(dir, { key });
fs.writeSync(1, "ready\n");
try {
  for (let i = 0; i < Number(count); i++) {
    const [file, source] = [`${name}-${i % 3}.md`, `${name} ${process.pid} ${i}`];
    fs.writeFileSync(`${dir}/${file}`, `Written by ${source}.${" Sound.".repeat(Number(bytes) / 7)}\n`);
    const { changes } = await history.record({ notes: [file], source });
    fs.writeSync(1, `${changes[0].entry} ${source}\n`);
  }
} catch (error) {
  console.error(`${error.name}: ${error.message}`);
  process.exitCode = 2;
}
