// Preloaded into the CLI. When a draft is about to take the name AT, the process says so and sends itself SIGNAL.
const fs = require("node:fs");

for (const name of ["linkSync", "renameSync"]) {
  const real = fs[name];
  fs[name] = (from, to) => {
    if (String(to).endsWith(process.env.AT)) {
      fs.writeSync(2, "stopping\n");
      process.kill(process.pid, process.env.SIGNAL);
    }
    return real(from, to);
  };
}
