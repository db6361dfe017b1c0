import { once } from "node:events";
import net from "node:net";
import path from "node:path";
import v8 from "node:v8";
import { startRemixServe } from "~/internals/remix/start.server";
import { env, StartupError } from "~/platform/env.server";
import { hasErrorCode } from "~/platform/faults.server";
import { packageRoot } from "~/platform/paths.server";

/** remix-serve would find out only after migrating and starting the jobs, and then crash. */
async function requireFreePort(): Promise<void> {
  const { PORT, HOST } = env();
  const probe = net.createServer((socket) => socket.destroy());
  try {
    await once(probe.listen(PORT, HOST), "listening");
  } catch (error) {
    if (hasErrorCode(error, "EADDRINUSE")) throw new StartupError(`PORT ${PORT} is in use.`);
    if (hasErrorCode(error, "EACCES")) throw new StartupError(`PORT ${PORT} needs root rights.`);
    throw new StartupError(`HOST must be an address of this machine, and ${HOST} is not.`);
  }
  await once(probe.close(), "close");
}

/** What lets a 512 MB machine serve. */
function saveMemory(): void {
  // Optimising Prisma's query compiler takes 90 MB, for code that runs once for each kind of query.
  v8.setFlagsFromString("--no-wasm-tier-up --no-wasm-dynamic-tiering");
  // By default, garbage may grow to three times the live data before it is collected.
  v8.setFlagsFromString("--heap-growing-percent=30");
}

export async function serve(): Promise<void> {
  saveMemory();
  await requireFreePort();
  const { DATA_DIR, PORT, HOST = "" } = env();
  Object.assign(process.env, { DATA_DIR, PORT: String(PORT), HOST, NODE_ENV: "production" });
  await startRemixServe(packageRoot(), path.join("build", "server", "index.js"));
}
