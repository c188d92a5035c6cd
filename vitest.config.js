import { defineConfig } from "vitest/config";

// The timeout only catches a hang. Speed is measured in bench/, never here.
export default defineConfig({
  test: {
    setupFiles: ["test/support/setup.ts"],
    include: ["test/**/*.test.ts"],
    testTimeout: 120_000,
    hookTimeout: 300_000,
    maxWorkers: 2,
  },
});
