// Plain JavaScript with no dependencies, since it runs in a fresh clone before anything is installed.
import { exec, spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("..", import.meta.url));
const MEMORY_FOLDER = "/dev/shm";
const MEMORY_NEEDED_BYTES = 2 * 1024 ** 3;

/**
 * @param {string} title
 * @param {number} started
 * @returns {string}
 */
function passed(title, started) {
  return `✓ ${title} (${Math.round((Date.now() - started) / 1000)} s)`;
}

/**
 * Runs one step, and ends this process if it fails.
 * @param {string} title
 * @param {string} command
 * @returns {void}
 */
export function step(title, command) {
  console.log(`\n▸ ${title}`);
  const started = Date.now();
  const { status } = spawnSync(command, { cwd: ROOT, shell: true, stdio: "inherit" });
  if (status !== 0) {
    console.error(`\n✗ ${title} failed: ${command}`);
    process.exit(status ?? 1);
  }
  console.log(passed(title, started));
}

/**
 * Runs steps side by side, printing each as it ends, and ends this process if any fails.
 * @param {Record<string, string>} commandsByTitle
 * @returns {Promise<void>}
 */
export async function stepsTogether(commandsByTitle) {
  console.log(`\n▸ ${Object.keys(commandsByTitle).join(", ")}`);
  const started = Date.now();
  const runs = Object.entries(commandsByTitle).map(
    ([title, command]) =>
      new Promise((resolve) => {
        exec(command, { cwd: ROOT, maxBuffer: Infinity }, (error, stdout, stderr) => {
          const outcome = error ? `✗ ${title} failed: ${command}` : passed(title, started);
          console.log(stdout + stderr + outcome);
          resolve(!error);
        });
      }),
  );
  if ((await Promise.all(runs)).includes(false)) process.exit(1);
}

/**
 * Keeps the later steps' temporary files in memory, where the system has room for that. The tests
 * make hundreds of databases, and each commit would wait for the disk.
 * @returns {void}
 */
export function keepTemporaryFilesInMemory() {
  if (!fs.existsSync(MEMORY_FOLDER)) return;
  const { bavail, bsize } = fs.statfsSync(MEMORY_FOLDER);
  if (bavail * bsize < MEMORY_NEEDED_BYTES) return;
  const folder = fs.mkdtempSync(path.join(MEMORY_FOLDER, "hourbank-"));
  process.env.TMPDIR = folder;
  process.once("exit", () => fs.rmSync(folder, { recursive: true, force: true }));
  // Ctrl+C reaches the running step too, which then fails. Unheard, it would skip the line above.
  process.once("SIGINT", () => undefined);
}

/**
 * Whether `product` exists and is no older than any file in `sources`.
 * @param {string} product
 * @param {string[]} sources
 * @returns {boolean}
 */
function isUpToDate(product, sources) {
  const made = fs.statSync(path.join(ROOT, product), { throwIfNoEntry: false })?.mtimeMs;
  /** @type {(file: string) => boolean} */
  const isNewer = (file) => {
    const stats = fs.statSync(file);
    if (!stats.isDirectory()) return stats.mtimeMs > (made ?? 0);
    return fs.readdirSync(file).some((name) => isNewer(path.join(file, name)));
  };
  return made !== undefined && !sources.some((source) => isNewer(path.join(ROOT, source)));
}

/** @returns {void} */
export function installIfNeeded() {
  if (isUpToDate("node_modules/.package-lock.json", ["package-lock.json"])) return;
  step("Install dependencies (a few minutes)", "npm ci --include=dev --no-audit --no-fund");
}

/** @returns {void} */
export function buildIfNeeded() {
  const sources = ["app", "public", "prisma/models", "scripts/demo", "sandbox"];
  // The demo is the last thing to be built.
  if (!isUpToDate("build/demo/main.js", sources)) step("Build", "npm run --silent build");
}
