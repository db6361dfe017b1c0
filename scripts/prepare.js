// npm runs this when it packs the project or installs it from git, which both need the build. It
// also runs it after an install in the checkout itself, which does not.
import { execSync } from "node:child_process";
import path from "node:path";

const { npm_command: command, npm_config_local_prefix: installingInto = "" } = process.env;
const isOwnInstall = command !== "pack" && path.resolve(installingInto) === process.cwd();

// On standard error, since `npm pack` prints its file's name on standard output.
if (!isOwnInstall) execSync("npm run build", { stdio: ["ignore", process.stderr, "inherit"] });
