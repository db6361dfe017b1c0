/**
 * The Dockerfile's steps, in a clean folder and without Docker. They run on the Node whose program
 * `IMAGE_NODE` names, which every user must be able to run, or else on this one.
 */
import { execFile, execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { promisify } from "node:util";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { PASSWORD } from "../../sandbox/samples/factories";
import { imageForm, logoSvg } from "../../sandbox/samples/images";
import { HttpClient } from "../../sandbox/site/http";
import { freePort } from "../../sandbox/site/server";
import { waitFor } from "../../sandbox/site/wait";
import { startStripeStandIn } from "../../sandbox/stand-ins/stripe/stand-in";
import { buyTwoHours, manifest, offerCompiledSqlite } from "../support/install";

const run = promisify(execFile);
const ADMIN = { email: "owner@example.com" };
const RUN_AS = "nobody";
const LITESTREAM = spawnSync("which", ["litestream"], { encoding: "utf8" }).stdout?.trim();
const DOCKERFILE = fs.readFileSync("Dockerfile", "utf8");
const IMAGE_MAJOR = DOCKERFILE.match(/^ARG NODE_IMAGE=node:(\d+)/m)![1]!;
const OTHER_NODE = process.env.IMAGE_NODE && fs.realpathSync(process.env.IMAGE_NODE);
const NODE_VERSION = execFileSync(OTHER_NODE || process.execPath, ["--version"])
  .toString()
  .trim();

let root: string;
const inRoot = (...names: string[]): string => path.join(root, ...names);

function copyBuildContext(): void {
  const rules = fs.readFileSync(".dockerignore", "utf8").split("\n");
  for (const name of rules.filter((rule) => rule.startsWith("!")).map((rule) => rule.slice(1))) {
    fs.cpSync(name, inRoot("source", name), {
      recursive: true,
      filter: (file) => !rules.includes(file),
    });
  }
}

/** Puts that Node first on the path, and has better-sqlite3 compiled against its headers. */
function buildWith(node: string): Record<string, string> {
  const folder = path.dirname(node);
  return { PATH: `${folder}:${process.env.PATH}`, npm_config_nodedir: path.dirname(folder) };
}

async function runBuildStage(): Promise<void> {
  const inherited = Object.entries(process.env).filter(([name]) => name !== "NODE_ENV");
  const env = {
    ...Object.fromEntries(inherited),
    ...(OTHER_NODE ? buildWith(OTHER_NODE) : offerCompiledSqlite(root)),
    npm_config_prefer_offline: "true",
  };
  const steps = DOCKERFILE.match(/(?<=^RUN )(npm|sh) .*/gm) ?? [];
  for (const step of steps) {
    const command = step.replace(" /app", ` "${inRoot("app")}"`);
    await run("sh", ["-c", command], { cwd: inRoot("source"), env });
  }
}

/** What `docker run` would give: a new volume of root's, and the image's command on the path. */
async function newContainer(settings: Record<string, string> = {}) {
  const volume = fs.mkdtempSync(inRoot("volume-"));
  const env = {
    PATH: `${inRoot("bin")}:/usr/bin:/bin`,
    HOST: "127.0.0.1",
    PORT: String(await freePort()),
    DATA_DIR: volume,
    RUN_AS,
    ...settings,
  };
  const isHealthy = (): Promise<boolean> =>
    run("node", ["scripts/container/health.js"], { cwd: inRoot("app"), env }).then(
      () => true,
      () => false,
    );

  function exec(args: string[], input = "") {
    const running = run("hourbank", args, { cwd: inRoot("app"), env });
    running.child.stdin?.on("error", () => undefined).end(input);
    return running;
  }

  const output: string[] = [];

  async function start() {
    const server = spawn("hourbank", ["serve"], { env, stdio: ["ignore", "pipe", "inherit"] });
    server.stdout.setEncoding("utf8").on("data", (text: string) => output.push(text));
    const exited = once(server, "exit");
    onTestFinished(async () => {
      server.kill("SIGTERM");
      await exited;
    });
    await waitFor("the health check", isHealthy, 90_000);
    return server;
  }

  return { volume, url: `http://127.0.0.1:${env.PORT}`, isHealthy, exec, start, output };
}

describe.runIf(process.platform === "linux")("the container", { timeout: 180_000 }, () => {
  beforeAll(async () => {
    root = fs.mkdtempSync(path.join(os.tmpdir(), "hourbank-image-"));
    fs.chmodSync(root, 0o755);
    copyBuildContext();
    await runBuildStage();
    fs.mkdirSync(inRoot("bin"));
    if (OTHER_NODE) fs.symlinkSync(OTHER_NODE, inRoot("bin", "node"));
    // A copy, since this Node may be installed where only root can read it.
    else fs.copyFileSync(process.execPath, inRoot("bin", "node"));
    fs.symlinkSync(inRoot("app/scripts/container/entrypoint.sh"), inRoot("bin", "hourbank"));
    fs.rmSync(inRoot("source"), { recursive: true });
  }, 900_000);

  afterAll(() => fs.rmSync(root, { recursive: true, force: true }), 900_000);

  test("holds every production dependency and no development one", () => {
    const isInstalled = (name: string): boolean => fs.existsSync(inRoot("app/node_modules", name));
    expect(Object.keys(manifest.dependencies).filter((name) => !isInstalled(name))).toEqual([]);
    const tools = Object.keys(manifest.devDependencies).filter((name) => !/^@types/.test(name));
    expect(tools.filter(isInstalled)).toEqual([]);
  });

  test("serves from a new volume without root, stops at SIGTERM and restores an upload", async () => {
    const container = await newContainer();
    expect(await container.isHealthy()).toBe(false);
    const server = await container.start();
    expect(fs.readFileSync(`/proc/${server.pid}/comm`, "utf8")).toMatch(/^(node|MainThread)/);
    expect(fs.readFileSync(`/proc/${server.pid}/status`, "utf8")).toMatch(/^Uid:\s+[1-9]/m);

    await container.exec(["create-admin", ADMIN.email, "--password-stdin"], PASSWORD);
    const home = await (await fetch(container.url)).text();
    const [stylesheet] = home.match(/\/assets\/[\w-]+\.css/) ?? [];
    expect((await fetch(container.url + stylesheet)).status).toBe(200);
    const owner = await HttpClient.signedIn(container, ADMIN);
    await owner.post("/admin/brand", { intent: "colours", dark: "#101828" });
    await owner.post("/admin/brand", imageForm({ intent: "logo", alt: "Logo" }, logoSvg("red")));
    const archive = (await container.exec(["backup"])).stdout.trim();
    server.kill("SIGTERM");
    expect(await once(server, "exit")).toEqual([0, null]);

    const replacement = await newContainer();
    fs.copyFileSync(archive, path.join(replacement.volume, "restore.tar.gz"));
    await replacement.start();
    const admin = await HttpClient.signedIn(replacement, ADMIN);
    expect(await admin.read("/admin/backups")).toContain("Last restore");
    const [logo] = (await (await admin.fetch("/")).text()).match(/\/images\/[\w-]+\/\d+\.webp/)!;
    expect((await admin.fetch(logo)).headers.get("Content-Type")).toBe("image/webp");
    expect(await (await admin.fetch("/art/home.svg")).text()).toContain("#101828");
    expect((await admin.fetch("/share.png")).status).toBe(200);
    expect((await replacement.exec(["check"])).stdout).toMatch(/^OK/);
  });

  test(`runs on Node ${IMAGE_MAJOR}, as the image does (here ${NODE_VERSION})`, async ({
    skip,
  }) => {
    skip(
      !OTHER_NODE && !NODE_VERSION.startsWith(`v${IMAGE_MAJOR}.`),
      `NOT CHECKED: set IMAGE_NODE to the path of a Node ${IMAGE_MAJOR}`,
    );
    const server = await (await newContainer()).start();
    const { stdout } = await run(fs.readlinkSync(`/proc/${server.pid}/exe`), ["--version"]);
    expect(stdout).toMatch(`v${IMAGE_MAJOR}.`);
  });

  test("sells hours to a new client, who pays at Stripe", async () => {
    const stripe = await startStripeStandIn();
    onTestFinished(() => stripe.close());
    const container = await newContainer(stripe.env);
    await container.start();
    await buyTwoHours(container, stripe);
    expect((await container.exec(["check"])).stdout).toMatch(/^OK/);
  });

  test.runIf(LITESTREAM)("comes back on an empty volume from a Litestream replica", async () => {
    fs.copyFileSync(LITESTREAM, inRoot("bin", "litestream"));
    fs.mkdirSync(inRoot("replica"));
    fs.chmodSync(inRoot("replica"), 0o777);
    const settings = { LITESTREAM_REPLICA_URL: `file://${inRoot("replica")}` };
    const container = await newContainer(settings);
    const server = await container.start();
    await container.exec(["create-admin", ADMIN.email, "--password-stdin"], PASSWORD);
    await waitFor("replication to begin", () => fs.readdirSync(inRoot("replica")).length > 0);
    server.kill("SIGTERM");
    expect(await once(server, "close")).toEqual([0, null]);
    expect(container.output.join(""), "logged at info").toContain('"msg":"stopping"');

    const replacement = await newContainer(settings);
    await replacement.start();
    const admin = await HttpClient.signedIn(replacement, ADMIN);
    expect(await admin.read("/admin/backups")).toContain("Last restore");

    async function healthPanel(): Promise<string> {
      await admin.post("/admin/settings", { intent: "retest" });
      return admin.read("/admin/settings");
    }
    expect(await healthPanel()).toContain("The replica was up to date");
    fs.renameSync(inRoot("replica"), inRoot("lost-replica"));
    fs.writeFileSync(inRoot("replica"), "not a folder");
    await admin.post("/admin/backups", {});
    expect(await healthPanel()).toContain("Changes may not be reaching the replica.");
    fs.rmSync(inRoot("replica"));
    fs.renameSync(inRoot("lost-replica"), inRoot("replica"));
  });
});
