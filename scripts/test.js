import { installIfNeeded, step } from "./set-up.js";

installIfNeeded();
step("Build", "npm run --silent build");
step("Format", "npx prettier --check .");
step("Lint", "npx eslint --max-warnings=0 .");
step("Types", "npx tsc");
step("Schema drift", "npm run --silent schema -- check");
step("Browser", "npx tsx tests/support/ensure-browser.ts");
step("Domain and HTTP tests", "npx vitest run");
step("Browser tests", "npx playwright test");
step("Crash and outage drill", "npm run --silent drill -- --short");
