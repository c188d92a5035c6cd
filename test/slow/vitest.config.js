import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";
import { useBundle } from "../support/bundle.js";

const root = fileURLToPath(new URL("../..", import.meta.url));

// The slow tests, which run the build in dist/ and start a real process for each command.
export default defineConfig({
  root,
  // The random weeks run too many commands to start a process for each, and the editor's tests hold the server themselves.
  plugins: [
    {
      ...useBundle,
      resolveId: (id, from) => (/\/support\/(?:in-process|lsp)\.ts$/.test(from) ? useBundle.resolveId(id) : undefined),
    },
  ],
  test: {
    include: ["test/slow/**/*.test.ts"],
    globalSetup: ["test/support/bundle.js"],
    setupFiles: ["test/support/setup.ts"],
    provide: { againstBuild: true },
    alias: { rotbench: `${root}dist/index.js` },
    server: { deps: { external: [/\/dist\/index\.js$/, /\.test-bundle/] } },
    maxWorkers: 2,
    // The timeouts only catch a hang. Speed is measured in bench/, never here.
    testTimeout: 120_000,
    hookTimeout: 300_000,
  },
});
