import { beforeAll, onTestFinished } from "vitest";
import { type DataFolder, openDataFolder } from "../../sandbox/site/data-folder";
import { type Site, type SiteOptions, startSite } from "../../sandbox/site/site";
import { startStripeStandIn, type StripeStandIn } from "../../sandbox/stand-ins/stripe/stand-in";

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

export async function freshSite(options?: SiteOptions): Promise<Site> {
  const site = await startSite(options);
  onTestFinished(() => site.close());
  return site;
}

/** One database for all of a file's tests, which only read it: for its catalogue, say. */
export function sharedDatabase(): void {
  beforeAll(async () => (await openDataFolder()).remove);
}
