import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["test/**/*.test.ts"],
    exclude: ["test/e2e/**"],
    // Source modules hold no state but caches, so files may share a worker.
    isolate: false,
    setupFiles: ["test/rule-pages/recorder.ts"],
    testTimeout: 60_000,
    hookTimeout: 60_000,
    coverage: { include: ["src/**"], exclude: ["**/*.generated.ts"] },
  },
});
