// Runs the commands once on a small vault, and keeps the bytecode that V8 made for them.
import { compile } from "../dist/compiled.js";

const VAULT = "test/samples/signed-v1";

const bundle = compile("main");
const { main } = bundle.exports();
for (const call of [
  ["verify", "--deep"],
  ["audit", "--no-cache"],
]) {
  await main([...call, VAULT]);
  await main([...call, "--json", VAULT]);
}
bundle.save();
process.exitCode = 0;
