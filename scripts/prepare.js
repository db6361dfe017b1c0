// npm runs this when it packs the project or installs it from git, which both need the build. It
// also runs it after an install in the checkout itself, which does not.
import { execSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";

/** @param {string} command */
function run(command) {
  // On standard error, since `npm pack` prints its file's name on standard output.
  execSync(command, { stdio: ["ignore", process.stderr, "inherit"] });
}

const { npm_command: npmCommand, npm_config_local_prefix: installingInto = "" } = process.env;
const isOwnInstall = npmCommand !== "pack" && path.resolve(installingInto) === process.cwd();

if (!isOwnInstall) {
  // As when a fresh clone is packed.
  if (!fs.existsSync("node_modules")) run("npm ci --include=dev --no-audit --no-fund");
  run("npm run build");
}
