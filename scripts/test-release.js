// The checks that are too slow for `npm test`.
import { buildIfNeeded, installIfNeeded, step, stepsTogether } from "./set-up.js";

installIfNeeded();
buildIfNeeded();
step("Browser", "npx tsx tests/support/ensure-browser.ts");
step("Slow domain and HTTP tests", "npx vitest run tests/slow");
step("Browser tests with script", "npx playwright test --project=release");
step("IMAP server", "sh scripts/install-dovecot.sh");
// The drill spends most of its time waiting, which the container's build fills.
await stepsTogether({
  Drill: "npm run --silent drill -- --short",
  // This reporter says why a test is skipped.
  "Container and IMAP": 'npx vitest run tests/install --exclude "**/package.*" --reporter=verbose',
});
step("Installs with npm", "npx vitest run tests/install/package");
