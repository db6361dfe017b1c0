export type Reply<Output> = { value: Output } | { refusal: string };

/**
 * The whole of an `*.isolated.ts` file, which `runIsolated` starts. An error of the class `Refusal`
 * is an answer. Any other ends the process, and is thrown in the server.
 */
export function answerWith<Input, Output>(
  task: (input: Input) => Output | Promise<Output>,
  Refusal: new (message: string) => Error,
): void {
  async function replyTo(input: Input): Promise<Reply<Output>> {
    try {
      return { value: await task(input) };
    } catch (error) {
      if (error instanceof Refusal) return { refusal: error.message };
      throw error;
    }
  }
  process.on("message", async ({ input }: { input: Input }) => {
    process.send?.(await replyTo(input));
  });
}

/**
 * For a task whose work is done by a native library on other threads, where no heap limit reaches.
 * `runIsolated` takes this end as memory exceeded.
 */
export function limitGrowth(megabytes: number): void {
  const ceiling = process.memoryUsage.rss() + megabytes * 1024 * 1024;
  setInterval(() => {
    if (process.memoryUsage.rss() > ceiling) process.kill(process.pid, "SIGKILL");
  }, 2).unref();
}
