import { spawn } from "node:child_process";
import { freePort } from "../../sandbox/site/server";
import { waitFor } from "../../sandbox/site/wait";

/** Runs a Node server to compare with, on loopback, for as long as `measure` takes. */
export async function withServer<Result>(
  { args, env }: { args: string[]; env: Record<string, string> },
  measure: (url: string) => Promise<Result>,
): Promise<Result> {
  const PORT = String(await freePort());
  const child = spawn(process.execPath, args, {
    env: { ...env, PORT, HOST: "127.0.0.1", NODE_ENV: "production" },
    stdio: ["ignore", "pipe", "inherit"],
  });
  child.stdout.resume();
  try {
    const url = `http://127.0.0.1:${PORT}`;
    await waitFor(args.join(" "), () => fetch(url, { method: "HEAD" }).catch(() => null));
    return await measure(url);
  } finally {
    child.kill("SIGKILL");
  }
}
