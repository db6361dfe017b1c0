import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { installIfNeeded, keepTemporaryFilesInMemory, step, stepsTogether } from "./set-up.js";

installIfNeeded();
keepTemporaryFilesInMemory();
// The types need the generated client, and nothing else here needs the build.
step("Database client", "npx prisma generate");
await stepsTogether({
  Build: "npm run --silent build:bundles",
  Format: "npx oxfmt --check .",
  Lint: "npx eslint --max-warnings=0 .",
  // By path, as the older TypeScript that the linter needs has a `tsc` too.
  Types: "node node_modules/typescript-native/bin/tsc",
  "Schema drift": "npm run --silent schema -- check",
  Browser: "npx tsx tests/support/ensure-browser.ts",
});
// The tests' servers note each post there, for the last step.
const notesFolder = fs.mkdtempSync(path.join(os.tmpdir(), "hourbank-forms-"));
process.once("exit", () => fs.rmSync(notesFolder, { recursive: true, force: true }));
process.env.FORM_NOTES = path.join(notesFolder, "posts.jsonl");
step("Domain and HTTP tests", "npx vitest run --exclude tests/install --exclude tests/slow");
step("Browser tests", "npx playwright test --project=nojs --project=js");
step("Every form submitted", "npx tsx tests/support/check-forms.ts");
