import fs from "node:fs";
import path from "node:path";

/** The headless shell comes first, as it runs the tests in a quarter less time. */
const NAMES = [
  "chromium-headless-shell",
  "chromium",
  "chromium-browser",
  "google-chrome",
  "google-chrome-stable",
];

/** A Chromium on PATH. Undefined leaves the choice to Playwright, which then uses its own. */
export function chromiumOnPath(): string | undefined {
  const folders = (process.env.PATH ?? "").split(path.delimiter);
  return NAMES.flatMap((name) => folders.map((folder) => path.join(folder, name))).find((file) =>
    fs.existsSync(file),
  );
}
