import { defineConfig } from "@playwright/test";
import { chromiumOnPath } from "./sandbox/site/chromium";

export default defineConfig({
  testDir: "tests/e2e",
  tsconfig: "tests/tsconfig.json",
  fullyParallel: true,
  forbidOnly: true,
  // One more than a small machine has cores, as a worker often waits for mail or for its site.
  workers: 3,
  timeout: 180_000,
  expect: { timeout: 20_000 },
  reporter: "list",
  use: {
    actionTimeout: 30_000,
    timezoneId: "America/New_York",
    launchOptions: { executablePath: chromiumOnPath() },
  },
  // Every journey runs without script. Its run with script, and axe beyond one test for each
  // layout, are left to `npm run test:release`.
  projects: [
    { name: "nojs", grepInvert: /@js/, use: { javaScriptEnabled: false } },
    { name: "js", grep: /@js|@both/, grepInvert: /@release/ },
    { name: "release", grepInvert: /@nojs|@both|@js(?! @release)/ },
  ],
});
