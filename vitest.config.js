import { defineConfig } from "vitest/config";
import { useBundle } from "./test/support/bundle.js";

// The default tests, which run src/ in their own process. test/slow/ has the tests of the build.
export default defineConfig({
  plugins: [useBundle],
  test: {
    include: ["test/**/*.test.ts"],
    exclude: ["test/slow/**"],
    globalSetup: ["test/support/bundle.js"],
    setupFiles: ["test/support/setup.ts"],
    server: { deps: { external: [/\.test-bundle/] } },
    // Worker threads would load dist/, which may be missing or old.
    env: { ROTBENCH_THREADS: "1" },
    // Test files share a process, so the code is loaded and warmed up once.
    isolate: false,
    maxWorkers: 2,
    // The timeouts only catch a hang. Speed is measured in bench/, never here.
    testTimeout: 120_000,
    hookTimeout: 300_000,
  },
});
