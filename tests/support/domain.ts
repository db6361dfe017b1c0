import { beforeAll, onTestFinished } from "vitest";
import { type DataFolder, openDataFolder } from "../../sandbox/site/data-folder";
import { type Site, type SiteOptions, startSite } from "../../sandbox/site/site";
import { startStripeStandIn, type StripeStandIn } from "../../sandbox/stand-ins/stripe/stand-in";
import { borrowSite, closeSharedSite, returnSite } from "./shared-site";

// Each of these lasts for the Vitest test that calls it.

export async function freshDatabase(env: Record<string, string> = {}): Promise<DataFolder> {
  const folder = await openDataFolder(env);
  onTestFinished(() => folder.remove());
  return folder;
}

/** A fresh database whose Stripe is the stand-in. No webhooks are delivered. */
export async function freshShop(env: Record<string, string> = {}): Promise<StripeStandIn> {
  const stripe = await startStripeStandIn();
  onTestFinished(() => stripe.close());
  await freshDatabase({ ...stripe.env, ...env });
  return stripe;
}

// Vitest ends a worker with this signal, and has no hook for it.
process.once("SIGTERM", (signal) => {
  void closeSharedSite().finally(() => process.kill(process.pid, signal));
});

/** The worker's shared site, or with `options` a server of the test's own. */
export async function freshSite(options?: SiteOptions): Promise<Site> {
  const site = await (options ? startSite(options) : borrowSite());
  onTestFinished(({ task }) =>
    options ? site.close() : returnSite(site, task.result?.state === "pass"),
  );
  return site;
}

/** The worker's shared site, for all of a file's tests. `keep` is handed it before they run. */
export function sharedSite(keep: (site: Site) => void): void {
  beforeAll(async () => {
    const site = await borrowSite();
    keep(site);
    return () => returnSite(site, true);
  });
}

/** One database for all of a file's tests, which only read it: for its catalogue, say. */
export function sharedDatabase(): void {
  beforeAll(async () => (await openDataFolder()).remove);
}
