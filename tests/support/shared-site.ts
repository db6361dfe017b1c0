/**
 * One running site for all the tests of a worker, since starting and warming a server costs more
 * than most tests do. Each test finds it as good as new, but for the server's output and its counts
 * toward rate limits. A test that reads those, or needs other settings, starts a site of its own.
 */
import fs from "node:fs";
import path from "node:path";
import { openData } from "~/domain/system/open-data.server";
import { setClock } from "~/platform/clock";
import { loadEnv } from "~/platform/env.server";
import { DATA_NAMES, databaseFile } from "~/platform/paths.server";
import { configure } from "../../sandbox/samples/factories";
import { blankDatabase } from "../../sandbox/site/data-folder";
import { NO_KEEP_ALIVE } from "../../sandbox/site/http";
import { type Site, startSite } from "../../sandbox/site/site";
import { waitFor } from "../../sandbox/site/wait";
import { startMailbox } from "../../sandbox/stand-ins/smtp";
import { startStripeStandIn } from "../../sandbox/stand-ins/stripe/stand-in";

/** Few enough that they cannot add up to a rate limit. */
const TESTS_PER_SERVER = 25;
const HELD_BY_SERVER = [DATA_NAMES.database, DATA_NAMES.secret, "server.lock"];

let idle: Site | undefined;
let testCount = 0;

async function emptyData({ env }: Site): Promise<void> {
  const folder = env.DATA_DIR!;
  for (const name of fs.readdirSync(folder)) {
    if (HELD_BY_SERVER.some((held) => name.startsWith(held))) continue;
    fs.rmSync(path.join(folder, name), { recursive: true, force: true });
  }
  loadEnv(env);
  // SQLite's own copy is one transaction, so the server can keep the file open.
  await waitFor("a turn to write", async () => {
    // While the server holds the write lock, the copy ends at once without a word.
    const { totalPages } = await blankDatabase().backup(databaseFile());
    return totalPages > 0;
  });
  await openData();
}

function untilMaintenanceIs(enabled: boolean, { url }: Site): Promise<unknown> {
  return waitFor("the server to read its settings", async () => {
    const response = await fetch(`${url}/site-status`, { headers: NO_KEEP_ALIVE });
    const { maintenance } = await response.json();
    return maintenance === enabled;
  });
}

async function replaceStandIns(site: Site): Promise<void> {
  const { url, secretKey, webhookSecret } = site.stripe;
  await site.mailbox.close();
  site.mailbox = await startMailbox(site.mailbox.port);
  await site.stripe.close();
  site.stripe = await startStripeStandIn({
    port: Number(new URL(url).port),
    webhookUrl: `${site.url}/webhooks/stripe`,
    keys: { secretKey, webhookSecret },
  });
}

/**
 * Maintenance going on and off shows that the server has read the blank settings, and empties its
 * page cache. Work that the last test left under way ends meanwhile, and is then wiped.
 */
async function renew(site: Site): Promise<void> {
  await untilMaintenanceIs(true, site);
  await emptyData(site);
  await untilMaintenanceIs(false, site);
  await replaceStandIns(site);
  await emptyData(site);
}

/** As `startSite`. Give it back with `returnSite`. */
export async function borrowSite(): Promise<Site> {
  if (testCount >= TESTS_PER_SERVER) await closeSharedSite();
  const site = idle;
  testCount = site ? testCount + 1 : 1;
  if (!site) return startSite();
  await renew(site);
  idle = undefined;
  return site;
}

/** After a failure, nothing is known of the site's state, so it is closed. */
export async function returnSite(site: Site, hasPassed: boolean): Promise<void> {
  if (!hasPassed || !site.server.isRunning()) return site.close();
  idle = site;
  setClock(null);
  site.stripe.webhookUrl = null;
  await emptyData(site);
  await configure("maintenance", { enabled: true });
}

export async function closeSharedSite(): Promise<void> {
  const site = idle;
  idle = undefined;
  await site?.close();
}
