// The checks that are too slow for `npm test`.
import { buildIfNeeded, installIfNeeded, stepsTogether } from "./set-up.js";

installIfNeeded();
buildIfNeeded();
// The drill spends most of its time waiting, which the container's build fills.
await stepsTogether({
  Drill: "npm run --silent drill -- --short",
  // This reporter says why a test is skipped.
  Container: "npx vitest run tests/install --reporter=verbose",
});
