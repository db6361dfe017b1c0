/**
 * Runs remix-serve in this process, so that signals reach it. It is only a command, which reads
 * the build's path from its arguments and finds the static files from the working folder.
 */
export async function startRemixServe(root: string, serverBuild: string): Promise<void> {
  process.chdir(root);
  process.argv[2] = serverBuild;
  await import(import.meta.resolve("@remix-run/serve/dist/cli.js"));
}
