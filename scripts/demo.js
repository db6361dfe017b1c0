import fs from "node:fs";
import path from "node:path";
import { installIfNeeded, isUpToDate, ROOT, step } from "./set-up.js";

const DEMO = "build/demo/main.js";

// An installed package has no source, and comes built.
if (fs.existsSync(path.join(ROOT, "app"))) {
  installIfNeeded();
  const sources = ["app", "public", "prisma/models", "scripts/demo", "tests/support"];
  if (!isUpToDate(DEMO, sources)) step("Build", "npm run --silent build");
}
await import(new URL(`../${DEMO}`, import.meta.url).href);
