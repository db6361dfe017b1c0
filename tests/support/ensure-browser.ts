import { execSync } from "node:child_process";
import { chromiumOnPath } from "../../sandbox/site/chromium";

const found = chromiumOnPath();
if (found) console.log(`Using ${found}.`);
else execSync("npx playwright install chromium", { stdio: "inherit" });
