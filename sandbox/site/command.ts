import { spawn } from "node:child_process";
import { once } from "node:events";
import { text } from "node:stream/consumers";
import { packageRoot } from "~/platform/paths.server";

export interface CommandResult {
  code: number | null;
  stdout: string;
  stderr: string;
}

/** Runs the built `hourbank` command, with only `env` for its environment. */
export async function hourbank(
  args: string[],
  env: Record<string, string> = {},
  input = "",
): Promise<CommandResult> {
  const child = spawn(process.execPath, ["scripts/hourbank.js", ...args], {
    cwd: packageRoot(),
    env: { PATH: process.env.PATH, NODE_ENV: "production", ...env },
  });
  // A command that reads no input may have gone before it is written.
  child.stdin.on("error", () => undefined).end(input);
  const [stdout, stderr] = await Promise.all([
    text(child.stdout),
    text(child.stderr),
    once(child, "exit"),
  ]);
  return { code: child.exitCode, stdout, stderr };
}
