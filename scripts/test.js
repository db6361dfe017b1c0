import { installIfNeeded, step, stepsTogether } from "./set-up.js";

installIfNeeded();
step("Build", "npm run --silent build");
// The drill spends most of its time waiting, which the static checks fill.
await stepsTogether({
  Format: "npx prettier --check .",
  Lint: "npx eslint --max-warnings=0 .",
  Types: "npx tsc",
  "Schema drift": "npm run --silent schema -- check",
  Drill: "npm run --silent drill -- --short",
});
step("Domain and HTTP tests", "npx vitest run");
step("Browser", "npx tsx tests/support/ensure-browser.ts");
step("Browser tests", "npx playwright test");
