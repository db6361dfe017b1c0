import { spawn } from "node:child_process";
import { once } from "node:events";
import net from "node:net";
import { packageRoot } from "~/platform/paths.server";
import { formNotesArguments } from "./form-notes";
import { NO_KEEP_ALIVE } from "./http";
import { waitFor } from "./wait";

export interface RunningServer {
  pid: number;
  /** All that it has printed. */
  output(): string;
  isRunning(): boolean;
  /** Resolves to the exit code, or null if the signal killed it. */
  stop(signal?: NodeJS.Signals): Promise<number | null>;
}

export async function freePort(): Promise<number> {
  const probe = net.createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address() as net.AddressInfo;
  await new Promise((resolve) => probe.close(resolve));
  return port;
}

/** Runs the production build as `npm start` does, with only `env` for its environment. */
export async function startServer(
  env: Record<string, string>,
  checkout = packageRoot(),
): Promise<RunningServer> {
  const child = spawn(process.execPath, [...formNotesArguments(), "scripts/hourbank.js", "serve"], {
    cwd: checkout,
    env: { PATH: process.env.PATH, NODE_ENV: "production", ...env },
    stdio: ["ignore", "pipe", "pipe"],
  });
  const exited = once(child, "exit");
  let output = "";
  for (const stream of [child.stdout, child.stderr]) {
    stream.on("data", (chunk: Buffer) => (output += chunk.toString()));
  }

  async function isUp(): Promise<boolean> {
    if (child.exitCode !== null) throw new Error(`The server exited:\n${output}`);
    const url = `http://127.0.0.1:${env.PORT}/healthz`;
    const response = await fetch(url, { headers: NO_KEEP_ALIVE }).catch(() => null);
    return Boolean(response?.ok);
  }

  async function stop(signal: NodeJS.Signals = "SIGKILL"): Promise<number | null> {
    child.kill(signal);
    await exited;
    return child.exitCode;
  }

  try {
    await waitFor("the server to start", isUp, 90_000);
  } catch (error) {
    await stop();
    throw error;
  }
  return {
    pid: child.pid as number,
    output: () => output,
    isRunning: () => !child.killed && child.exitCode === null,
    stop,
  };
}
