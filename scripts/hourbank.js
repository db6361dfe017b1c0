#!/usr/bin/env node
import fs from "node:fs";

const main = new URL("../build/cli/main.js", import.meta.url);

if (fs.existsSync(main)) {
  await import(main.href);
} else {
  console.error("Hourbank is not built yet. Run: npm ci && npm run build");
  process.exitCode = 1;
}
