import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";

const root = fileURLToPath(new URL("../..", import.meta.url));

// The slow tests, which run the build in dist/ and start a real process for each command.
export default defineConfig({
  root,
  test: {
    include: ["test/slow/**/*.test.ts"],
    setupFiles: ["test/support/setup.ts"],
    provide: { againstBuild: true },
    alias: { rotbench: `${root}dist/index.js` },
    server: { deps: { external: [/\/dist\/index\.js$/] } },
    maxWorkers: 2,
    // The timeouts only catch a hang. Speed is measured in bench/, never here.
    testTimeout: 120_000,
    hookTimeout: 300_000,
  },
});
