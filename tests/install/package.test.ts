/** The two ways to install the `hourbank` command, from a clean copy of this checkout. */
import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { promisify } from "node:util";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { NO_KEEP_ALIVE } from "../../sandbox/site/http";
import { freePort } from "../../sandbox/site/server";
import { waitFor } from "../../sandbox/site/wait";
import { startStripeStandIn } from "../../sandbox/stand-ins/stripe/stand-in";
import { buyTwoHours, manifest, offerCompiledSqlite } from "../support/install";

const run = promisify(execFile);
const TIMEOUT_MS = 1_200_000;

let root: string;
let source: string;
let npmEnv: NodeJS.ProcessEnv;

const npm = (cwd: string, ...args: string[]) =>
  run("npm", [...args, "--prefer-offline", "--no-audit", "--no-fund"], { cwd, env: npmEnv });
const git = (...args: string[]) => run("git", args, { cwd: source });

beforeAll(async () => {
  root = fs.mkdtempSync(path.join(os.tmpdir(), "hourbank-package-"));
  source = path.join(root, "source");
  fs.mkdirSync(source);
  await git("init", "--quiet");
  // This checkout's files as they are now, whether or not it is a repository.
  await git(`--work-tree=${process.cwd()}`, "add", "--all");
  await git("checkout-index", "--all");
  await git("-c", "user.name=Test", "-c", "user.email=test@example.com", "commit", "-qm", "Copy");

  // What the npm that runs this test has set would point the next one at this checkout.
  const inherited = Object.entries(process.env).filter(
    ([name]) => !/^(NODE_ENV|npm_config_local_prefix|npm_command)$/.test(name),
  );
  npmEnv = { ...Object.fromEntries(inherited), ...offerCompiledSqlite(root) };
});
afterAll(() => fs.rmSync(root, { recursive: true, force: true }), TIMEOUT_MS);

async function installAndSell(address: string): Promise<void> {
  const cwd = fs.mkdtempSync(path.join(root, "site-"));
  await npm(cwd, "init", "--yes");
  await npm(cwd, "install", address);

  const stripe = await startStripeStandIn();
  onTestFinished(() => stripe.close());
  const PORT = String(await freePort());
  const url = `http://127.0.0.1:${PORT}`;
  const env = { PATH: process.env.PATH, HOST: "127.0.0.1", PORT, ...stripe.env };
  const command = path.join(cwd, "node_modules/.bin/hourbank");
  const server = spawn(command, ["serve"], { cwd, env, stdio: ["ignore", "ignore", "inherit"] });
  const exited = once(server, "exit");
  onTestFinished(async () => {
    server.kill("SIGTERM");
    await exited;
  });
  const health = () => fetch(`${url}/healthz`, { headers: NO_KEEP_ALIVE }).catch(() => null);
  await waitFor("the server to start", async () => (await health())?.ok, 90_000);

  await buyTwoHours({ url }, stripe);
  const [stylesheet] = (await (await fetch(url)).text()).match(/\/assets\/[\w-]+\.css/)!;
  expect((await fetch(url + stylesheet)).status).toBe(200);
  expect((await run(command, ["check"], { cwd, env })).stdout).toMatch(/^OK/);
}

test("an install from a git address sells hours", { timeout: TIMEOUT_MS }, async () => {
  await installAndSell(`git+file://${source}`);
});

test("an install from npm pack sells hours", { timeout: TIMEOUT_MS }, async () => {
  await npm(source, "pack", "--pack-destination", root);
  await installAndSell(path.join(root, `hourbank-${manifest.version}.tgz`));
});
