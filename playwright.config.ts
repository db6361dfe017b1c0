import { defineConfig } from "@playwright/test";
import { chromiumOnPath } from "./sandbox/site/chromium";

export default defineConfig({
  testDir: "tests/e2e",
  tsconfig: "tests/tsconfig.json",
  fullyParallel: true,
  forbidOnly: true,
  // More than a small machine has cores, as a worker often waits for mail or for its site.
  workers: 4,
  timeout: 180_000,
  expect: { timeout: 20_000 },
  reporter: "list",
  use: {
    actionTimeout: 30_000,
    timezoneId: "America/New_York",
    launchOptions: { executablePath: chromiumOnPath() },
  },
  // Every journey runs without script. Most runs with script, and axe beyond one test for each
  // layout, are left to `npm run test:release`. The first two projects share the workers, since
  // one that changes project starts its browser and its site again.
  projects: [
    { name: "nojs", workers: 3, grepInvert: /@js/, use: { javaScriptEnabled: false } },
    { name: "js", workers: 1, grep: /@js|@both/, grepInvert: /@release/ },
    { name: "release", workers: 3, grepInvert: /@nojs|@both|@js(?! @release)/ },
  ],
});
