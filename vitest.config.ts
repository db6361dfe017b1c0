import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";

const inProject = (name: string): string => fileURLToPath(new URL(name, import.meta.url));

export default defineConfig({
  resolve: {
    alias: [
      { find: "~", replacement: inProject("app") },
      { find: /.*\/generated\/client$/, replacement: inProject("tests/support/prisma-client.ts") },
    ],
  },
  test: {
    include: ["tests/**/*.test.ts"],
    testTimeout: 120_000,
    hookTimeout: 60_000,
    // One more than a small machine has cores, as a worker often waits for its server.
    maxWorkers: 3,
    // A worker loads and warms the app once for all its files, so a test must undo what it changes.
    isolate: false,
    restoreMocks: true,
    unstubEnvs: true,
    env: { LOG_LEVEL: "silent" },
  },
});
