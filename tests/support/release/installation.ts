import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { promisify } from "node:util";
import * as tar from "tar";
import { freePort } from "../../../sandbox/site/server";
import { waitFor } from "../../../sandbox/site/wait";
import { startStripeStandIn, type StripeStandIn } from "../../../sandbox/stand-ins/stripe/stand-in";

const COMMAND = "scripts/hourbank.js";
const STOPPED_CLOCK = new URL("stopped-clock.js", import.meta.url);

/**
 * Any release's built checkout with a data folder of its own, seen only from outside. Its clock
 * stands still at `instant`, so nothing in old data expires or comes due.
 */
export class Installation {
  readonly dataFolder = fs.mkdtempSync(path.join(os.tmpdir(), "hourbank-"));
  url = "";
  private stripe?: StripeStandIn;
  private stop?: () => Promise<unknown>;

  constructor(
    readonly checkout: string,
    readonly instant: string,
  ) {}

  private options(env: Record<string, string> = {}) {
    const always = {
      PATH: process.env.PATH,
      NODE_ENV: "production",
      NODE_OPTIONS: `--import=${STOPPED_CLOCK}`,
      STOPPED_AT: this.instant,
      DATA_DIR: this.dataFolder,
    };
    return { cwd: this.checkout, env: { ...always, ...env } };
  }

  /** Leaves the data as an upgrade in place finds it. */
  unpack(archive: string): Promise<void> {
    return tar.extract({ file: archive, cwd: this.dataFolder }, ["hourbank.db", "attachments"]);
  }

  /** What a command prints. Rejects unless it succeeds. */
  async run(...args: string[]): Promise<string> {
    return (await promisify(execFile)(process.execPath, [COMMAND, ...args], this.options())).stdout;
  }

  async serve(): Promise<void> {
    this.stripe = await startStripeStandIn();
    this.stripe.now = () => new Date(this.instant);
    // Release 1.0 cannot sell through an account that has this on.
    this.stripe.hasManagedPayments = false;
    const PORT = String(await freePort());
    this.url = `http://127.0.0.1:${PORT}`;
    const child = spawn(process.execPath, [COMMAND, "serve"], {
      ...this.options({ HOST: "127.0.0.1", PORT, APP_URL: this.url, ...this.stripe.env }),
      stdio: ["ignore", "ignore", "inherit"],
    });
    const exited = once(child, "exit");
    this.stop = () => (child.kill("SIGKILL"), exited);
    const isUp = async () => {
      if (child.exitCode !== null) throw new Error("The server exited.");
      return (await fetch(`${this.url}/healthz`).catch(() => null))?.ok;
    };
    await waitFor("the server to start", isUp, 90_000);
  }

  async remove(): Promise<void> {
    await this.stop?.();
    await this.stripe?.close();
    fs.rmSync(this.dataFolder, { recursive: true, force: true });
  }
}
