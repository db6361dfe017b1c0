// Run through tsx in another release's checkout. Copies that release's usual agency to a folder.
import fs from "node:fs";
import path from "node:path";

const { startAgency } = await import(path.resolve("scripts/bench/agency.ts"));
const { site } = await startAgency(1);
try {
  await site.server.stop("SIGTERM");
  fs.cpSync(site.env.DATA_DIR, process.argv[2], { recursive: true });
} finally {
  await site.close();
}
