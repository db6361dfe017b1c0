/**
 * Runs work on an untrusted file in a process of its own. A worker thread would not do: one large
 * allocation past its heap limit aborts the whole server.
 */
import { type ChildProcess, fork } from "node:child_process";
import path from "node:path";
import type { Reply } from "./isolated-task";
import { withLock } from "./locks.server";
import { packageRoot } from "./paths.server";

export interface Limits {
  timeoutMs: number;
  /** Buffers lie outside the heap, so a task that unpacks bytes must count them itself. */
  heapMb: number;
}

export type Isolated<Output> =
  | { value: Output }
  | { refusal: string }
  | { exceeded: "time" | "memory" };

const RUNS_FROM_SOURCE = import.meta.url.endsWith(".ts");

/** Has glibc hand back what a native library frees, which takes up to 45 MB off an image's peak. */
const THRIFTY_MALLOC = { MALLOC_ARENA_MAX: "1", MALLOC_MMAP_THRESHOLD_: "65536" };

function start(task: string, { heapMb }: Limits): ChildProcess {
  const root = packageRoot();
  const entry = RUNS_FROM_SOURCE
    ? path.join(root, "app", `${task}.isolated.ts`)
    : path.join(root, "build", "isolated", `${task}.isolated.js`);
  return fork(entry, {
    cwd: root,
    // The task has no use for the site's secrets.
    env: { NODE_ENV: process.env.NODE_ENV, TZ: process.env.TZ, ...THRIFTY_MALLOC },
    execArgv: [
      `--max-old-space-size=${heapMb}`,
      "--max-semi-space-size=2",
      ...(RUNS_FROM_SOURCE ? ["--import=tsx"] : []),
    ],
    serialization: "advanced",
    stdio: ["ignore", "ignore", "pipe", "ipc"],
  });
}

/** Settles only when the process has gone, so that its memory is free for the next. */
function outcomeOf<Output>(child: ChildProcess, { timeoutMs }: Limits): Promise<Isolated<Output>> {
  let outcome: Isolated<Output> | undefined;
  let complaint = "";
  const stop = (): void => void child.kill("SIGKILL");
  function endWith(result: Isolated<Output>): void {
    outcome ??= result;
    stop();
  }
  const timer = setTimeout(() => endWith({ exceeded: "time" }), timeoutMs);
  process.once("exit", stop);
  child.once("message", (reply) => endWith(reply as Reply<Output>));
  child.stderr?.on("data", (chunk) => (complaint = `${complaint}${chunk}`.slice(0, 4000)));

  return new Promise<Isolated<Output>>((resolve, reject) => {
    child.on("error", reject);
    child.once("close", (_code, signal) => {
      // The system ends a process with SIGKILL when the machine itself has no memory left.
      const ranOut = signal === "SIGKILL" || /out of memory|invalid (table )?size/i.test(complaint);
      if (outcome) resolve(outcome);
      else if (ranOut) resolve({ exceeded: "memory" });
      else reject(new Error(`An isolated task failed (${signal ?? "no answer"}): ${complaint}`));
    });
  }).finally(() => {
    clearTimeout(timer);
    process.off("exit", stop);
  });
}

/**
 * Runs `app/TASK.isolated.ts`, which calls `answerWith`. Input and output are copied as by
 * `structuredClone`. Tasks take turns, so the server never holds the memory of two.
 */
export function runIsolated<Task extends (input: never) => unknown>(
  task: string,
  input: Parameters<Task>[0],
  limits: Limits,
): Promise<Isolated<Awaited<ReturnType<Task>>>> {
  return withLock("isolated-task", () => {
    const child = start(task, limits);
    const outcome = outcomeOf<Awaited<ReturnType<Task>>>(child, limits);
    // A process that dies before it has read its input is reported when it closes.
    if (child.connected) child.send({ input }, () => {});
    return outcome;
  });
}
