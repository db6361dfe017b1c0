import { installIfNeeded, keepTemporaryFilesInMemory, step, stepsTogether } from "./set-up.js";

installIfNeeded();
keepTemporaryFilesInMemory();
// The types need the generated client, and nothing else here needs the build.
step("Database client", "npx prisma generate");
await stepsTogether({
  Build: "npm run --silent build:bundles",
  Format: "npx prettier --check .",
  Lint: "npx eslint --max-warnings=0 .",
  Types: "npx tsc",
  "Schema drift": "npm run --silent schema -- check",
  Browser: "npx tsx tests/support/ensure-browser.ts",
});
step("Domain and HTTP tests", "npx vitest run --exclude tests/install");
step("Browser tests", "npx playwright test --project=nojs --project=js");
