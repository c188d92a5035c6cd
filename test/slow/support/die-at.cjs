// Preloaded into the CLI. It kills the process just before its DIE_AT-th lasting change to a folder.
const fs = require("node:fs");

let changes = 0;
for (const name of ["linkSync", "renameSync", "unlinkSync", "rmSync"]) {
  const real = fs[name];
  fs[name] = (...args) => {
    const target = String(name === "linkSync" || name === "renameSync" ? args[1] : args[0]);
    const isLasting = !/\.(?:tmp|draft)$|\/lock[^/]*(?:\/[^/]*)?$/.test(target) && fs.existsSync(args[0]);
    if (isLasting && ++changes === Number(process.env.DIE_AT)) process.kill(process.pid, "SIGKILL");
    return real(...args);
  };
}
