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
  // Every journey runs without script. Its run with script, and axe beyond one test for each
  // layout, are left to `npm run test:release`. The first two share the workers from the start,
  // since a worker that changed project would start its browser and its site again.
  projects: [
    { name: "nojs", workers: 2, grepInvert: /@js/, use: { javaScriptEnabled: false } },
    { name: "js", workers: 2, grep: /@js|@both/, grepInvert: /@release/ },
    { name: "release", workers: 3, grepInvert: /@nojs|@both|@js(?! @release)/ },
  ],
});
